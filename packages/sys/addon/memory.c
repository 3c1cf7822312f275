/*
 * Memory that two processes share. It has no name in any file system, and is sealed so that it cannot SIGBUS. JavaScript
 * never sees that of a link: the mapping belongs to a descriptor, and goes when that is closed.
 */
#include "addon.h"

#include <sys/mman.h>

void unmap_memory(channel *c) {
  if (c->memory) munmap(c->memory, SHARED_BYTES);
}

#ifdef __linux__
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

/* Spelled out because C libraries older than the kernel feature lack them. */
enum { CLOSE_ON_EXEC = 1, ALLOW_SEALING = 2, ADD_SEALS = 1033, GET_SEALS = 1034, FIXED_SIZE = 1 | 2 | 4 };

/* Only sealed memory that is private to this user is taken. That of a link has one size, and is mapped at once. */
static int take(state *s, int fd, bool for_link) {
  if (fd < 0) return -1;
  struct stat file;
  int seals = fcntl(fd, GET_SEALS);
  if (seals < 0 || (seals & FIXED_SIZE) != FIXED_SIZE || fstat(fd, &file) < 0 || file.st_uid != geteuid() ||
      (for_link && (size_t)file.st_size != SHARED_BYTES)) {
    errno = EINVAL;
    return discard(fd);
  }
  if (!for_link) return adopt(s, fd);
  void *memory = mmap(NULL, SHARED_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, fd, 0);
  if (memory == MAP_FAILED) return discard(fd);
  if (adopt(s, fd) < 0) return munmap(memory, SHARED_BYTES), -1;
  channel_at(&s->channels, (size_t)fd)->memory = memory;
  return fd;
}

/* The first `filled` bytes get their pages now, so that a lack of them is an error and not a signal. */
static int create_memory(state *s, size_t size, size_t filled) {
  int fd = (int)syscall(SYS_memfd_create, "silvic", CLOSE_ON_EXEC | ALLOW_SEALING);
  if (fd < 0) return -1;
  int result = fchmod(fd, 0600) < 0 || ftruncate(fd, (off_t)(size ? size : SHARED_BYTES)) < 0 ? -1 : 0;
  if (result == 0) {
    do result = fallocate(fd, 0, 0, (off_t)(size ? filled : SHARED_BYTES));
    while (result < 0 && errno == EINTR);
  }
  return result < 0 || fcntl(fd, ADD_SEALS, FIXED_SIZE) < 0 ? discard(fd) : take(s, fd, size == 0);
}

static int open_memory(state *s, const char *path, bool for_link) {
  return take(s, open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOCTTY), for_link);
}

#else

static int create_memory(state *s, size_t size, size_t filled) {
  (void)s, (void)size, (void)filled;
  errno = ENOSYS;
  return -1;
}

static int open_memory(state *s, const char *path, bool for_link) { return (void)path, create_memory(s, for_link, 0); }

#endif

/* (size, filled), both 0 for a link's. */
EXPORTED(js_create_memory) {
  call c;
  begin_call(&c, env, info, 2);
  size_t size = size_argument(&c, 0), filled = size_argument(&c, 1);
  return c.failed ? NULL : outcome(&c, create_memory(c.state, size, filled));
}

/* (path, whether it is for a link) */
EXPORTED(js_open_memory) {
  call c;
  char path[64];
  begin_call(&c, env, info, 2);
  text_argument(&c, 0, path, sizeof path);
  bool for_link = size_argument(&c, 1) == 1;
  return c.failed ? NULL : outcome(&c, open_memory(c.state, path, for_link));
}

/* (socket, memory, side): hands the mapping over to the socket. */
EXPORTED(js_attach_memory) {
  call c;
  begin_call(&c, env, info, 3);
  channel *socket = channel_argument(&c, 0), *file = channel_argument(&c, 1);
  bool second = size_argument(&c, 2) == 1;
  if (!c.failed && (socket->memory || !file->memory || file->outgoing)) refuse(&c, "expected a socket and free memory");
  if (c.failed) return NULL;
  shared_attach(socket, file->memory, second);
  file->memory = NULL;
  return NULL;
}

/* (socket, events, first): the ready events. `first` is 1 to ask for the doorbell if there are none, and 2 to answer it. */
EXPORTED(js_memory_ready) {
  call c;
  begin_call(&c, env, info, 3);
  channel *stream = channel_argument(&c, 0);
  int events = size_argument(&c, 1) & (READABLE | WRITABLE);
  size_t first = size_argument(&c, 2);
  if (!c.failed && !stream->outgoing) refuse(&c, "expected a socket with memory");
  if (c.failed) return NULL;
  if (first == 1 && !shared_ready(stream, events)) shared_sleep(stream, events);
  if (first == 2) shared_answer(stream);
  /* Again, as the peer may have moved just before it could see the request. */
  return outcome(&c, shared_ready(stream, events));
}

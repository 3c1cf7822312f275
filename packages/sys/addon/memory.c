/* Memory that two processes share. It has no name in any file system, and is sealed so that it cannot SIGBUS. */
#include "addon.h"

#ifdef __linux__
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>

/* Spelled out because C libraries older than the kernel feature lack them. */
enum { CLOSE_ON_EXEC = 1, ALLOW_SEALING = 2, ADD_SEALS = 1033, GET_SEALS = 1034, FIXED_SIZE = 1 | 2 | 4 };

EXPORTED(js_create_memory) {
  call c;
  begin_call(&c, env, info, 1);
  size_t size = size_argument(&c, 0);
  if (c.failed) return NULL;
  int fd = (int)syscall(SYS_memfd_create, "silvic", CLOSE_ON_EXEC | ALLOW_SEALING);
  if (fd >= 0 && (fchmod(fd, 0600) < 0 || fallocate(fd, 0, 0, (off_t)size) < 0 || fcntl(fd, ADD_SEALS, FIXED_SIZE) < 0))
    fd = discard(fd);
  return outcome(&c, adopt(c.state, fd));
}

EXPORTED(js_open_memory) {
  call c;
  char path[64];
  begin_call(&c, env, info, 1);
  text_argument(&c, 0, path, sizeof path);
  if (c.failed) return NULL;
  return outcome(&c, adopt(c.state, open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOCTTY)));
}

static void unmap(napi_env env, void *memory, void *size) {
  (void)env;
  munmap(memory, (size_t)size);
}

/* An ArrayBuffer; undefined unless the descriptor is sealed memory of this size, private to this user. */
EXPORTED(js_map_memory) {
  call c;
  begin_call(&c, env, info, 2);
  int fd = descriptor_argument(&c, 0);
  size_t size = size_argument(&c, 1);
  if (c.failed) return NULL;
  struct stat file;
  int seals = fcntl(fd, GET_SEALS);
  if (seals < 0 || (seals & FIXED_SIZE) != FIXED_SIZE || fstat(fd, &file) < 0 || (size_t)file.st_size != size ||
      file.st_uid != geteuid())
    return NULL;
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, fd, 0);
  if (memory == MAP_FAILED) return NULL;
  napi_value buffer;
  if (napi_create_external_arraybuffer(env, memory, size, unmap, (void *)size, &buffer) == napi_ok) return buffer;
  munmap(memory, size);
  return NULL;
}

#else

static napi_value unsupported(napi_env env, napi_callback_info info) {
  call c;
  begin_call(&c, env, info, 0);
  errno = ENOSYS;
  return outcome(&c, -1);
}

EXPORTED(js_create_memory) { return unsupported(env, info); }
EXPORTED(js_open_memory) { return unsupported(env, info); }
EXPORTED(js_map_memory) {
  (void)env, (void)info;
  return NULL;
}

#endif

/* Detaching the buffer empties every view of it and releases the mapping, without waiting for a collection. */
EXPORTED(js_unmap_memory) {
  call c;
  begin_call(&c, env, info, 1);
  if (!c.failed && napi_detach_arraybuffer(env, c.argv[0]) != napi_ok) refuse(&c, "expected mapped memory");
  return NULL;
}

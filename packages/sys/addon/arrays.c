/* Shared memory, or memory from the heap, as an ArrayBuffer. It is freed once that has been collected and no background job uses it. */
#include "addon.h"

#include <sys/mman.h>
#include <sys/stat.h>

struct mapping {
  struct mapping *next, **previous;
  uint8_t *bytes;
  size_t size, users;
  bool on_heap;
};

/* In the whole process, as the system's limit is. */
static atomic_int mapping_count;

struct mapping *retain_mapping(state *s, const uint8_t *bytes, size_t size) {
  for (struct mapping *m = s->mappings; m; m = m->next)
    if (bytes >= m->bytes && bytes + size <= m->bytes + m->size) return m->users++, m;
  return NULL;
}

void release_mapping(struct mapping *m) {
  if (!m || --m->users > 0) return;
  if (m->previous) *m->previous = m->next;
  if (m->next) m->next->previous = m->previous;
  if (m->on_heap) free(m->bytes);
  else munmap(m->bytes, m->size), mapping_count--;
  free(m);
}

void forget_mappings(state *s) {
  if (s->mappings) s->mappings->previous = NULL;
}

static void collected(napi_env env, void *bytes, void *m) {
  (void)env, (void)bytes;
  release_mapping(m);
}

/* With no descriptor, the memory is from the heap. */
static napi_value lend(call *c, size_t size, int flags, int fd, size_t offset) {
  struct mapping *m = calloc(1, sizeof *m);
  uint8_t *bytes = !m ? NULL : fd < 0 ? calloc(size, 1) : mmap(NULL, size, PROT_READ | PROT_WRITE, flags, fd, (off_t)offset);
  if (!bytes || bytes == MAP_FAILED) return free(m), outcome(c, -1);
  if (fd >= 0) mapping_count++;
  /* One more user for this call, as Node may or may not have run the finalizer when it refuses. */
  *m = (struct mapping){c->state->mappings, &c->state->mappings, bytes, size, 2, fd < 0};
  if (m->next) m->next->previous = &m->next;
  c->state->mappings = m;
  napi_value buffer = NULL;
  napi_status status = napi_create_external_arraybuffer(c->env, bytes, size, collected, m, &buffer);
  /* A runtime that takes no such buffers at all, as Electron, will never run it. */
  if (status == napi_no_external_buffers_allowed) m->users--;
  release_mapping(m);
  return status == napi_ok ? buffer : NULL;
}

/* (memory, offset, length, own): with `own`, what this process writes stays in this process. */
EXPORTED(js_map_memory) {
  call c;
  begin_call(&c, env, info, 4);
  int fd = descriptor_argument(&c, 0), sharing = size_argument(&c, 3) == 1 ? MAP_PRIVATE : MAP_SHARED;
  size_t offset = size_argument(&c, 1), size = size_argument(&c, 2);
  struct stat file;
  if (!c.failed && (fstat(fd, &file) < 0 || offset + size > (size_t)file.st_size)) refuse(&c, "the memory is shorter");
  return c.failed ? NULL : lend(&c, size, sharing, fd, offset);
}

/* (length): zeroed memory that no other process sees. */
EXPORTED(js_pin_memory) {
  call c;
  begin_call(&c, env, info, 1);
  size_t size = size_argument(&c, 0);
  return c.failed ? NULL : lend(&c, size, 0, -1, 0);
}

EXPORTED(js_count_mappings) {
  (void)info;
  return outcome(&(call){.env = env}, mapping_count);
}

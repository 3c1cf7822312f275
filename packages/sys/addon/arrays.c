/* Shared memory as an ArrayBuffer. It is unmapped once that has been collected and no background job uses it. */
#include "addon.h"

#include <sys/mman.h>
#include <sys/stat.h>

struct mapping {
  struct mapping *next, **previous;
  uint8_t *bytes;
  size_t size, users;
};

struct mapping *retain_mapping(state *s, const uint8_t *bytes, size_t size) {
  for (struct mapping *m = s->mappings; m; m = m->next)
    if (bytes >= m->bytes && bytes + size <= m->bytes + m->size) return m->users++, m;
  return NULL;
}

void release_mapping(struct mapping *m) {
  if (!m || --m->users > 0) return;
  if (m->previous) *m->previous = m->next;
  if (m->next) m->next->previous = m->previous;
  munmap(m->bytes, m->size);
  free(m);
}

void forget_mappings(state *s) {
  if (s->mappings) s->mappings->previous = NULL;
}

static void collected(napi_env env, void *bytes, void *m) {
  (void)env, (void)bytes;
  release_mapping(m);
}

/* (memory, offset, length, own): with `own`, what this process writes stays in this process. */
EXPORTED(js_map_memory) {
  call c;
  begin_call(&c, env, info, 4);
  int fd = descriptor_argument(&c, 0), sharing = size_argument(&c, 3) == 1 ? MAP_PRIVATE : MAP_SHARED;
  size_t offset = size_argument(&c, 1), size = size_argument(&c, 2);
  struct stat file;
  if (!c.failed && (fstat(fd, &file) < 0 || offset + size > (size_t)file.st_size)) refuse(&c, "the memory is shorter");
  if (c.failed) return NULL;
  struct mapping *m = calloc(1, sizeof *m);
  uint8_t *bytes = m ? mmap(NULL, size, PROT_READ | PROT_WRITE, sharing, fd, (off_t)offset) : MAP_FAILED;
  if (bytes == MAP_FAILED) return free(m), outcome(&c, -1);
  /* One more user for this call, as Node may or may not have run the finalizer when it refuses. */
  *m = (struct mapping){c.state->mappings, &c.state->mappings, bytes, size, 2};
  if (m->next) m->next->previous = &m->next;
  c.state->mappings = m;
  napi_value buffer = NULL;
  if (napi_create_external_arraybuffer(env, bytes, size, collected, m, &buffer) != napi_ok) buffer = NULL;
  release_mapping(m);
  return buffer;
}

/* Giving jobs to a runner's thread. Each holds on to its memory and its links until it has been collected. */
#include "addon.h"
#include "background.h"

#include <fcntl.h>
#include <sys/socket.h>

/* A job, and the reference that keeps its SharedArrayBuffers from the garbage collector. */
typedef struct {
  job job;
  napi_ref arrays[2];
} held_job;

static void free_job(napi_env env, job *j) {
  for (size_t i = 0; i < 2; i++) {
    for (size_t at = 0; at < j->buffers[i].count; at++) release_mapping(j->buffers[i].pieces[at].mapping);
    free(j->buffers[i].pieces);
    if (((held_job *)j)->arrays[i]) napi_delete_reference(env, ((held_job *)j)->arrays[i]);
  }
  for (size_t fd = 0; fd < j->channels.size; fd++)
    if (j->channels.by_fd[fd]) j->channels.by_fd[fd]->users--;
  free(j->channels.by_fd);
  free(j->table);
  free(j);
}

/* `views` is a list of typed arrays, each on a SharedArrayBuffer or on a mapping. Nothing else stays where it is. */
static bool pin(call *c, napi_value views, pinned *p, napi_ref *held) {
  uint32_t count;
  napi_value kept;
  if (napi_get_array_length(c->env, views, &count) != napi_ok || napi_create_array(c->env, &kept) != napi_ok ||
      napi_create_reference(c->env, kept, 1, held) != napi_ok || !(p->pieces = calloc(count + 1, sizeof *p->pieces)))
    return false;
  p->region.locate = locate_pinned;
  for (uint32_t i = 0; i < count; i++) {
    struct piece *piece = &p->pieces[p->count];
    napi_value view, buffer;
    bool ordinary;
    if (napi_get_element(c->env, views, i, &view) != napi_ok || napi_set_element(c->env, kept, i, view) != napi_ok ||
        !array_bytes(c->env, view, &piece->bytes, &piece->size) ||
        napi_get_typedarray_info(c->env, view, NULL, NULL, NULL, &buffer, NULL) != napi_ok ||
        napi_is_arraybuffer(c->env, buffer, &ordinary) != napi_ok)
      return false;
    if (piece->size == 0) continue;
    if (ordinary && !(piece->mapping = retain_mapping(c->state, piece->bytes, piece->size))) return false;
    piece->start = p->region.size;
    p->region.size += piece->size;
    p->count++;
  }
  return true;
}

static bool copy_plan(call *c, napi_value table, job *j) {
  uint8_t *bytes;
  if (!array_bytes(c->env, table, &bytes, &j->table_bytes) || j->table_bytes < sizeof(plan) ||
      !(j->table = malloc(j->table_bytes)) || !(j->channels.by_fd = calloc(c->state->channels.size, sizeof(channel *))))
    return false;
  const plan *p = memcpy(j->table, bytes, j->table_bytes);
  for (size_t i = 0; i < (j->table_bytes - sizeof(plan)) / sizeof(entry); i++) {
    channel *link = channel_at(&c->state->channels, count_of(p->entries[i].fd));
    if (!link || j->channels.by_fd[link->fd]) continue;
    (j->channels.by_fd[link->fd] = link)->users++;
    if ((size_t)link->fd >= j->channels.size) j->channels.size = (size_t)link->fd + 1;
  }
  return true;
}

/* The near socket is also given to JavaScript to wait on, as a descriptor of its own that it closes. */
static int start(state *s, runner *r) {
  int pair[2], bell;
  background *b = calloc(1, sizeof *b);
  if (!b || socketpair(AF_UNIX, SOCK_STREAM, 0, pair) < 0) return free(b), -1;
  for (int i = 0; i < 2; i++) fcntl(pair[i], F_SETFD, FD_CLOEXEC), fcntl(pair[i], F_SETFL, O_NONBLOCK);
  b->runner = r, b->near = pair[0], b->far = pair[1], b->next = s->backgrounds;
  if ((bell = fcntl(b->near, F_DUPFD_CLOEXEC, 0)) >= 0 && (errno = background_start(b)) != 0) bell = discard(bell);
  if (bell < 0) return free(b), discard(pair[0]), discard(pair[1]);
  s->backgrounds = r->background = b;
  return adopt(s, bell);
}

/* (plan, stretch, header, data, out, when); or with no arguments, starts the thread and gives the socket that it rings. */
EXPORTED(js_hand_over) {
  call c = {.env = env};
  size_t argc = 6, size;
  runner *r;
  if (napi_get_cb_info(env, info, &argc, c.argv, NULL, (void **)&r) != napi_ok ||
      napi_get_instance_data(env, (void **)&c.state) != napi_ok)
    return NULL;
  if (argc == 0 && !r->background) return outcome(&c, start(c.state, r));
  held_job *held = calloc(1, sizeof *held);
  if (!held) return outcome(&c, -1);
  job *j = &held->job;
  uint8_t *header;
  j->stretch = (double)size_argument(&c, 1), j->when = size_argument(&c, 5);
  if (c.failed || !array_bytes(env, c.argv[2], &header, &size) || size == 0 || size > sizeof j->header ||
      !memcpy(j->header, header, size) || !pin(&c, c.argv[3], &j->buffers[DATA], &held->arrays[DATA]) ||
      !pin(&c, c.argv[4], &j->buffers[OUT], &held->arrays[OUT]) || !copy_plan(&c, c.argv[0], j) || !r->background) {
    free_job(env, j);
    return refuse(&c, "expected a running thread, a plan, and arrays whose memory cannot be taken away"), NULL;
  }
  background_add(r->background, j);
  return outcome(&c, 0);
}

/* How many jobs have been done since the last time; or, once there are none, minus the failure of the next. */
EXPORTED(js_collect) {
  runner *r;
  napi_value result = NULL;
  if (napi_get_cb_info(env, info, NULL, NULL, NULL, (void **)&r) != napi_ok || !r->background) return NULL;
  background *b = r->background;
  uint8_t rings[256];
  while (read(b->near, rings, sizeof rings) == sizeof rings) continue;
  bool failed = b->failed;
  size_t done = atomic_exchange(&b->done, 0);
  for (size_t i = 0; i < done; i++) {
    job *j = b->first;
    b->first = j->next;
    free_job(env, j);
  }
  napi_create_int32(env, done == 0 && failed ? -r->failure : (int32_t)done, &result);
  return result;
}

static void end(napi_env env, state *s, background *b) {
  background **place = &s->backgrounds;
  while (*place != b) place = &(*place)->next;
  *place = b->next;
  background_stop(b);
  for (job *j; (j = b->first);) b->first = j->next, free_job(env, j);
  close(b->near);
  close(b->far);
  b->runner->background = NULL;
  free(b);
}

void end_background(napi_env env, void *owner) {
  state *s;
  runner *r = owner;
  if (r->background && napi_get_instance_data(env, (void **)&s) == napi_ok) end(env, s, r->background);
}

void end_backgrounds(napi_env env, state *s) {
  while (s->backgrounds) end(env, s, s->backgrounds);
}

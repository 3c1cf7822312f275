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
  for (int i = 0; i < 2; i++)
    if (fcntl(pair[i], F_SETFD, FD_CLOEXEC) < 0 || fcntl(pair[i], F_SETFL, O_NONBLOCK) < 0)
      return free(b), discard(pair[0]), discard(pair[1]);
  b->owner = r, b->near = pair[0], b->far = pair[1], b->next = s->backgrounds;
  if ((bell = adopt(s, fcntl(b->near, F_DUPFD_CLOEXEC, 0))) >= 0 && (errno = background_start(b)) != 0)
    disown(s, channel_at(&s->channels, (size_t)bell)), bell = -1;
  if (bell < 0) return free(b), discard(pair[0]), discard(pair[1]);
  s->backgrounds = r->background = b;
  return bell;
}

/* (plan, data, out, when), with the rest in the block; or with no arguments, starts the thread and gives the socket that it rings. */
EXPORTED(js_hand_over) {
  call c = {.env = env};
  size_t argc = 4;
  runner *r;
  if (napi_get_cb_info(env, info, &argc, c.argv, NULL, (void **)&r) != napi_ok ||
      napi_get_instance_data(env, (void **)&c.state) != napi_ok)
    return NULL;
  if (argc == 0 && !r->background) return outcome(&c, start(c.state, r));
  held_job *held = calloc(1, sizeof *held);
  if (!held) return outcome(&c, -1);
  job *j = &held->job;
  j->orders = r->block, j->when = size_argument(&c, 3);
  if (c.failed || !pin(&c, c.argv[1], &j->buffers[DATA], &held->arrays[DATA]) ||
      !pin(&c, c.argv[2], &j->buffers[OUT], &held->arrays[OUT]) || !copy_plan(&c, c.argv[0], j) || !r->background) {
    free_job(env, j);
    return refuse(&c, "memory ran out, or the background thread cannot take these arrays"), NULL;
  }
  background_add(r->background, j);
  return outcome(&c, 0);
}

/* Frees finished jobs and returns their count. If none finished and the thread has failed, returns -status. */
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
  napi_create_int32(env, done == 0 && failed ? -b->runner.failure : (int32_t)done, &result);
  return result;
}

/* Brings the runner's copy of its thread's block up to date. */
EXPORTED(js_look) {
  runner *r;
  if (napi_get_cb_info(env, info, NULL, NULL, NULL, (void **)&r) == napi_ok && r->background) background_look(r->background);
  return NULL;
}

static void end(napi_env env, state *s, background *b) {
  background **place = &s->backgrounds;
  while (*place != b) place = &(*place)->next;
  *place = b->next;
  background_stop(b);
  for (job *j; (j = b->first);) b->first = j->next, free_job(env, j);
  close(b->near);
  close(b->far);
  b->owner->background = NULL;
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

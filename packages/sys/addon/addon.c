/* The addon's exports, and the descriptors that each environment owns. */
#include "addon.h"

#include <fcntl.h>
#include <pthread.h>
#include <sched.h>

int discard(int fd) {
  int error = errno;
  close(fd);
  errno = error;
  return -1;
}

int adopt(state *s, int fd) {
  if (fd < 0) return -1;
  channels *all = &s->channels;
  if ((size_t)fd >= all->size) {
    size_t size = 2 * (size_t)fd + 64;
    channel **by_fd = realloc(all->by_fd, size * sizeof *by_fd);
    if (!by_fd) return discard(fd);
    memset(by_fd + all->size, 0, (size - all->size) * sizeof *by_fd);
    *all = (channels){by_fd, size};
  }
  if (!(all->by_fd[fd] = calloc(1, sizeof(channel)))) return discard(fd);
  return all->by_fd[fd]->fd = fd;
}

void disown(state *s, channel *c) {
  s->channels.by_fd[c->fd] = NULL;
  unmap_memory(c);
  close(c->fd);
  free(c);
}

static EXPORTED(js_close) {
  call c;
  begin_call(&c, env, info, 1);
  channel *closing = channel_argument(&c, 0);
  if (!c.failed && closing->users > 0) end_backgrounds(env, c.state);
  if (!c.failed) disown(c.state, closing);
  return NULL;
}

/* A second descriptor of a socket, which is the caller's to close. */
static EXPORTED(js_duplicate) {
  call c;
  begin_call(&c, env, info, 1);
  int fd = descriptor_argument(&c, 0);
  return c.failed ? NULL : outcome(&c, fcntl(fd, F_DUPFD_CLOEXEC, 0));
}

static EXPORTED(js_yield_core) {
  (void)env, (void)info;
  sched_yield();
  return NULL;
}

/* Hooks run before Node lets go of any memory. */
static void before_end(void *env) {
  state *s;
  if (napi_get_instance_data(env, (void **)&s) == napi_ok) end_backgrounds(env, s);
}

static void end_environment(napi_env env, void *data, void *hint) {
  (void)hint;
  state *s = data;
  end_backgrounds(env, s);
  forget_mappings(s);
  for (size_t fd = 0; fd < s->channels.size; fd++)
    if (s->channels.by_fd[fd]) disown(s, s->channels.by_fd[fd]);
  free(s->channels.by_fd);
  free(s->staging);
  free(s);
}

NAPI_MODULE_INIT() {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, choose_kernels);

  /* Loaded twice in one environment, each copy has a napi_env and so a state of its own. */
  state *s = calloc(1, sizeof *s);
  if (!s || napi_set_instance_data(env, s, end_environment, NULL) != napi_ok) {
    free(s);
    napi_throw_error(env, NULL, "the addon could not set up its state");
    return NULL;
  }
  napi_add_env_cleanup_hook(env, before_end, env);
  napi_value version;
  napi_create_int32(env, INTERFACE_VERSION, &version);
  napi_set_named_property(env, exports, "version", version);
#define FUNCTION(name, callback) {name, NULL, callback, NULL, NULL, NULL, napi_enumerable, s}
  const napi_property_descriptor functions[] = {
      FUNCTION("listen", js_listen),
      FUNCTION("accept", js_accept),
      FUNCTION("connect", js_connect),
      FUNCTION("socketError", js_socket_error),
      FUNCTION("address", js_address),
      FUNCTION("keepAlive", js_keep_alive),
      FUNCTION("send", js_send),
      FUNCTION("receive", js_receive),
      FUNCTION("close", js_close),
      FUNCTION("poll", js_poll),
      FUNCTION("startWatcher", js_start_watcher),
      FUNCTION("watch", js_watch),
      FUNCTION("yieldCore", js_yield_core),
      FUNCTION("fold", js_fold),
      FUNCTION("divide", js_divide),
      FUNCTION("convert", js_convert),
      FUNCTION("mapMemory", js_map_memory),
      FUNCTION("pinMemory", js_pin_memory),
      FUNCTION("countMappings", js_count_mappings),
      FUNCTION("duplicate", js_duplicate),
      FUNCTION("createMemory", js_create_memory),
      FUNCTION("openMemory", js_open_memory),
      FUNCTION("attachMemory", js_attach_memory),
      FUNCTION("memoryReady", js_memory_ready),
      FUNCTION("createRunner", js_create_runner),
      FUNCTION("traffic", js_traffic),
      FUNCTION("backlog", js_backlog),
      FUNCTION("now", js_now),
  };
  napi_define_properties(env, exports, sizeof functions / sizeof *functions, functions);
  return exports;
}

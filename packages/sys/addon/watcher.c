/*
 * Readiness: poll() on the calling thread, and one thread for each environment that does the long waits, in epoll or
 * kqueue, where an idle socket costs nothing. The thread names a descriptor once for each time that it is asked to watch it.
 */
#include "addon.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>

struct watcher {
  state *state;
  pthread_t thread;
  napi_threadsafe_function notify;
  int queue, stopper;
};

enum { STOP = -1, INTERRUPTED = -2 };

#ifdef __linux__
#include <sys/epoll.h>
#include <sys/eventfd.h>

static int open_queue(watcher *w) {
  if ((w->queue = epoll_create1(EPOLL_CLOEXEC)) < 0 || (w->stopper = eventfd(0, EFD_CLOEXEC)) < 0) return -1;
  return epoll_ctl(w->queue, EPOLL_CTL_ADD, w->stopper, &(struct epoll_event){EPOLLIN, {.fd = STOP}});
}

static int watch_once(watcher *w, int fd, size_t events) {
  struct epoll_event event = {EPOLLONESHOT, {.fd = fd}};
  event.events |= (events & READABLE ? EPOLLIN : 0) | (events & WRITABLE ? EPOLLOUT : 0);
  if (epoll_ctl(w->queue, EPOLL_CTL_MOD, fd, &event) == 0) return 0;
  return errno == ENOENT ? epoll_ctl(w->queue, EPOLL_CTL_ADD, fd, &event) : -1;
}

static int next_ready(watcher *w) {
  struct epoll_event event;
  return epoll_wait(w->queue, &event, 1, -1) == 1 ? event.data.fd : errno == EINTR ? INTERRUPTED : STOP;
}

static void ask_to_stop(watcher *w) { eventfd_write(w->stopper, 1); }

#else
#include <sys/event.h>

static int change(watcher *w, int name, int filter, int flags, unsigned notes) {
  struct kevent event;
  EV_SET(&event, name, filter, flags, notes, 0, NULL);
  return kevent(w->queue, &event, 1, NULL, 0, NULL);
}

static int open_queue(watcher *w) {
  if ((w->queue = kqueue()) < 0 || fcntl(w->queue, F_SETFD, FD_CLOEXEC) < 0) return -1;
  return change(w, 0, EVFILT_USER, EV_ADD, 0);
}

static int watch_once(watcher *w, int fd, size_t events) {
  if (events & READABLE && change(w, fd, EVFILT_READ, EV_ADD | EV_ONESHOT, 0) < 0) return -1;
  return events & WRITABLE ? change(w, fd, EVFILT_WRITE, EV_ADD | EV_ONESHOT, 0) : 0;
}

static int next_ready(watcher *w) {
  struct kevent event;
  if (kevent(w->queue, NULL, 0, &event, 1, NULL) != 1) return errno == EINTR ? INTERRUPTED : STOP;
  return event.filter == EVFILT_USER ? STOP : (int)event.ident;
}

static void ask_to_stop(watcher *w) { change(w, 0, EVFILT_USER, 0, NOTE_TRIGGER); }

#endif

static void *watch_queue(void *data) {
  watcher *w = data;
  for (int fd; (fd = next_ready(w)) != STOP;)
    if (fd >= 0) napi_call_threadsafe_function(w->notify, (void *)(intptr_t)fd, napi_tsfn_nonblocking);
  return NULL;
}

static void name_descriptor(napi_env env, napi_value callback, void *context, void *fd) {
  (void)context;
  napi_value nobody, number;
  if (env && napi_get_undefined(env, &nobody) == napi_ok && napi_create_int32(env, (int)(intptr_t)fd, &number) == napi_ok)
    napi_call_function(env, nobody, callback, 1, &number, NULL);
}

static void free_watcher(watcher *w) {
  if (w->notify) napi_release_threadsafe_function(w->notify, napi_tsfn_abort);
  if (w->queue >= 0) close(w->queue);
  if (w->stopper >= 0) close(w->stopper);
  free(w);
}

static void stop_watcher(void *data) {
  watcher *w = data;
  ask_to_stop(w);
  pthread_join(w->thread, NULL);
  w->state->watcher = NULL;
  free_watcher(w);
}

/* The thread inherits a full signal mask, which leaves signals to Node. */
static int start_thread(watcher *w) {
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  int error = pthread_create(&w->thread, NULL, watch_queue, w);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return error;
}

EXPORTED(js_start_watcher) {
  call c;
  begin_call(&c, env, info, 1);
  if (!c.failed && c.state->watcher) refuse(&c, "the watcher is running already");
  if (c.failed) return NULL;
  watcher *w = malloc(sizeof *w);
  if (!w) return outcome(&c, -1);
  *w = (watcher){.state = c.state, .queue = -1, .stopper = -1};

  napi_value name;
  int error = EINVAL;
  if (open_queue(w) < 0) error = errno;
  else if (napi_create_string_utf8(env, "silvic", NAPI_AUTO_LENGTH, &name) == napi_ok &&
           napi_create_threadsafe_function(env, c.argv[0], NULL, name, 0, 1, NULL, NULL, NULL, name_descriptor,
                                           &w->notify) == napi_ok)
    error = start_thread(w);
  if (error) {
    free_watcher(w);
    errno = error;
    return outcome(&c, -1);
  }
  napi_unref_threadsafe_function(env, w->notify);
  /* Hooks run last to first, so the thread stops before Node takes `notify` away. */
  napi_add_env_cleanup_hook(env, stop_watcher, w);
  c.state->watcher = w;
  return outcome(&c, 0);
}

/* (descriptor, events) */
EXPORTED(js_watch) {
  call c;
  begin_call(&c, env, info, 2);
  int fd = descriptor_argument(&c, 0);
  size_t events = size_argument(&c, 1);
  if (!c.failed && !c.state->watcher) refuse(&c, "the watcher is not running");
  return c.failed ? NULL : outcome(&c, watch_once(c.state->watcher, fd, events));
}

/* A poll of up to this many sockets, as most are, takes no memory and so cannot fail for want of it. */
enum { FEW = 32 };

/* An Int32Array of (descriptor, events, ready) rows, and the count of rows after it. The caller frees any result but `few`. */
static struct pollfd *table_argument(call *c, int index, size_t *count, int32_t **rows, struct pollfd few[FEW]) {
  size_t elements;
  napi_typedarray_type type;
  *count = size_argument(c, index + 1);
  if (c->failed ||
      napi_get_typedarray_info(c->env, c->argv[index], &type, &elements, (void **)rows, NULL, NULL) != napi_ok ||
      type != napi_int32_array || *count > elements / 3) {
    refuse(c, "expected an Int32Array with three numbers for each socket");
    return NULL;
  }
  struct pollfd *fds = *count <= FEW ? few : calloc(*count, sizeof *fds);
  if (!fds) refuse(c, "out of memory");
  for (size_t i = 0; i < *count && !c->failed; i++) {
    int32_t fd = (*rows)[3 * i], events = (*rows)[3 * i + 1];
    if (fd >= 0 && !channel_at(&c->state->channels, (size_t)fd)) refuse(c, "the descriptor is not the addon's");
    fds[i] = (struct pollfd){fd, (short)((events & READABLE ? POLLIN : 0) | (events & WRITABLE ? POLLOUT : 0)), 0};
  }
  if (!c->failed) return fds;
  if (fds != few) free(fds);
  return NULL;
}

/* Fills in the third number of each row. A socket that has failed or ended is ready for whatever was asked. */
EXPORTED(js_poll) {
  call c;
  size_t count;
  int32_t *rows;
  begin_call(&c, env, info, 3);
  size_t timeout = size_argument(&c, 2);
  if (timeout > 1000) refuse(&c, "long waits belong to the watcher");
  struct pollfd few[FEW], *fds = table_argument(&c, 0, &count, &rows, few);
  if (c.failed) return NULL;
  int ready = poll(fds, count, (int)timeout);
  napi_value result = outcome(&c, ready < 0 && errno == EINTR ? 0 : ready);
  for (size_t i = 0; i < count; i++) {
    short seen = fds[i].revents;
    int events = seen & (POLLERR | POLLHUP | POLLNVAL) ? 3 : (seen & POLLIN ? 1 : 0) | (seen & POLLOUT ? 2 : 0);
    rows[3 * i + 2] = events & rows[3 * i + 1];
  }
  if (fds != few) free(fds);
  return result;
}

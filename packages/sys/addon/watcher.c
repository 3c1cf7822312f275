/*
 * Readiness: poll() on the calling thread, and one thread for each environment that does the long waits. The thread
 * only says "something is ready", once for each list that it is given; JavaScript then polls to see what.
 */
#include "addon.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>

struct watcher {
  state *state;
  pthread_t thread;
  pthread_mutex_t lock;
  pthread_cond_t changed;
  napi_threadsafe_function notify;
  int wake[2];
  /* The list that the thread is to take next, with one spare entry. */
  struct pollfd *next;
  size_t next_count;
  bool polling, interrupted, stopping;
};

static void *watch_lists(void *data) {
  watcher *w = data;
  pthread_mutex_lock(&w->lock);
  while (!w->stopping) {
    if (!w->next) {
      pthread_cond_wait(&w->changed, &w->lock);
      continue;
    }
    struct pollfd *fds = w->next;
    size_t count = w->next_count;
    fds[count] = (struct pollfd){w->wake[0], POLLIN, 0};
    w->next = NULL;
    w->polling = true;
    pthread_mutex_unlock(&w->lock);

    while (poll(fds, count + 1, -1) < 0 && errno == EINTR) continue;
    free(fds);

    pthread_mutex_lock(&w->lock);
    char byte;
    if (!w->interrupted) napi_call_threadsafe_function(w->notify, NULL, napi_tsfn_nonblocking);
    else while (read(w->wake[0], &byte, 1) < 0 && errno == EINTR) continue;
    w->polling = w->interrupted = false;
    pthread_cond_broadcast(&w->changed);
  }
  pthread_mutex_unlock(&w->lock);
  return NULL;
}

/* Called with the lock held. */
static void replace_list(watcher *w, struct pollfd *fds, size_t count) {
  free(w->next);
  w->next = fds;
  w->next_count = count;
  if (w->polling && !w->interrupted) w->interrupted = write(w->wake[1], "", 1) == 1;
  pthread_cond_broadcast(&w->changed);
}

/* Returns once the thread holds no descriptor. It then watches nothing until it is given a list again. */
void watcher_release(watcher *w) {
  pthread_mutex_lock(&w->lock);
  replace_list(w, NULL, 0);
  while (w->polling) pthread_cond_wait(&w->changed, &w->lock);
  pthread_mutex_unlock(&w->lock);
}

static void free_watcher(watcher *w) {
  if (w->notify) napi_release_threadsafe_function(w->notify, napi_tsfn_abort);
  close(w->wake[0]);
  close(w->wake[1]);
  pthread_cond_destroy(&w->changed);
  pthread_mutex_destroy(&w->lock);
  free(w);
}

static void stop_watcher(void *data) {
  watcher *w = data;
  pthread_mutex_lock(&w->lock);
  w->stopping = true;
  replace_list(w, NULL, 0);
  pthread_mutex_unlock(&w->lock);
  pthread_join(w->thread, NULL);
  w->state->watcher = NULL;
  free_watcher(w);
}

static int open_pipe(int ends[2]) {
#ifdef __linux__
  return pipe2(ends, O_CLOEXEC);
#else
  if (pipe(ends) < 0) return -1;
  fcntl(ends[0], F_SETFD, FD_CLOEXEC);
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  return 0;
#endif
}

/* The thread inherits a full signal mask, which leaves signals to Node. */
static int start_thread(watcher *w) {
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  int error = pthread_create(&w->thread, NULL, watch_lists, w);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return error;
}

EXPORTED(js_start_watcher) {
  call c;
  begin_call(&c, env, info, 1);
  if (!c.failed && c.state->watcher) refuse(&c, "the watcher is running already");
  if (c.failed) return NULL;
  watcher *w = calloc(1, sizeof *w);
  if (!w || open_pipe(w->wake) < 0) {
    napi_value result = outcome(&c, -1);
    free(w);
    return result;
  }
  w->state = c.state;
  pthread_mutex_init(&w->lock, NULL);
  pthread_cond_init(&w->changed, NULL);

  napi_value name;
  int error = EINVAL;
  if (napi_create_string_utf8(env, "silvic", NAPI_AUTO_LENGTH, &name) == napi_ok &&
      napi_create_threadsafe_function(env, c.argv[0], NULL, name, 0, 1, NULL, NULL, NULL, NULL, &w->notify) == napi_ok)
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

EXPORTED(js_watch) {
  call c;
  size_t count;
  int32_t *rows;
  begin_call(&c, env, info, 2);
  if (!c.failed && !c.state->watcher) refuse(&c, "the watcher is not running");
  struct pollfd *fds = table_argument(&c, 0, &count, &rows);
  if (c.failed) return NULL;
  watcher *w = c.state->watcher;
  pthread_mutex_lock(&w->lock);
  replace_list(w, fds, count);
  pthread_mutex_unlock(&w->lock);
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
  struct pollfd *fds = table_argument(&c, 0, &count, &rows);
  if (c.failed) return NULL;
  int ready = poll(fds, count, (int)timeout);
  napi_value result = outcome(&c, ready < 0 && errno == EINTR ? 0 : ready);
  for (size_t i = 0; i < count; i++) {
    short seen = fds[i].revents;
    int events = seen & (POLLERR | POLLHUP | POLLNVAL) ? 3 : (seen & POLLIN ? 1 : 0) | (seen & POLLOUT ? 2 : 0);
    rows[3 * i + 2] = events & rows[3 * i + 1];
  }
  free(fds);
  return result;
}

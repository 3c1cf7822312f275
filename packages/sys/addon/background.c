/* Runs jobs one after another while JavaScript computes, and sleeps in poll() when it has none or their links are quiet. */
#include "background.h"

#include <poll.h>
#include <signal.h>
#include <stddef.h>

size_t locate_pinned(region *whole, size_t at, uint8_t **bytes) {
  const pinned *p = (const pinned *)whole;
  size_t index = 0;
  for (size_t high = p->count - 1; index < high;) {
    size_t middle = (index + high) / 2;
    if (p->pieces[middle + 1].start > at) high = middle;
    else index = middle + 1;
  }
  const struct piece *found = &p->pieces[index];
  if (at - found->start >= found->size) return 0;
  *bytes = found->bytes + (at - found->start);
  return found->size - (at - found->start);
}

static void ring(int fd) { socket_send(fd, &(struct iovec){"", 1}, 1); }

/* Until it is rung, or, with `links`, until one that the runner waits for is ready. */
static void sleep_on(background *b, bool links) {
  runner *r = &b->runner;
  struct pollfd fds[3] = {{b->far, POLLIN, 0}, {-1, 0, 0}, {-1, 0, 0}};
  channel *waited[3] = {0};
  for (int events = READABLE; links && events <= WRITABLE; events++) {
    if ((events == READABLE ? r->block.reading : r->block.writing) < 0) continue;
    const entry *e = &r->plan->entries[events == READABLE ? r->send_count + r->steps.entries : r->sends.entries];
    channel *link = waited[events] = channel_at(r->channels, count_of(e->fd));
    if (!link) continue;
    if (link->outgoing) shared_sleep(link, events);
    if (link->outgoing && shared_ready(link, events)) return;
    fds[events] = (struct pollfd){link->fd, link->outgoing || events == READABLE ? POLLIN : POLLOUT, 0};
  }
  if (poll(fds, 3, -1) <= 0) return;
  uint8_t rings[64];
  if (fds[0].revents && read(b->far, rings, sizeof rings) < 0) return;
  for (int i = READABLE; i <= WRITABLE; i++)
    if (fds[i].revents && waited[i]->outgoing) shared_answer(waited[i]);
}

static int run_job(background *b, job *j) {
  runner *r = &b->runner;
  r->channels = &j->channels;
  runner_load(r, j->table, j->table_bytes);
  memcpy(&r->block, &j->orders, offsetof(block, began));
  memcpy(r->block.outgoing, j->orders.outgoing, sizeof r->block.outgoing);
  int status = WAITING;
  while (status == WAITING && !b->stopping) {
    status = runner_run(r, &j->buffers[DATA].region, &j->buffers[OUT].region, milliseconds_now());
    pthread_mutex_lock(&b->lock);
    b->shown = r->block;
    pthread_mutex_unlock(&b->lock);
    if (status == WAITING && !r->block.moved) sleep_on(b, true);
  }
  return status;
}

static void *run_jobs(void *data) {
  background *b = data;
  for (bool agreed = false; !b->stopping;) {
    pthread_mutex_lock(&b->lock);
    job *j = b->upcoming;
    if (j) b->upcoming = j->next;
    pthread_mutex_unlock(&b->lock);
    if (!j) {
      sleep_on(b, false);
      continue;
    }
    if (j->when != (agreed ? UNLESS_AGREED : IF_AGREED) && run_job(b, j) != DONE) break;
    double votes[2];
    const pinned *ballot = &j->buffers[DATA];
    if (j->when == VOTE && ballot->count > 0 && ballot->pieces->size >= sizeof votes) {
      memcpy(votes, ballot->pieces->bytes, sizeof votes);
      agreed = votes[0] + votes[1] == 0;
    }
    b->done++;
    ring(b->far);
  }
  b->failed = true;
  ring(b->far);
  return NULL;
}

/* The thread inherits a full signal mask, which leaves signals to Node. */
int background_start(background *b) {
  sigset_t all, before;
  if (!(b->runner.staging = aligned_alloc(64, STAGING_BYTES))) return ENOMEM;
  /* It times no copies, and copies in the way that each job says. */
  b->runner.block.copies = WAYS * TRIALS;
  sigfillset(&all);
  pthread_mutex_init(&b->lock, NULL);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  int error = pthread_create(&b->thread, NULL, run_jobs, b);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (error) free(b->runner.staging);
  return error;
}

void background_add(background *b, job *j) {
  pthread_mutex_lock(&b->lock);
  *(b->first ? &b->last->next : &b->first) = j;
  b->last = j;
  if (!b->upcoming) b->upcoming = j;
  pthread_mutex_unlock(&b->lock);
  ring(b->near);
}

void background_look(background *b) {
  pthread_mutex_lock(&b->lock);
  b->owner->seen = b->shown;
  pthread_mutex_unlock(&b->lock);
}

void background_stop(background *b) {
  b->stopping = true;
  ring(b->near);
  pthread_join(b->thread, NULL);
  background_look(b);
  pthread_mutex_destroy(&b->lock);
  runner_clear(&b->runner);
  free(b->runner.staging);
}

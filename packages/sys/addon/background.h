/* A runner's own thread. It knows nothing of JavaScript: handover.c gives it jobs, and collects them. */
#pragma once
#include "runner.h"

#include <pthread.h>

/* A region in pieces of memory that stay where they are until the job has been collected. */
typedef struct {
  region region;
  size_t count;
  struct piece {
    uint8_t *bytes;
    size_t start, size;
    struct mapping *mapping;
  } *pieces;
} pinned;

/* After a VOTE, the first two numbers of its data add up to 0 if all ranks gave the same. Later jobs may hang on that. */
enum { ALWAYS, VOTE, IF_AGREED, UNLESS_AGREED };

typedef struct job {
  struct job *next;
  void *table;
  size_t table_bytes, when;
  /* The owner's block when the job was handed over, for the header and the numbers that TypeScript sets. */
  block orders;
  pinned buffers[2];
  /* Only those that the plan uses, as the environment's own table may move. */
  channels channels;
} job;

typedef struct background {
  struct background *next;
  runner *owner;
  /* The thread's alone. */
  runner runner;
  pthread_t thread;
  /* A pair of sockets. A byte from either end means "look again". */
  int near, far;
  /* The jobs not yet collected, and the thread's block as its last run left it. */
  job *first, *last, *upcoming;
  block shown;
  /* Guards `upcoming`, the jobs' `next`, and `shown`. */
  pthread_mutex_t lock;
  /* Jobs that are done and not collected. The thread stops at a failure, and then touches its runner no more. */
  atomic_size_t done;
  atomic_bool failed, stopping;
} background;

static inline bool background_busy(const background *b) { return b && b->first; }

size_t locate_pinned(region *whole, size_t at, uint8_t **bytes);
/* Returns an errno. `near` and `far` do not block. */
int background_start(background *b);
void background_add(background *b, job *j);
/* Copies `shown` to the owner's `seen`. */
void background_look(background *b);
void background_stop(background *b);

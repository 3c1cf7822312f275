/*
 * Two runners' own threads swap and sum arrays through one mapping, sleeping and waking each other, while this thread
 * watches their progress. In Node each end has a mapping of its own, and ThreadSanitizer cannot tell that they are the same
 * memory. It exits with 1 on a wrong sum, and the sanitizer with 66 on a race.
 */
#include "../addon/background.h"

#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>

enum { ROUNDS = 100, QUEUED = 3, LENGTH = 70000 };

static const plan head = {.sends = 1, .steps = 1, .kernel = 16 + 5, .element_bytes = 4, .header_bytes = 32};
static const entry entries[] = {{.kind = SEND, .size = {0, 4}}, {.kind = TRAIL, .after = 1, .folds = 1, .size = {0, 4}}};
static uint8_t table[sizeof head + sizeof entries];

static struct side {
  runner owner;
  background thread;
  channel link, *only;
  job jobs[QUEUED];
  int32_t array[LENGTH];
  struct piece piece;
} sides[2];

static void pair_of(int fds[2]) {
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, fds) < 0) exit(2);
}

static void hand_over(struct side *s, job *j) {
  pinned array = {{NULL, sizeof s->array, locate_pinned}, 1, &s->piece};
  *j = (job){.table = &table, .table_bytes = sizeof table, .orders = {.stretch = LENGTH, .limit = 1, .piece = 30011},
             .buffers = {array, array}, .channels = {&s->only, 1}};
  background_add(&s->thread, j);
}

static void collect(background *b) {
  for (char rings[64]; background_busy(b);) {
    poll(&(struct pollfd){b->near, POLLIN, 0}, 1, -1);
    if (read(b->near, rings, sizeof rings) < 0 || b->failed) exit(1);
    for (size_t done = atomic_exchange(&b->done, 0); done > 0; done--) b->first = b->first->next;
    background_look(b);
  }
}

int main(void) {
  choose_kernels();
  memcpy(table, &head, sizeof head);
  memcpy(table + sizeof head, entries, sizeof entries);
  int links[2], bells[2];
  void *memory = memset(aligned_alloc(128, SHARED_BYTES), 0, SHARED_BYTES);
  pair_of(links);
  for (struct side *s = sides; s < sides + 2; s++) {
    pair_of(bells);
    s->link.fd = links[s - sides], s->only = &s->link;
    s->piece = (struct piece){(uint8_t *)s->array, 0, sizeof s->array, NULL};
    shared_attach(&s->link, memory, s != sides);
    s->thread.owner = &s->owner, s->thread.near = bells[0], s->thread.far = bells[1];
    if (background_start(&s->thread) != 0) return 2;
  }
  for (int round = 0; round < ROUNDS; round++) {
    for (int at = 0; at < LENGTH; at++) sides[0].array[at] = at, sides[1].array[at] = round;
    for (int i = 0; i < QUEUED; i++) hand_over(&sides[round % 2], &sides[round % 2].jobs[i]);
    /* The other side comes only once this one has sent what it can. With no patience, it then sleeps. */
    while (background_look(&sides[round % 2].thread), sides[round % 2].owner.seen.sent == sides[1 - round % 2].owner.seen.sent) continue;
    for (int i = 0; i < QUEUED; i++) hand_over(&sides[1 - round % 2], &sides[1 - round % 2].jobs[i]);
    for (int i = 0; i < 2; i++) collect(&sides[i].thread);
    for (int at = 0; at < 2 * LENGTH; at++)
      if (sides[at % 2].array[at / 2] != (at / 2 + round) << (QUEUED - 1)) return fprintf(stderr, "round %d went wrong\n", round) > 0;
    if (sides[0].owner.seen.sent != sides[1].owner.seen.received) return 1;
  }
  /* One thread is stopped in a job that can never finish, and the other asleep. */
  hand_over(&sides[0], sides[0].jobs);
  for (int i = 0; i < 2; i++) background_stop(&sides[i].thread);
  return 0;
}

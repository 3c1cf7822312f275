/*
 * Two runners on two threads swap and sum arrays through one mapping, in pieces of many sizes, for ThreadSanitizer: it
 * cannot see into another process, nor run inside Node. It exits with 1 on a wrong sum, and the sanitizer with 66 on a race.
 */
#include "../addon/runner.h"

#include <pthread.h>
#include <stdio.h>

enum { ROUNDS = 400, LONGEST = 200000 };
static void *memory;

static void *swap_arrays(void *second) {
  channel link = {.fd = -1}, *only = &link;
  shared_attach(&link, memory, second != NULL);
  runner r = {.channels = &(channels){&only, 1}, .block = {.patience = 1, .limit = 1}};
  const entry entries[] = {{.kind = SEND, .size = {0, 4}}, {.kind = TRAIL, .after = 1, .folds = 1, .size = {0, 4}}};
  const plan head = {.sends = 1, .steps = 1, .kernel = 16 + 5, .element_bytes = 4, .header_bytes = 32};
  uint8_t table[sizeof head + sizeof entries];
  memcpy(table, &head, sizeof head);
  memcpy(table + sizeof head, entries, sizeof entries);
  runner_load(&r, table, sizeof table);

  int32_t *array = malloc(LONGEST * sizeof *array);
  for (int round = 0; round < ROUNDS; round++) {
    int length = round % 8 == 0 ? round * 7919 % LONGEST : round % 50, status;
    for (int at = 0; at < length; at++) array[at] = second ? at : round;
    r.block.stretch = length;
    r.block.piece = length > 50 ? 1001 + (second ? 3 : 97) * round : 1 + (round * (second ? 3 : 5)) % 90;
    region data = {(uint8_t *)array, (size_t)length * sizeof *array, NULL};
    while ((status = runner_run(&r, &data, &data, milliseconds_now())) == WAITING) continue;
    for (int at = 0; at < length; at++) status |= array[at] != at + round;
    if (status != DONE) exit(fprintf(stderr, "round %d went wrong\n", round) > 0);
  }
  runner_clear(&r);
  free(array);
  return NULL;
}

int main(void) {
  choose_kernels();
  memory = memset(aligned_alloc(128, SHARED_BYTES), 0, SHARED_BYTES);
  pthread_t other;
  pthread_create(&other, NULL, swap_arrays, memory);
  swap_arrays(NULL);
  return pthread_join(other, NULL);
}

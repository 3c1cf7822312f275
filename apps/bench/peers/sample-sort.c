/* The twin of apps/examples/sample-sort.js, with the same flags, arithmetic and output. */
#include "stopwatch.h"
#include "twin.h"
#include <stdint.h>

enum { SAMPLES = 32 };
static int world;

/* A block for each rank, all in one array. */
typedef struct {
  uint32_t *keys;
  int *starts, *counts;
} Blocks;

static uint32_t *new_keys(int length) { return calloc((size_t)length + 1, sizeof(uint32_t)); }

static Blocks new_blocks(int length) {
  return (Blocks){new_keys(length), calloc((size_t)world, sizeof(int)), calloc((size_t)world, sizeof(int))};
}

static void fill_with_keys(uint32_t *keys, int length, uint32_t first) {
  for (int at = 0; at < length; at++) {
    uint32_t mixed = (first + (uint32_t)at) * 0x9e3779b1u;
    keys[at] = (mixed ^ (mixed >> 15)) * 0x2c1b3c6du;
  }
}

static int ascending(const void *a, const void *b) {
  return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

static int count_below(const uint32_t *keys, int length, uint32_t splitter) {
  int low = 0, high = length;
  while (low < high) {
    int middle = (low + high) / 2;
    if (keys[middle] < splitter) low = middle + 1;
    else high = middle;
  }
  return low;
}

static void cut(Blocks own, int length, const uint32_t *samples) {
  for (int rank = 1; rank < world; rank++) own.starts[rank] = count_below(own.keys, length, samples[rank * SAMPLES]);
  for (int rank = 0; rank < world; rank++)
    own.counts[rank] = (rank + 1 < world ? own.starts[rank + 1] : length) - own.starts[rank];
}

static void exchange(Blocks own, Blocks runs) {
  MPI_Alltoall(own.counts, 1, MPI_INT, runs.counts, 1, MPI_INT, MPI_COMM_WORLD);
  for (int rank = 1; rank < world; rank++) runs.starts[rank] = runs.starts[rank - 1] + runs.counts[rank - 1];
  MPI_Alltoallv(own.keys, own.counts, own.starts, MPI_UINT32_T, runs.keys, runs.counts, runs.starts, MPI_UINT32_T,
                MPI_COMM_WORLD);
}

static int merge(Blocks runs, uint32_t *into) {
  int heads[world], length = runs.starts[world - 1] + runs.counts[world - 1];
  memcpy(heads, runs.starts, sizeof heads);
  for (int at = 0; at < length; at++) {
    int best = -1;
    for (int run = 0; run < world; run++) {
      if (heads[run] == runs.starts[run] + runs.counts[run]) continue;
      if (best < 0 || runs.keys[heads[run]] < runs.keys[heads[best]]) best = run;
    }
    into[at] = runs.keys[heads[best]++];
  }
  return length;
}

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &world);
  int total = number_flag(argv, "--keys", 1000000), rounds = number_flag(argv, "--rounds", 10);
  int start = shard_start(total, rank, world), length = shard_start(total, rank + 1, world) - start;
  Blocks own = new_blocks(length), runs = new_blocks(total);
  uint32_t *merged = new_keys(total), samples[SAMPLES], *all_samples = new_keys(SAMPLES * world);
  uint32_t *counts = new_keys(rounds), *sums = new_keys(rounds), checksum = 0;

  start_loop();
  for (int round = 0; round < rounds; round++) {
    fill_with_keys(own.keys, length, (uint32_t)round * (uint32_t)total + (uint32_t)start);
    qsort(own.keys, (size_t)length, sizeof *own.keys, ascending);
    for (int at = 0; at < SAMPLES; at++) samples[at] = own.keys[(int)((at + 0.5) * length / SAMPLES)];
    TIMED(MPI_Allgather(samples, SAMPLES, MPI_UINT32_T, all_samples, SAMPLES, MPI_UINT32_T, MPI_COMM_WORLD));
    qsort(all_samples, (size_t)world * SAMPLES, sizeof *all_samples, ascending);
    cut(own, length, all_samples);
    TIMED(exchange(own, runs));
    counts[round] = (uint32_t)merge(runs, merged);
    for (uint32_t at = 0; at < counts[round]; at++) {
      sums[round] += merged[at];
      checksum += at * merged[at];
    }
  }
  report_loop(rounds);

  MPI_Exscan(MPI_IN_PLACE, counts, rounds, MPI_UINT32_T, MPI_SUM, MPI_COMM_WORLD);
  for (int round = 0; rank > 0 && round < rounds; round++) checksum += counts[round] * sums[round];
  MPI_Allreduce(MPI_IN_PLACE, &checksum, 1, MPI_UINT32_T, MPI_SUM, MPI_COMM_WORLD);
  if (rank == 0) printf("sorted %d keys %d times, with the checksum %u\n", total, rounds, checksum);
  return MPI_Finalize();
}

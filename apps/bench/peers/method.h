/* How a call is timed: warm up, size a batch, then take the median of batches. It follows src/ranks/method.ts. */
#include <mpi.h>
#include <stdlib.h>

enum { BATCHES = 7 };
static const double BATCH_S = 0.02;
static double first_warm_up_s = 1.5, warm_up_s = 0.2;

static double seconds_in(void (*action)(void)) {
  double start = MPI_Wtime();
  action();
  return MPI_Wtime() - start;
}

/* The slowest rank's seconds, so that all ranks go on alike. The time in `before` does not count. */
static double batch(void (*call)(void), long calls, void (*before)(void)) {
  MPI_Barrier(MPI_COMM_WORLD);
  double start = MPI_Wtime();
  for (long i = 0; i < calls; i++) {
    if (before) start += seconds_in(before);
    call();
  }
  MPI_Barrier(MPI_COMM_WORLD);
  double seconds = MPI_Wtime() - start;
  MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  return seconds;
}

static int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double microseconds_for(void (*call)(void), void (*before)(void)) {
  static int warm;
  long calls = 1;
  for (double spent = 0, seconds = 0; spent < (warm ? warm_up_s : first_warm_up_s) || seconds < BATCH_S;) {
    spent += seconds = batch(call, calls, before);
    if (seconds < BATCH_S) calls *= 2;
  }
  warm = 1;
  double times[BATCHES];
  for (int i = 0; i < BATCHES; i++) times[i] = batch(call, calls, before) / (double)calls;
  qsort(times, BATCHES, sizeof *times, ascending);
  return times[BATCHES / 2] * 1e6;
}

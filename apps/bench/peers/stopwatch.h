/* Times the calls in a whole program's loop. The method and the output are those of src/ranks/stopwatch.ts. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

enum { MOST_READINGS = 1 << 17 };
static double readings[MOST_READINGS], loop_began;
static int reading_count;

/* The statements count as one call. */
#define TIMED(...)                                                                                                     \
  do {                                                                                                                 \
    if (reading_count == MOST_READINGS) MPI_Abort(MPI_COMM_WORLD, 1);                                                  \
    readings[reading_count++] = MPI_Wtime();                                                                           \
    __VA_ARGS__;                                                                                                       \
    readings[reading_count++] = MPI_Wtime();                                                                           \
  } while (0)

static void start_loop(void) {
  memset(readings, 0, sizeof readings);
  MPI_Barrier(MPI_COMM_WORLD);
  loop_began = MPI_Wtime();
}

static void report_loop(int steps) {
  double seconds = MPI_Wtime() - loop_began;
  int rank, calls = reading_count / 2, calls_in_a_step = calls / steps;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int call = 0; call < calls; call++) readings[call] = readings[2 * call + 1] - readings[2 * call];
  MPI_Allreduce(MPI_IN_PLACE, readings, calls, MPI_DOUBLE, MPI_MIN, MPI_COMM_WORLD);
  MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  if (rank > 0) return;
  printf("result %.4f\n", seconds * 1e3);
  for (int place = 0; place < calls_in_a_step; place++) {
    double sum = 0;
    for (int call = place; call < calls; call += calls_in_a_step) sum += readings[call];
    printf("result %.4f\n", sum / steps * 1e6);
  }
}

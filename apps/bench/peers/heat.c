/* The twin of apps/examples/heat.js, with the same flags, arithmetic and output. */
#include "stopwatch.h"
#include "twin.h"
#include <math.h>

static const double HOT = 100, TOLERANCE = 1e-9;

static double *new_strip(int rows, int width) {
  double *strip = malloc((size_t)(rows + 2) * width * sizeof *strip);
  for (int at = 0; at < (rows + 2) * width; at++) strip[at] = at % width == 0 ? HOT : 0;
  return strip;
}

static double sweep(const double *from, double *to, int rows, int width) {
  double largest = 0;
  for (int row = 1; row <= rows; row++) {
    for (int at = row * width + 1, last = at + width - 3; at <= last; at++) {
      double value = 0.25 * (from[at - width] + from[at + width] + from[at - 1] + from[at + 1]);
      double change = fabs(value - from[at]);
      if (change > largest) largest = change;
      to[at] = value;
    }
  }
  return largest;
}

static void swap_rows(const double *edge, double *halo, int size, int peer, int plain) {
  if (plain) {
    MPI_Request requests[2];
    MPI_Isend(edge, size, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Irecv(halo, size, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, &requests[1]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  } else {
    MPI_Sendrecv(edge, size, MPI_DOUBLE, peer, 0, halo, size, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
}

int main(int argc, char **argv) {
  int rank, world;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &world);
  int size = number_flag(argv, "--size", 256), most_steps = number_flag(argv, "--steps", 5000);
  int plain = find_flag(argv, "--plain");
  int rows = shard_start(size, rank + 1, world) - shard_start(size, rank, world), width = size + 2, steps = 0;
  double *strip = new_strip(rows, width), *next = new_strip(rows, width), change = INFINITY;

  start_loop();
  for (; steps < most_steps && change > TOLERANCE; steps++) {
    for (int turn = 0; turn < 2; turn++) {
      int down = (rank + turn) % 2 == 0, peer = down ? rank + 1 : rank - 1;
      double *edge = strip + (down ? rows : 1) * width + 1, *halo = down ? edge + width : edge - width;
      if (peer >= 0 && peer < world) TIMED(swap_rows(edge, halo, size, peer, plain));
    }
    change = sweep(strip, next, rows, width);
    TIMED(MPI_Allreduce(MPI_IN_PLACE, &change, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD));
    double *old = strip;
    strip = next;
    next = old;
  }
  report_loop(steps);

  double sum = 0;
  for (int row = 1; row <= rows; row++)
    for (int column = 1; column <= size; column++) sum += strip[row * width + column];
  MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  if (rank == 0)
    printf("after %d steps the mean is %.17g degrees, and the last change %.17g\n", steps, sum / (size * size), change);
  return MPI_Finalize();
}

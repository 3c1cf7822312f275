/* The twin of apps/examples/conjugate-gradients.js, with the same flags, arithmetic and output. */
#include "stopwatch.h"
#include "twin.h"
#include <math.h>

enum { MOST_ENTRIES_IN_A_ROW = 5 };
static const double TOLERANCE = 1e-8;

/* This rank's rows of the matrix, in compressed sparse form. */
static int rows, entries, *offsets, *columns;
static double *values;

static void add(int column, double value) {
  columns[entries] = column;
  values[entries++] = value;
}

static void make_poisson_rows(int start, int size) {
  offsets = calloc((size_t)rows + 1, sizeof *offsets);
  columns = calloc((size_t)rows * MOST_ENTRIES_IN_A_ROW, sizeof *columns);
  values = calloc((size_t)rows * MOST_ENTRIES_IN_A_ROW, sizeof *values);
  for (int row = start; row < start + rows; row++) {
    if (row >= size) add(row - size, -1);
    if (row % size > 0) add(row - 1, -1);
    add(row, 4);
    if (row % size < size - 1) add(row + 1, -1);
    if (row + size < size * size) add(row + size, -1);
    offsets[row - start + 1] = entries;
  }
}

static void multiply(const double *vector, double *into) {
  for (int row = 0; row < rows; row++) {
    double sum = 0;
    for (int at = offsets[row]; at < offsets[row + 1]; at++) sum += values[at] * vector[columns[at]];
    into[row] = sum;
  }
}

static double dot(const double *a, const double *b) {
  double sum = 0;
  for (int at = 0; at < rows; at++) sum += a[at] * b[at];
  return sum;
}

static void add_scaled(double *into, const double *a, double factor, const double *b) {
  for (int at = 0; at < rows; at++) into[at] = a[at] + factor * b[at];
}

static double *new_vector(int length) { return calloc((size_t)length, sizeof(double)); }
static void add_up(double *value) { MPI_Allreduce(MPI_IN_PLACE, value, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD); }

int main(int argc, char **argv) {
  int rank, world;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &world);
  int size = number_flag(argv, "--size", 300), unknowns = size * size, starts[world], counts[world], steps = 0;
  for (int each = 0; each < world; each++) {
    starts[each] = shard_start(unknowns, each, world);
    counts[each] = shard_start(unknowns, each + 1, world) - starts[each];
  }
  rows = counts[rank];
  make_poisson_rows(starts[rank], size);

  double *whole = new_vector(unknowns), *direction = whole + starts[rank];
  double *x = new_vector(rows), *product = new_vector(rows), *residual = new_vector(rows);
  for (int at = 0; at < rows; at++) residual[at] = direction[at] = 1;
  double squares = dot(residual, residual);
  add_up(&squares);
  double goal = TOLERANCE * TOLERANCE * squares;

  start_loop();
  for (; squares > goal; steps++) {
    TIMED(MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DOUBLE, whole, counts, starts, MPI_DOUBLE, MPI_COMM_WORLD));
    multiply(whole, product);
    double curvature = dot(direction, product);
    TIMED(add_up(&curvature));
    add_scaled(x, x, squares / curvature, direction);
    add_scaled(residual, residual, -squares / curvature, product);
    double next_squares = dot(residual, residual);
    TIMED(add_up(&next_squares));
    add_scaled(direction, residual, next_squares / squares, direction);
    squares = next_squares;
  }
  report_loop(steps);

  double sum = 0;
  for (int at = 0; at < rows; at++) sum += x[at];
  add_up(&sum);
  if (rank == 0)
    printf("after %d steps the mean is %.17g, and the residual %.17g\n", steps, sum / unknowns, sqrt(squares));
  return MPI_Finalize();
}

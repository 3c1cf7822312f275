/* Open MPI's side of the real loop: `openmpi-real-loop BYTES`. The method is that of src/ranks/real-loop.ts. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { VARYING = 4096, STRIDE = 389, FLOATS_IN_A_LINE = 16, OTHER = 1 << 18 };

static void write_every(int step, volatile float *array, int count, int value) {
  for (int at = 0; at < count; at += step) array[at] = (float)value;
}

int main(int argc, char **argv) {
  int rank, world;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &world);
  int bytes = atoi(argv[1]), calls = bytes < 1 << 20 ? 2000 : 500;
  float *data = malloc((size_t)bytes), *other = malloc(4 * OTHER);
  write_every(1, data, bytes / 4, 0);
  write_every(1, other, OTHER, 0);
  MPI_Barrier(MPI_COMM_WORLD);

  double spent = 0;
  for (int call = 0; call < calls; call++) {
    int count = bytes == VARYING ? 1 + call * STRIDE % (bytes / 4) : bytes / 4;
    write_every(FLOATS_IN_A_LINE, other, OTHER, call);
    write_every(FLOATS_IN_A_LINE, data, count, call);
    double start = MPI_Wtime();
    MPI_Allreduce(MPI_IN_PLACE, data, count, MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD);
    spent += MPI_Wtime() - start;
    if (data[0] != (float)(call * world)) MPI_Abort(MPI_COMM_WORLD, 1);
  }

  MPI_Allreduce(MPI_IN_PLACE, &spent, 1, MPI_DOUBLE, MPI_MIN, MPI_COMM_WORLD);
  if (rank == 0) printf("result %.4f\n", spent / calls * 1e6);
  return MPI_Finalize();
}

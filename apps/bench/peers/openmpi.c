/* Open MPI's side of the benchmark: `openmpi COLLECTIVE BYTES...`. The method is that of src/ranks/method.ts. */
#include "method.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int rank, world, count;
static float *whole, *chunk;

static void allreduce(void) { MPI_Allreduce(MPI_IN_PLACE, whole, count, MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD); }
static void broadcast(void) { MPI_Bcast(whole, count, MPI_FLOAT, 0, MPI_COMM_WORLD); }
static void allgather(void) {
  MPI_Allgather(chunk, count / world, MPI_FLOAT, whole, count / world, MPI_FLOAT, MPI_COMM_WORLD);
}
static void reduce_scatter(void) {
  MPI_Reduce_scatter_block(whole, chunk, count / world, MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD);
}

static void ping_pong(void) {
  if (rank == 0) MPI_Send(whole, count, MPI_FLOAT, 1, 0, MPI_COMM_WORLD);
  MPI_Recv(whole, count, MPI_FLOAT, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  if (rank == 1) MPI_Send(whole, count, MPI_FLOAT, 0, 0, MPI_COMM_WORLD);
}

static void write_every_line(void) {
  for (int i = 0; i < count; i += 16) whole[i] = 1;
}

static void fill(float value) {
  for (int i = 0; i < count; i++) whole[i] = chunk[i] = value;
}

static void check(void (*call)(void)) {
  fill((float)rank + 1);
  call();
  int own = count / world;
  for (int i = 0; i < (call == reduce_scatter ? own : count); i++) {
    int wanted = call == broadcast || call == ping_pong ? 1 : call == allgather ? i / own + 1 : world * (world + 1) / 2;
    if ((call == reduce_scatter ? chunk : whole)[i] != (float)wanted) MPI_Abort(MPI_COMM_WORLD, 1);
  }
  fill(0);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &world);
  int written = !strcmp(argv[1], "written");
  void (*call)(void) = !strcmp(argv[1], "reduceScatter") ? reduce_scatter
                       : !strcmp(argv[1], "broadcast")   ? broadcast
                       : !strcmp(argv[1], "allgather")   ? allgather
                       : !strcmp(argv[1], "pingPong")    ? ping_pong
                                                         : allreduce;
  for (int size = 2; size < argc; size++) {
    count = (int)(atol(argv[size]) / 4);
    whole = malloc(4 * (size_t)count);
    chunk = malloc(4 * (size_t)count);
    check(call);
    double time = microseconds_for(call, written ? write_every_line : NULL);
    if (rank == 0) printf("result %.4f\n", time);
    free(whole);
    free(chunk);
  }
  return MPI_Finalize();
}

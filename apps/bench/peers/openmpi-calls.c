/*
 * The counterparts of src/calls/catalogue.ts, on two ranks: `openmpi-calls NAME:BYTES...`. The calls whose lengths may
 * vary are told those lengths, as MPI requires, while silvic's calls find them out.
 */
#include "method.h"
#include <stdio.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD

static int rank, peer, count, counts[2], starts[2];

/* Each array has two blocks. Rank r's first block starts as r + 1, and its second as r + 11. */
static float *mine, *inbox;

static void allreduce(void) { MPI_Allreduce(MPI_IN_PLACE, mine, count, MPI_FLOAT, MPI_SUM, WORLD); }
static void reduce(void) { MPI_Reduce(rank == 0 ? MPI_IN_PLACE : mine, mine, count, MPI_FLOAT, MPI_SUM, 0, WORLD); }
static void reduce_scatter(void) { MPI_Reduce_scatter_block(mine, inbox, count, MPI_FLOAT, MPI_SUM, WORLD); }
static void scan(void) { MPI_Scan(MPI_IN_PLACE, mine, count, MPI_FLOAT, MPI_SUM, WORLD); }
static void broadcast(void) { MPI_Bcast(mine, count, MPI_FLOAT, 0, WORLD); }
static void allgather(void) { MPI_Allgather(mine, count, MPI_FLOAT, inbox, count, MPI_FLOAT, WORLD); }
static void allgatherv(void) { MPI_Allgatherv(mine, count, MPI_FLOAT, inbox, counts, starts, MPI_FLOAT, WORLD); }
static void gather(void) { MPI_Gatherv(mine, count, MPI_FLOAT, inbox, counts, starts, MPI_FLOAT, 0, WORLD); }
static void scatter(void) { MPI_Scatterv(mine, counts, starts, MPI_FLOAT, inbox, count, MPI_FLOAT, 0, WORLD); }
static void alltoall(void) { MPI_Alltoallv(mine, counts, starts, MPI_FLOAT, inbox, counts, starts, MPI_FLOAT, WORLD); }
static void barrier(void) { MPI_Barrier(WORLD); }

static void send_and_recv(void) {
  MPI_Request requests[2];
  MPI_Isend(mine, count, MPI_FLOAT, peer, 0, WORLD, &requests[0]);
  MPI_Irecv(inbox, count, MPI_FLOAT, peer, 0, WORLD, &requests[1]);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
}

static void sendrecv(void) {
  MPI_Sendrecv(mine, count, MPI_FLOAT, peer, 0, inbox, count, MPI_FLOAT, peer, 0, WORLD, MPI_STATUS_IGNORE);
}

static void probe(void) {
  MPI_Request sent;
  MPI_Status status;
  int length;
  MPI_Isend(mine, count, MPI_FLOAT, peer, 0, WORLD, &sent);
  MPI_Probe(peer, 0, WORLD, &status);
  MPI_Get_count(&status, MPI_FLOAT, &length);
  MPI_Recv(inbox, length, MPI_FLOAT, peer, 0, WORLD, MPI_STATUS_IGNORE);
  MPI_Wait(&sent, MPI_STATUS_IGNORE);
}

static void allocate(void) {
  MPI_Win window;
  float *array;
  MPI_Win_allocate_shared(4 * (MPI_Aint)count, 4, MPI_INFO_NULL, WORLD, &array, &window);
  MPI_Win_free(&window);
}

static void split(void) {
  MPI_Comm subgroup;
  MPI_Comm_split(WORLD, 0, rank, &subgroup);
  MPI_Comm_free(&subgroup);
}

static const struct Call {
  const char *name;
  void (*call)(void);
  /* Where the result is, and for each rank what its two blocks must hold. A call with no data has neither. */
  float **result;
  float wanted[2][2];
} CALLS[] = {
    {"Allreduce", allreduce, &mine, {{3, 11}, {3, 12}}},
    {"Reduce", reduce, &mine, {{3, 11}, {2, 12}}},
    {"Reduce_scatter_block", reduce_scatter, &inbox, {{3, 0}, {23, 0}}},
    {"Scan", scan, &mine, {{1, 11}, {3, 12}}},
    {"Bcast", broadcast, &mine, {{1, 11}, {1, 12}}},
    {"Allgather", allgather, &inbox, {{1, 2}, {1, 2}}},
    {"Allgatherv", allgatherv, &inbox, {{1, 2}, {1, 2}}},
    {"Gatherv", gather, &inbox, {{1, 2}, {0, 0}}},
    {"Scatterv", scatter, &inbox, {{1, 0}, {11, 0}}},
    {"Alltoallv", alltoall, &inbox, {{1, 2}, {11, 12}}},
    {"Isend+Irecv", send_and_recv, &inbox, {{2, 0}, {1, 0}}},
    {"Sendrecv", sendrecv, &inbox, {{2, 0}, {1, 0}}},
    {"Isend+Probe+Recv", probe, &inbox, {{2, 0}, {1, 0}}},
    {.name = "Barrier", barrier},
    {.name = "Win_allocate_shared+free", allocate},
    {.name = "Comm_split+free", split},
};

static void fail(const char *name, const char *why) {
  fprintf(stderr, "%s %s\n", name, why);
  MPI_Abort(WORLD, 1);
}

static const struct Call *find(const char *name) {
  for (size_t at = 0; at < sizeof CALLS / sizeof *CALLS; at++)
    if (!strcmp(CALLS[at].name, name)) return &CALLS[at];
  fail(name, "is not a known call");
  return NULL;
}

static void check(const struct Call *call) {
  for (int at = 0; at < 2 * count; at++) {
    mine[at] = (float)(rank + (at < count ? 1 : 11));
    inbox[at] = 0;
  }
  call->call();
  for (int at = 0; call->result && at < 2 * count; at++)
    if ((*call->result)[at] != call->wanted[rank][at / count]) fail(call->name, "gave a wrong result");
  memset(mine, 0, 8 * (size_t)count);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  peer = 1 - rank;
  /* C has no compiler to wait for, and shorter warm-ups keep a run of so many calls short. */
  first_warm_up_s = 0.5;
  warm_up_s = 0.04;
  for (int word = 1; word < argc; word++) {
    const struct Call *call = find(strtok(argv[word], ":"));
    count = counts[0] = counts[1] = starts[1] = atoi(strtok(NULL, ":")) / 4;
    mine = malloc(8 * (size_t)count);
    inbox = malloc(8 * (size_t)count);
    check(call);
    double time = microseconds_for(call->call, NULL);
    if (rank == 0) printf("result %.4f\n", time);
    free(mine);
    free(inbox);
  }
  return MPI_Finalize();
}

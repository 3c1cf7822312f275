/* What the examples get from Node.js and from silvic, for their twins in C: flags, and a rank's shard. */
#include <stdlib.h>
#include <string.h>

/* The place of a flag among the arguments, or 0 if it is absent. */
static inline int find_flag(char **argv, const char *name) {
  for (int at = 1; argv[at]; at++)
    if (!strcmp(argv[at], name)) return at;
  return 0;
}

static inline int number_flag(char **argv, const char *name, int otherwise) {
  int at = find_flag(argv, name);
  return at && argv[at + 1] ? atoi(argv[at + 1]) : otherwise;
}

/* Where a rank's shard starts. The first `length % world` shards are one longer. */
static inline int shard_start(int length, int rank, int world) {
  return rank * (length / world) + (rank < length % world ? rank : length % world);
}

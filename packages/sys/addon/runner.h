/* What the runner shares with TypeScript. src/plans/layout.ts explains the plan, and src/native/block.ts the block. */
#pragma once
#include "bytes.h"

enum { DATA, OUT, SCRATCH, BUFFERS };
enum { SEND, RECEIVE, TRAIL, LOCAL, DIVIDE, NARROW, WIDEN };
enum { DONE, WAITING, WRONG_FRAME, BROKEN_LINK, OUTSIDE, NO_MEMORY, ASKING };
enum { WHOLE = -1 };
enum { SEQUENCE_WORD = 0, COUNT_WORD = 3 };
enum { LARGEST_HEADER = 64, MOST_BLOCKS = 16, TRIALS = 7, STAGING_BYTES = 256 * 1024 + LARGEST_HEADER };

/* Bytes: `fixed`, and `step` more for each unit of the block's `stretch`. A size may also be WHOLE. */
typedef struct {
  double fixed, step;
} amount;

typedef struct {
  double buffer;
  amount at;
} place;

typedef struct {
  double kind, peer, fd, after, folds;
  amount size;
  place target, source;
} entry;

typedef struct {
  double sends, steps, kernel, element_bytes, divisor, header_bytes;
  amount scratch;
  double half_type;
  entry entries[];
} plan;

typedef struct {
  /* Set by TypeScript. */
  double sequence, count, count_step, stretch, spin, patience, limit, piece, way;
  /* The lengths that the last plan may be repeated on, and until when. */
  double shortest, longest, unit, due;
  /* Set by each run. */
  double began, now, moved, ran, waited, sent, received;
  double writing, reading, peer, error;
  /* 1 + the array of a whole step whose size is known, until that step is over; and the size for each array. */
  double offered, sizes[MOST_BLOCKS];
  double copies, costs[WAYS * TRIALS];
  uint8_t outgoing[LARGEST_HEADER], incoming[LARGEST_HEADER];
} block;

/* One array, or a list of them whose `locate` finds the stretch that holds a byte. It gives 0 if there is none. */
typedef struct region {
  uint8_t *bytes;
  size_t size;
  size_t (*locate)(struct region *list, size_t at, uint8_t **bytes);
} region;

/* How many entries are complete, and how many bytes of the next, its header included. */
typedef struct {
  size_t entries, bytes;
} lane;

typedef struct {
  /* Its own, and a copy of the block of its thread. Only the thread that runs this runner touches either. */
  block block, seen;
  plan *plan;
  size_t plan_room, send_count, step_count, header_bytes, element_bytes;
  folder fold;
  divider divide;
  lane sends, steps;
  /* This call's count word, and the size of the whole array that is being sent. */
  uint32_t count_word;
  size_t sending;
  /* The first bytes of an element whose rest has not arrived. */
  uint8_t partial[8];
  region scratch;
  /* Once a run has failed, so does every later one, unless it was only asking. */
  int failure;
  const channels *channels;
  uint8_t *staging;
  /* Its thread, once it has had one, and the kind of array of its last run. */
  struct background *background;
  int array_kind;
} runner;

/* Anything that is no count becomes one that is too large for any array. */
static inline size_t count_of(double n) { return n >= 0 && n < 0x1p53 ? (size_t)(int64_t)n : SIZE_MAX / 2; }

double milliseconds_now(void);
/* Takes a copy. The runner keeps its place, so the same plan may come again with more of its descriptors filled in. */
void runner_load(runner *r, const void *table, size_t bytes);
int runner_run(runner *r, region *data, region *out, double now);
int runner_run_on(runner *r, region *const *buffers, size_t count, double now);
void runner_clear(runner *r);

/*
 * Walks a plan's two lanes: sends, and steps (receives and local work). It decides nothing: it moves and folds bytes,
 * compares headers, and waits for as long as it was told to. Its twin and reference is src/plans/executor.ts.
 */
#include "runner.h"

#include <sched.h>
#include <time.h>

enum {
  /* The most arrays of a list in one system call. */
  PARTS = 64,
  /* From here on, how bytes are copied into shared memory matters. */
  MANY_BYTES = 16 * 1024,
  /* The same for a socket. */
  STAGED_BYTES = 128 * 1024,
  /* The clock is read after this many bytes, a pass counting for PASS_BYTES; and after this many fruitless passes. */
  CLOCKED_BYTES = 256 * 1024,
  PASS_BYTES = 4096,
  TRIES = 16,
  /* More scratch than this is not kept for the next call. */
  KEPT_SCRATCH = 4 * 1024 * 1024,
};

/* One run, with the arrays that it may touch. */
typedef struct {
  runner *runner;
  region *const *buffers;
  size_t buffer_count, piece;
} run;

/* A stretch that is known to lie inside its region. */
typedef struct {
  region *region;
  size_t at, size;
} span;

double milliseconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

static size_t bytes_of(const runner *r, amount a) { return count_of(a.fixed + a.step * r->block.stretch); }

static size_t stop(runner *r, int failure) {
  r->failure = failure;
  return 0;
}

static region *region_at(run *x, const place *p) {
  size_t buffer = count_of(p->buffer);
  return buffer < x->buffer_count ? x->buffers[buffer] : (stop(x->runner, OUTSIDE), NULL);
}

static bool find_span(run *x, const place *p, size_t size, span *s) {
  *s = (span){region_at(x, p), bytes_of(x->runner, p->at), size};
  return (s->region && s->at + s->size <= s->region->size) || stop(x->runner, OUTSIDE);
}

static bool is_whole(const entry *e) { return e->size.fixed == WHOLE && e->size.step == 0; }

/* A whole array must keep the size that it had when its first byte moved. */
static bool find_whole(run *x, const place *p, bool begun, size_t size, span *s) {
  if (!(s->region = region_at(x, p))) return false;
  *s = (span){s->region, 0, s->region->size};
  return !begun || s->size == size || stop(x->runner, OUTSIDE);
}

static uint32_t word_at(const uint8_t *header, size_t at) {
  uint32_t word;
  return memcpy(&word, header + at, 4), word;
}

/* How many bytes lie together from `at` in a span, up to `most`. */
static size_t stretch_at(run *x, const span *s, size_t at, size_t most, uint8_t **bytes) {
  if (s->region->locate) {
    size_t size = s->region->locate(s->region, s->at + at, bytes);
    return size > 0 ? least(size, most) : stop(x->runner, OUTSIDE);
  }
  *bytes = s->region->bytes + s->at + at;
  return most;
}

/* What is left of a frame after `done` bytes, up to `most` and up to the byte `end` of its body. */
static int parts_of(run *x, uint8_t *header, const span *s, size_t done, size_t end, size_t most, struct iovec *parts) {
  size_t header_bytes = x->runner->header_bytes, size = least(header_bytes - least(done, header_bytes), x->piece);
  int count = 0;
  if (size > 0) parts[count++] = (struct iovec){header + done, size};
  if (done + size < header_bytes) return count;
  size_t at = done + size - header_bytes;
  for (end = least(end, at + most); at < end && count < PARTS; at += size) {
    uint8_t *bytes;
    if ((size = stretch_at(x, s, at, end - at, &bytes)) == 0) break;
    parts[count++] = (struct iovec){bytes, size};
  }
  return count;
}

static void fold_into(run *x, folder fold, const span *s, size_t at, const uint8_t *from, size_t bytes) {
  for (size_t done = 0, size; done < bytes; done += size) {
    uint8_t *into;
    if ((size = stretch_at(x, s, at + done, bytes - done, &into)) == 0) return;
    fold(into, from + done, size);
  }
}

/* `error` is 0 for a link that has ended. */
static size_t break_off(runner *r, const entry *e, int error) {
  if (error == EAGAIN) return 0;
  r->block.peer = e->peer;
  r->block.error = e->kind == SEND ? -error : error;
  return stop(r, BROKEN_LINK);
}

/* NULL while the link is not open. */
static channel *link_of(runner *r, const entry *e) {
  channel *link = channel_at(r->channels, count_of(e->fd));
  if (!link && e->fd >= 0) break_off(r, e, EBADF);
  return link;
}

static size_t advance(lane *l, size_t moved, size_t whole) {
  if ((l->bytes += moved) == whole) *l = (lane){l->entries + 1, 0};
  return moved;
}

/* The first copies of each period try every way, and are timed. The rest go the way that TypeScript has chosen. */
static ssize_t put_many(block *b, channel *link, struct iovec *parts, int count) {
  size_t copy = count_of(b->copies);
  bool trial = copy < WAYS * TRIALS;
  double began = trial ? milliseconds_now() : 0;
  ssize_t sent = channel_send(link, parts, count, folder_of(trial ? copy / TRIALS : count_of(b->way) % WAYS));
  if (sent < MANY_BYTES) return sent;
  if (trial) b->costs[copy] = (milliseconds_now() - began) / (double)sent;
  b->copies++;
  return sent;
}

/*
 * The kernel copies into its own aligned pages, and some processors take twice as long from a source that is aligned
 * otherwise, as large arrays mostly are. So such bytes go by way of aligned memory, unless the socket was full last time.
 */
static ssize_t send_many(runner *r, channel *link, struct iovec *parts, int count) {
  size_t size = 0;
  bool staged = copies_need_alignment && !link->full && count > 0 && (uintptr_t)parts[count - 1].iov_base % 32 != 0;
  for (int part = 0; part < count; part++) {
    size_t more = staged ? least(parts[part].iov_len, STAGING_BYTES - size) : parts[part].iov_len;
    if (staged) memcpy(r->staging + size, parts[part].iov_base, more);
    size += more;
  }
  ssize_t sent = staged ? socket_send(link->fd, &(struct iovec){r->staging, size}, 1) : socket_send(link->fd, parts, count);
  link->full = sent != (ssize_t)size;
  return sent;
}

static size_t send_some(run *x) {
  runner *r = x->runner;
  const entry *e = &r->plan->entries[r->sends.entries];
  span from;
  channel *link;
  if (count_of(e->after) > r->steps.entries) return 0;
  if (!(is_whole(e) ? find_whole(x, &e->target, r->sends.bytes > 0, r->sending, &from)
                    : find_span(x, &e->target, bytes_of(r, e->size), &from)))
    return 0;
  r->sending = from.size;
  r->block.writing = e->peer;
  if (!(link = link_of(r, e))) return 0;

  struct iovec parts[PARTS];
  uint32_t high = is_whole(e) ? (uint32_t)((uint64_t)from.size >> 32) : 0;
  memcpy(r->block.outgoing + 4 * COUNT_WORD, &(uint32_t){r->count_word + high}, 4);
  memcpy(r->block.outgoing + r->header_bytes - 4, &(uint32_t){(uint32_t)from.size}, 4);
  size_t most = link->outgoing ? least(x->piece, LARGEST_PIECE) : x->piece;
  int count = parts_of(x, r->block.outgoing, &from, r->sends.bytes, from.size, most, parts);
  if (r->failure) return 0;
  ssize_t sent = link->outgoing && from.size >= MANY_BYTES      ? put_many(&r->block, link, parts, count)
                 : !link->outgoing && from.size >= STAGED_BYTES ? send_many(r, link, parts, count)
                                                                : channel_send(link, parts, count, copy_plainly);
  if (sent < 0) return break_off(r, e, errno);
  count_bytes(&link->written, sent);
  r->block.sent += (double)sent;
  return advance(&r->sends, (size_t)sent, r->header_bytes + from.size);
}

/* Whether the header that was read is this rank's own, but for the two words that give the length of the body. */
static bool agrees(const runner *r) {
  uint32_t difference = 0;
  for (size_t at = 0; at + 4 < r->header_bytes; at += 4)
    if (at != 4 * COUNT_WORD) difference |= word_at(r->block.incoming, at) ^ word_at(r->block.outgoing, at);
  return difference == 0;
}

static uint64_t size_heard(const runner *r) {
  uint64_t high = (uint32_t)(word_at(r->block.incoming, 4 * COUNT_WORD) - r->count_word);
  return high << 32 | word_at(r->block.incoming, r->header_bytes - 4);
}

static bool check_header(runner *r, const entry *e, size_t size) {
  if (agrees(r) && size_heard(r) == (uint32_t)size) return true;
  r->block.peer = e->peer;
  return stop(r, WRONG_FRAME);
}

/* Takes in the next bytes of a frame, wherever they were cut. Nothing is folded before the header has been checked. */
static void absorb(run *x, const entry *e, const span *into, const uint8_t *bytes, size_t size) {
  runner *r = x->runner;
  size_t done = r->steps.bytes;
  if (done < r->header_bytes) {
    size_t head = least(size, r->header_bytes - done);
    memcpy(r->block.incoming + done, bytes, head);
    if ((done += head) < r->header_bytes || !check_header(r, e, into->size)) return;
    bytes += head, size -= head;
  }
  size_t at = done - r->header_bytes, mask = r->element_bytes - 1, held = at & mask;
  if (!e->folds) return fold_into(x, copy_plainly, into, at, bytes, size);
  if (held > 0) {
    size_t rest = least(size, r->element_bytes - held);
    memcpy(r->partial + held, bytes, rest);
    if (held + rest == r->element_bytes) fold_into(x, r->fold, into, at - held, r->partial, r->element_bytes);
    bytes += rest, size -= rest, at += rest;
  }
  fold_into(x, r->fold, into, at, bytes, size & ~mask);
  if (size & mask) memcpy(r->partial, bytes + (size & ~mask), size & mask);
}

/* Receives up to the byte `end` of the body: straight into its place if it can, and else through `absorb`. */
static size_t receive_some(run *x, const entry *e, const span *into, size_t end) {
  runner *r = x->runner;
  size_t done = r->steps.bytes, wanted = least(r->header_bytes + end - done, x->piece);
  channel *link;
  if (wanted == 0) return 0;
  r->block.reading = e->peer;
  if (!(link = link_of(r, e))) return 0;

  ssize_t got;
  if (link->incoming) {
    const uint8_t *bytes;
    got = (ssize_t)least(shared_peek(link, &bytes), wanted);
    if (got == 0) return link->peer_gone ? break_off(r, e, 0) : 0;
    absorb(x, e, into, bytes, (size_t)got);
    shared_consume(link, (size_t)got);
  } else if (e->folds) {
    got = channel_receive(link, &(struct iovec){r->staging, least(wanted, STAGING_BYTES)}, 1);
    if (got > 0) absorb(x, e, into, r->staging, (size_t)got);
  } else {
    struct iovec parts[PARTS];
    int count = parts_of(x, r->block.incoming, into, done, end, x->piece, parts);
    if (r->failure) return 0;
    got = channel_receive(link, parts, count);
    if (got > 0 && done < r->header_bytes && done + (size_t)got >= r->header_bytes) check_header(r, e, into->size);
  }
  if (got <= 0) return break_off(r, e, got < 0 ? errno : 0);
  count_bytes(&link->read, got);
  r->block.received += (double)got;
  return advance(&r->steps, (size_t)got, r->header_bytes + into->size);
}

/* The source has twice the bytes of the target, or half. Returns the bytes written. */
static size_t convert_some(run *x, const entry *e, const span *into, size_t at, size_t size) {
  size_t down = e->kind == WIDEN, up = !down;
  folder convert = converter_of(count_of(x->runner->plan->half_type), up);
  span from;
  uint8_t *source, *target;
  if (!convert || !find_span(x, &e->source, into->size << up >> down, &from)) return stop(x->runner, OUTSIDE);
  size = stretch_at(x, &from, at << up >> down, size << up >> down, &source) << down >> up;
  if (size == 0 || (size = stretch_at(x, into, at, size, &target)) == 0) return stop(x->runner, OUTSIDE);
  convert(target, source, size);
  return size;
}

static size_t work_some(run *x, const entry *e, const span *into) {
  runner *r = x->runner;
  size_t at = r->steps.bytes, size = least(into->size - at, CLOCKED_BYTES);
  uint8_t *bytes;
  span from;
  if (size > 0 && e->kind == DIVIDE) {
    if (!r->divide) return stop(r, OUTSIDE);
    if ((size = stretch_at(x, into, at, size, &bytes)) > 0) r->divide(bytes, size, (float)r->plan->divisor);
  } else if (size > 0 && e->kind != LOCAL) {
    size = convert_some(x, e, into, at, size);
  } else if (size > 0) {
    if (!find_span(x, &e->source, into->size, &from) || (size = stretch_at(x, &from, at, size, &bytes)) == 0) return 0;
    fold_into(x, e->folds ? r->fold : copy_plainly, into, at, bytes, size);
  }
  /* Even an empty step is headway. */
  return advance(&r->steps, size, into->size) + 1;
}

/* Tells of a whole step's size. If its array is too short for that, or its header is another's, the run stops to ask. */
static bool find_room(run *x, const entry *e, uint64_t size, bool agreed, bool begun, span *into) {
  runner *r = x->runner;
  size_t array = count_of(e->target.buffer);
  if (!find_whole(x, &e->target, false, 0, into) || array >= MOST_BLOCKS) return stop(r, OUTSIDE);
  r->block.offered = (double)array + 1, r->block.sizes[array] = (double)size, r->block.peer = e->peer;
  if (!agreed || size > into->size) return stop(r, begun ? OUTSIDE : ASKING);
  into->size = (size_t)size;
  return true;
}

static size_t receive_whole(run *x, const entry *e) {
  runner *r = x->runner;
  size_t done = r->steps.bytes;
  ssize_t got = 0;
  span into;
  if (done < r->header_bytes) {
    r->block.reading = e->peer;
    channel *link = link_of(r, e);
    if (!link) return 0;
    got = channel_receive(link, &(struct iovec){r->block.incoming + done, least(r->header_bytes - done, x->piece)}, 1);
    if (got <= 0) return break_off(r, e, got < 0 ? errno : 0);
    count_bytes(&link->read, got);
    r->block.received += (double)got;
    if ((r->steps.bytes += (size_t)got) < r->header_bytes) return (size_t)got;
  }
  if (!find_room(x, e, size_heard(r), agrees(r), done > r->header_bytes, &into)) return (size_t)got;
  if (r->steps.bytes > r->header_bytes + into.size) return stop(r, OUTSIDE);
  return (size_t)got + (into.size > 0 ? receive_some(x, e, &into, into.size) : 1 + advance(&r->steps, 0, r->header_bytes));
}

static size_t copy_whole(run *x, const entry *e) {
  runner *r = x->runner;
  bool begun = r->steps.bytes > 0;
  size_t array = least(count_of(e->target.buffer), MOST_BLOCKS - 1);
  span from, into;
  if (!find_whole(x, &e->source, begun, count_of(r->block.sizes[array]), &from) ||
      !find_room(x, e, from.size, true, begun, &into))
    return 0;
  return r->steps.bytes > into.size ? stop(r, OUTSIDE) : work_some(x, e, &into);
}

static size_t step_whole(run *x, const entry *e) {
  runner *r = x->runner;
  size_t entries = r->steps.entries, moved = e->kind == RECEIVE ? receive_whole(x, e) : copy_whole(x, e);
  if (r->steps.entries > entries) r->block.offered = 0;
  return moved;
}

static size_t step_some(run *x) {
  runner *r = x->runner;
  const entry *e = &r->plan->entries[r->send_count + r->steps.entries];
  size_t after = count_of(e->after);
  bool allowed = after <= r->sends.entries, receives = e->kind == RECEIVE || e->kind == TRAIL;
  span into;
  if (is_whole(e)) return allowed ? step_whole(x, e) : 0;
  if ((!allowed && e->kind != TRAIL) || !find_span(x, &e->target, bytes_of(r, e->size), &into)) return 0;
  /* A trailing receive may go as far as the send that it waits for has gone. */
  size_t sent = after == r->sends.entries + 1 ? r->sends.bytes - least(r->sends.bytes, r->header_bytes) : 0;
  size_t end = allowed ? into.size : least(sent, into.size);
  if (r->steps.bytes > end + (receives ? r->header_bytes : 0)) return stop(r, OUTSIDE);
  return receives ? receive_some(x, e, &into, end) : work_some(x, e, &into);
}

static void relax(void) {
#ifdef __x86_64__
  __builtin_ia32_pause();
#elif defined __aarch64__
  __asm__ volatile("yield");
#endif
}

static bool finished(const runner *r) { return r->sends.entries >= r->send_count && r->steps.entries >= r->step_count; }

/* Goes on until the plan is done or has failed, nothing has moved for `patience`, or `limit` has passed. */
static void walk(run *x) {
  runner *r = x->runner;
  block *b = &r->block;
  double now = b->began, quiet_since = 0, waited = 0;
  for (size_t unclocked = 0, tries = 0; !finished(r) && !r->failure && now - b->began < b->limit;) {
    b->writing = b->reading = -1;
    size_t moved = r->sends.entries < r->send_count ? send_some(x) : 0;
    if (r->steps.entries < r->step_count && !r->failure) moved += step_some(x);
    if (moved > 0) {
      b->moved = 1;
      if (tries > 0) waited += now - quiet_since;
      tries = 0;
      if ((unclocked += moved + PASS_BYTES) >= CLOCKED_BYTES) now = milliseconds_now(), unclocked = 0;
      continue;
    }
    if (!(b->patience > 0)) break;
    /* Most waits are over sooner than the clock could be read. */
    if (tries == 0) quiet_since = now = unclocked < CLOCKED_BYTES / TRIES ? now : milliseconds_now();
    bool yields = now - quiet_since >= b->spin;
    if (yields) sched_yield();
    else relax();
    if (++tries % TRIES == 0 || yields) now = milliseconds_now();
    if (now - quiet_since < b->patience) continue;
    waited += now - quiet_since;
    break;
  }
  /* A run in which nothing moved is all waiting, and its caller counts that. */
  if (b->moved) b->waited += waited;
}

static void free_scratch(runner *r) {
  free(r->scratch.bytes);
  r->scratch = (region){0};
}

/* Modulo 2^32. */
static uint32_t word_of(double n) { return n > -0x1p53 && n < 0x1p53 ? (uint32_t)(int64_t)n : 0; }

int runner_run(runner *r, region *data, region *out, double now) {
  return runner_run_on(r, (region *[BUFFERS]){data, out, &r->scratch}, BUFFERS, now);
}

int runner_run_on(runner *r, region *const *buffers, size_t count, double now) {
  block *b = &r->block;
  b->began = b->now = now;
  b->moved = 0;
  if (r->failure == ASKING) r->failure = 0;
  if (r->failure || !r->plan) return r->failure ? r->failure : OUTSIDE;
  size_t scratch = bytes_of(r, r->plan->scratch);
  if (scratch > r->scratch.size) {
    free_scratch(r);
    if (!(r->scratch.bytes = calloc(scratch, 1))) return r->failure = NO_MEMORY;
    r->scratch.size = scratch;
  }
  memcpy(b->outgoing + 4 * SEQUENCE_WORD, &(uint32_t){word_of(b->sequence)}, 4);
  r->count_word = word_of(b->count + b->count_step * b->stretch);
  walk(&(run){r, buffers, count, least(count_of(b->piece), 1 << 30)});
  b->ran += (b->now = milliseconds_now()) - now;
  if (r->failure || !finished(r)) return r->failure ? r->failure : WAITING;
  r->sends = r->steps = (lane){0};
  if (r->scratch.size > KEPT_SCRATCH) free_scratch(r);
  return DONE;
}

void runner_load(runner *r, const void *table, size_t bytes) {
  if (bytes < sizeof(plan)) return (void)stop(r, OUTSIDE);
  if (bytes > r->plan_room) {
    free(r->plan);
    r->plan_room = (r->plan = malloc(bytes)) ? bytes : 0;
    if (!r->plan) return (void)stop(r, NO_MEMORY);
  }
  const plan *p = memcpy(r->plan, table, bytes);
  r->send_count = count_of(p->sends), r->step_count = count_of(p->steps);
  r->header_bytes = count_of(p->header_bytes), r->element_bytes = count_of(p->element_bytes);
  r->fold = folder_of(count_of(p->kernel)), r->divide = divider_of(count_of(p->kernel));
  size_t element = r->element_bytes;
  if (r->send_count + r->step_count != (bytes - sizeof(plan)) / sizeof(entry) || !r->fold || r->header_bytes < 4 * (COUNT_WORD + 2) ||
      r->header_bytes > LARGEST_HEADER || r->header_bytes % 4 != 0 ||
      (element != 1 && element != 2 && element != 4 && element != 8))
    stop(r, OUTSIDE);
}

void runner_clear(runner *r) {
  free_scratch(r);
  free(r->plan);
  r->plan = NULL;
  r->plan_room = 0;
}

/*
 * A stream through memory that two processes have mapped. Each direction has one writer and one reader, a ring of
 * records and a ring of bytes. A record is one cache line, which holds a frame's header and a small payload; longer
 * payloads lie in the ring of bytes, in pieces. A record's number is stored last and loaded first, which orders the rest.
 *
 * An end that is about to sleep says so in the memory, and the other then rings a doorbell: one byte on the socket
 * that the stream began as. That socket's end is also how a dead peer is noticed.
 */
#include "bytes.h"

#include <sys/socket.h>

/* Both rings are powers of two, and small enough that both directions stay in a core's own cache. */
enum { LINE = 64, INNER = 56, RECORDS = 1024, RING = 256 * 1024 };

typedef struct {
  _Atomic uint32_t number;
  /* The bytes in the record, and 256 × those in the ring. */
  _Atomic uint32_t sizes;
  uint8_t bytes[INNER];
} record;

/* 128 bytes apart, because processors fetch cache lines in pairs. */
struct direction {
  _Alignas(128) _Atomic uint64_t freed;
  _Alignas(128) _Atomic uint32_t reader_sleeps;
  _Alignas(128) _Atomic uint32_t writer_sleeps;
  _Alignas(128) record records[RECORDS];
  uint8_t ring[RING];
};

typedef struct {
  uint8_t proofs[128];
  struct direction directions[2];
} layout;

const size_t SHARED_BYTES = sizeof(layout);

void shared_attach(channel *c, void *memory, bool second) {
  c->memory = memory;
  c->outgoing = &((layout *)memory)->directions[second];
  c->incoming = &((layout *)memory)->directions[!second];
}

static uint32_t in_lines(size_t bytes) { return (uint32_t)(bytes + LINE - 1) & -(uint32_t)LINE; }

static void wake(channel *c, _Atomic uint32_t *sleeps) {
  if (!atomic_load(sleeps)) return;
  atomic_store(sleeps, 0);
  /* If the peer has gone, that is for shared_answer to find, after what it wrote has been read. */
  socket_send(c->fd, &(struct iovec){"", 1}, 1);
}

static bool room_known(const channel *c) {
  return c->put.records - c->freed.records < RECORDS && c->put.bytes - c->freed.bytes <= RING - LARGEST_PIECE;
}

static bool has_room(channel *c) {
  if (room_known(c)) return true;
  uint64_t freed = atomic_load(&c->outgoing->freed);
  c->freed = (struct tally){(uint32_t)(freed >> 32), (uint32_t)freed};
  return room_known(c);
}

size_t shared_put(channel *c, const struct iovec *parts, int count, folder copy) {
  if (!has_room(c)) return 0;
  record *next = &c->outgoing->records[c->put.records % RECORDS];
  size_t inner = 0, outer = 0, at = c->put.bytes % RING, room = least(RING - at, LARGEST_PIECE);
  int leading = 0;
  while (leading < count && parts[leading].iov_len <= INNER - inner) inner += parts[leading++].iov_len;
  for (int part = leading; part < count && outer < room; part++) {
    size_t size = least(parts[part].iov_len, room - outer);
    copy(c->outgoing->ring + at + outer, parts[part].iov_base, size);
    outer += size;
  }
  /* The record last, and at one go: the reader is taking its line back all the while. */
  for (size_t part = 0, done = 0; done < inner; done += parts[part++].iov_len)
    memcpy(next->bytes + done, parts[part].iov_base, parts[part].iov_len);
  atomic_store_explicit(&next->sizes, (uint32_t)(inner | outer << 8), memory_order_relaxed);
  atomic_store(&next->number, ++c->put.records);
  c->put.bytes += in_lines(outer);
  wake(c, &c->outgoing->reader_sleeps);
  return inner + outer;
}

size_t shared_peek(channel *c, const uint8_t **bytes) {
  record *next = &c->incoming->records[c->taken.records % RECORDS];
  size_t at = c->taken.bytes % RING;
  if (c->record_at == 0) {
    if (atomic_load(&next->number) != c->taken.records + 1) return 0;
    /* Whatever the peer has written, no read leaves the memory. */
    uint32_t sizes = atomic_load_explicit(&next->sizes, memory_order_relaxed);
    c->inner = (uint32_t)least(sizes & 0xff, INNER);
    c->outer = (uint32_t)least(sizes >> 8, RING - at);
  }
  bool inside = c->record_at < c->inner;
  *bytes = inside ? next->bytes + c->record_at : c->incoming->ring + at + (c->record_at - c->inner);
  return c->inner + (inside ? 0 : c->outer) - c->record_at;
}

void shared_consume(channel *c, size_t size) {
  if ((c->record_at += (uint32_t)size) < c->inner + c->outer) return;
  c->record_at = 0;
  c->taken.bytes += in_lines(c->outer);
  atomic_store(&c->incoming->freed, (uint64_t)++c->taken.records << 32 | c->taken.bytes);
  wake(c, &c->incoming->writer_sleeps);
}

size_t shared_backlog(channel *c) {
  size_t bytes = 0;
  for (uint32_t number = c->taken.records; number - c->taken.records < RECORDS; number++) {
    record *next = &c->incoming->records[number % RECORDS];
    if (atomic_load(&next->number) != number + 1) break;
    bytes += LINE + (atomic_load_explicit(&next->sizes, memory_order_relaxed) >> 8);
  }
  return bytes;
}

int shared_ready(channel *c, int events) {
  const uint8_t *bytes;
  if (c->peer_gone) return events;
  return (events & READABLE && shared_peek(c, &bytes) ? READABLE : 0) | (events & WRITABLE && has_room(c) ? WRITABLE : 0);
}

void shared_sleep(channel *c, int events) {
  if (events & READABLE) atomic_store(&c->incoming->reader_sleeps, 1);
  if (events & WRITABLE) atomic_store(&c->outgoing->writer_sleeps, 1);
}

void shared_answer(channel *c) {
  uint8_t rings[64];
  ssize_t got = recv(c->fd, rings, sizeof rings, 0);
  if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR)) c->peer_gone = true;
}

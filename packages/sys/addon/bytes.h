/* The half of the addon that moves and folds bytes. It knows nothing of JavaScript. */
#pragma once
#define _GNU_SOURCE

#include <errno.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

enum { READABLE = 1, WRITABLE = 2 };

static inline size_t least(size_t a, size_t b) { return a < b ? a : b; }

/* kernels.c. A kernel is a way to copy, or 16 × (operator + 1) + type. Both give NULL if there is no such kernel. */
enum { COPY, CLAIMING, STREAMING, WAYS };
typedef void (*folder)(uint8_t *into, const uint8_t *from, size_t bytes);
typedef void (*divider)(uint8_t *into, size_t bytes, float divisor);
folder folder_of(size_t kernel);
divider divider_of(size_t kernel);
/* Between float32 and a 16-bit float, given by its type. `bytes` are those written. */
folder converter_of(size_t type, bool narrowing);
void choose_kernels(void);
/* Whether the copy instruction that the kernel uses is slow between addresses that are aligned differently. */
extern bool copies_need_alignment;

/* copies.c */
void copy_plainly(uint8_t *into, const uint8_t *from, size_t bytes);
void copy_claiming(uint8_t *restrict into, const uint8_t *restrict from, size_t bytes);
void copy_streaming(uint8_t *restrict into, const uint8_t *restrict from, size_t bytes);

/* A descriptor that the addon owns. With `memory` attached, its bytes go that way, and the socket is the doorbell. */
typedef struct {
  int fd;
  /* The kernel reports an error only once, and an end after that. */
  int failure;
  /* Bytes that runners have moved, perhaps on another thread than the one that asks. */
  _Atomic size_t written, read;
  /* How many background jobs may use it. */
  size_t users;
  void *memory;
  struct direction *outgoing, *incoming;
  /* Counts, which wrap. `freed` is the peer's as last seen. */
  struct tally {
    uint32_t records, bytes;
  } put, freed, taken;
  /* Of the record being read: the bytes in it, those in the ring, and how many of both have been read. */
  uint32_t inner, outer, record_at;
  bool peer_gone;
  /* Whether the socket took less than it was last offered. */
  bool full;
} channel;

/* Indexed by descriptor. */
typedef struct {
  channel **by_fd;
  size_t size;
} channels;

/* There is only one writer, so the sum need not be one locked step. */
static inline void count_bytes(_Atomic size_t *total, ssize_t more) {
  atomic_store_explicit(total, atomic_load_explicit(total, memory_order_relaxed) + (size_t)more, memory_order_relaxed);
}

static inline channel *channel_at(const channels *all, size_t fd) { return fd < all->size ? all->by_fd[fd] : NULL; }

/* transfers.c. As sendmsg and recvmsg, over TCP or memory: EAGAIN when nothing can move, and 0 at the end. */
ssize_t socket_send(int fd, struct iovec *parts, int count);
ssize_t channel_send(channel *c, struct iovec *parts, int count, folder copy);
ssize_t channel_receive(channel *c, struct iovec *parts, int count);

/* shared.c */
enum { LARGEST_PIECE = 32 * 1024 };
extern const size_t SHARED_BYTES;
void shared_attach(channel *c, void *memory, bool second);
/* Puts one record of at most LARGEST_PIECE bytes and a header, and returns how many it took; 0 if there is no room. */
size_t shared_put(channel *c, const struct iovec *parts, int count, folder copy);
/* The next stretch of waiting bytes, in place, and then how many of them to let go of. */
size_t shared_peek(channel *c, const uint8_t **bytes);
void shared_consume(channel *c, size_t size);
/* The bytes that waiting records take up. */
size_t shared_backlog(channel *c);
int shared_ready(channel *c, int events);
/* Asks the peer to ring once one of these is ready. */
void shared_sleep(channel *c, int events);
void shared_answer(channel *c);

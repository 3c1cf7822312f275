/* Two ways to copy into memory that another core reads next. Which is faster than memmove depends on the processor. */
#include "bytes.h"

void copy_plainly(uint8_t *into, const uint8_t *from, size_t bytes) { memmove(into, from, bytes); }

#ifdef __x86_64__
#include <emmintrin.h>

enum { LINE = 64, AHEAD = 2048 };

/* Whole cache lines go by `store`, and the ragged ends by memcpy. */
#define BY_LINES(before, store)                                                   \
  size_t at = -(uintptr_t)into % LINE;                                            \
  if (at > bytes) at = bytes;                                                     \
  memcpy(into, from, at);                                                         \
  for (; bytes - at >= LINE; at += LINE) {                                        \
    before;                                                                       \
    for (size_t i = at; i < at + LINE; i += sizeof(__m128i))                      \
      store((__m128i *)(into + i), _mm_loadu_si128((const __m128i *)(from + i))); \
  }                                                                               \
  memcpy(into + at, from + at, bytes - at)

void copy_claiming(uint8_t *restrict into, const uint8_t *restrict from, size_t bytes) {
  BY_LINES(if (bytes - at > AHEAD) __asm__("prefetchw %0" : : "m"(into[at + AHEAD])), _mm_store_si128);
}

void copy_streaming(uint8_t *restrict into, const uint8_t *restrict from, size_t bytes) {
  BY_LINES(, _mm_stream_si128);
  /* Streaming stores are not ordered with later ones, such as the store that hands the bytes over. */
  _mm_sfence();
}

#else

void copy_claiming(uint8_t *restrict into, const uint8_t *restrict from, size_t bytes) { memcpy(into, from, bytes); }

void copy_streaming(uint8_t *restrict into, const uint8_t *restrict from, size_t bytes) { memcpy(into, from, bytes); }

#endif

/* Copying and reducing one stretch of bytes into another, with the widest SIMD that this processor has. */
#include "addon.h"
#include "arithmetic.h"

enum { TYPES = 13, OPERATORS = 7 };
enum { COPY, CLAIMING, STREAMING };

typedef struct {
  void (*fold[OPERATORS])(uint8_t *restrict into, const uint8_t *restrict from, size_t bytes);
  void (*divide)(uint8_t *into, size_t bytes, float divisor);
} type_kernels;

#define JOINED(set, name) set##_##name
#define NAMED(set, name) JOINED(set, name)

#define SET baseline
#define TARGET
#include "loops.h"

static const type_kernels *kernels = baseline_kernels;

#ifdef __x86_64__
#include <cpuid.h>

#define SET avx2
#define TARGET __attribute__((target("avx2")))
#include "loops.h"

void choose_kernels(void) {
  unsigned a, b, c, d;
  if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return;
  /* The system must also save the wide registers. */
  __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
  if ((a & 6) == 6 && __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_AVX2)) kernels = avx2_kernels;
}
#else
/* NEON is part of every 64-bit Arm processor, so the baseline has it. */
void choose_kernels(void) {}
#endif

/* (kernel, into, offset, from, offset, length). A kernel is a way to copy, or 16 × (operator + 1) + type. */
EXPORTED(js_fold) {
  call c;
  begin_call(&c, env, info, 6);
  size_t kernel = size_argument(&c, 0), length = size_argument(&c, 5), op = kernel / 16 - 1, type = kernel % 16;
  uint8_t *into = bytes_argument(&c, 1, length), *from = bytes_argument(&c, 3, length);
  if (kernel > STREAMING && (op >= OPERATORS || type >= TYPES || !kernels[type].fold[op])) refuse(&c, "no such kernel");
  if (c.failed || length == 0) return NULL;
  if (kernel == COPY) memmove(into, from, length);
  else if (into < from + length && from < into + length) refuse(&c, "the two stretches overlap");
  else if (kernel == CLAIMING) copy_claiming(into, from, length);
  else if (kernel == STREAMING) copy_streaming(into, from, length);
  else kernels[type].fold[op](into, from, length);
  return NULL;
}

/* (kernel, array, offset, length, divisor) */
EXPORTED(js_divide) {
  call c;
  begin_call(&c, env, info, 5);
  size_t type = size_argument(&c, 0) % 16, length = size_argument(&c, 3), divisor = size_argument(&c, 4);
  uint8_t *into = bytes_argument(&c, 1, length);
  if (type >= TYPES || !kernels[type].divide) refuse(&c, "no such kernel");
  if (!c.failed) kernels[type].divide(into, length, (float)divisor);
  return NULL;
}

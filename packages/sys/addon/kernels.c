/* Copying and reducing one stretch of bytes into another, with the widest SIMD that this processor has. */
#include "bytes.h"

#include "arithmetic.h"

enum { TYPES = 13, OPERATORS = 7 };

typedef struct {
  folder fold[OPERATORS];
  divider divide;
  folder widen, narrow;
} type_kernels;

#define JOINED(set, name) set##_##name
#define NAMED(set, name) JOINED(set, name)

#define SET baseline
#define TARGET
#include "loops.h"

static const type_kernels *kernels = baseline_kernels;
bool copies_need_alignment;

#ifdef __x86_64__
#include <cpuid.h>

#define SET avx2
#define TARGET __attribute__((target("avx2")))
#include "loops.h"

void choose_kernels(void) {
  unsigned a = 0, b = 0, c = 0, d = 0;
  copies_need_alignment = __get_cpuid(0, &a, &b, &c, &d) && b == signature_AMD_ebx;
  if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return;
  /* The system must also save the wide registers. */
  __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
  if ((a & 6) == 6 && __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_AVX2)) kernels = avx2_kernels;
}
#else
/* NEON is part of every 64-bit Arm processor, so the baseline has it. */
void choose_kernels(void) {}
#endif

folder folder_of(size_t kernel) {
  static const folder copies[WAYS] = {copy_plainly, copy_claiming, copy_streaming};
  size_t op = kernel / 16 - 1, type = kernel % 16;
  return kernel < WAYS ? copies[kernel] : op < OPERATORS && type < TYPES ? kernels[type].fold[op] : NULL;
}

divider divider_of(size_t kernel) { return kernel % 16 < TYPES ? kernels[kernel % 16].divide : NULL; }

folder converter_of(size_t type, bool narrowing) {
  return type >= TYPES ? NULL : narrowing ? kernels[type].narrow : kernels[type].widen;
}

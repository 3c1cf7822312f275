/* One element's arithmetic, free of branches so that loops over it vectorise. It matches JavaScript's bit for bit. */
#pragma once
#include <stdint.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))

/* Math.min and Math.max: a NaN wins, and -0 is below +0. Comparing both ways round and ORing the bits keeps both. */
#define FLOAT_RULES(name, real, bits)                                    \
  INLINE bits name##_bits(real value) {                                  \
    bits word;                                                           \
    memcpy(&word, &value, sizeof word);                                  \
    return word;                                                         \
  }                                                                      \
  INLINE real name##_from(bits word) {                                   \
    real value;                                                          \
    memcpy(&value, &word, sizeof value);                                 \
    return value;                                                        \
  }                                                                      \
  INLINE real name##_min(real a, real b) {                               \
    return name##_from(name##_bits(a < b ? a : b) | name##_bits(b < a ? b : a)); \
  }                                                                      \
  INLINE real name##_max(real a, real b) { return -name##_min(-a, -b); }

FLOAT_RULES(f32, float, uint32_t)
FLOAT_RULES(f64, double, uint64_t)

/* The 16-bit floats are computed as float32 and rounded to nearest, ties to even. */
INLINE float bf16_widen(uint16_t half) { return f32_from((uint32_t)half << 16); }

INLINE uint16_t bf16_narrow(float value) {
  uint32_t word = f32_bits(value);
  return (uint16_t)(value != value ? 0x7fc0 : (word + 0x7fff + (word >> 16 & 1)) >> 16);
}

INLINE float f16_widen(uint16_t half) {
  uint32_t size = half & 0x7fffu;
  uint32_t normal = (size << 13) + (size >= 0x7c00 ? 224u << 23 : 112u << 23);
  uint32_t tiny = f32_bits((float)(int32_t)size * 0x1p-24f);
  return f32_from((size < 0x400 ? tiny : normal) | (uint32_t)(half & 0x8000) << 16);
}

INLINE uint16_t f16_narrow(float value) {
  uint32_t word = f32_bits(value), size = word & 0x7fffffff;
  uint32_t normal = (size - (112u << 23) + 0xfff + (size >> 13 & 1)) >> 13;
  /* Beside 0.5 a float32 counts in steps of 2^-24, as a denormal float16 does, so the addition rounds. */
  uint32_t tiny = f32_bits(f32_from(size) + 0.5f) - f32_bits(0.5f);
  uint32_t half = size > 0x7f800000 ? 0x7e00 : size >= 143u << 23 ? 0x7c00 : size < 113u << 23 ? tiny : normal;
  return (uint16_t)(half | (word >> 16 & 0x8000));
}

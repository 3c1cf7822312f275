/* Every kernel, included once for each instruction set with SET (a name) and TARGET (an attribute) defined. */

#define LOOP(name, element, expression)                                                                   \
  TARGET static void NAMED(SET, name)(uint8_t *restrict into, const uint8_t *restrict from, size_t bytes) { \
    typedef element loose __attribute__((aligned(1), may_alias));                                         \
    loose *left = (loose *)into;                                                                          \
    const loose *right = (const loose *)from;                                                             \
    for (size_t i = 0; i < bytes / sizeof(element); i++) {                                                \
      element a = left[i], b = right[i];                                                                  \
      left[i] = (element)(expression);                                                                    \
    }                                                                                                     \
  }

/* Sums and products wrap, so they are unsigned whatever the type. */
#define INTEGER_LOOPS(n)                             \
  LOOP(sum##n, uint##n##_t, a + b)                   \
  LOOP(prod##n, uint##n##_t, 1u * a * b)             \
  LOOP(min_i##n, int##n##_t, a < b ? a : b)          \
  LOOP(max_i##n, int##n##_t, a > b ? a : b)          \
  LOOP(min_u##n, uint##n##_t, a < b ? a : b)         \
  LOOP(max_u##n, uint##n##_t, a > b ? a : b)

#define FLOAT_LOOPS(name, element, widen, narrow, rules)                  \
  LOOP(sum_##name, element, narrow(widen(a) + widen(b)))                  \
  LOOP(prod_##name, element, narrow(widen(a) * widen(b)))                 \
  LOOP(min_##name, element, narrow(rules##_min(widen(a), widen(b))))      \
  LOOP(max_##name, element, narrow(rules##_max(widen(a), widen(b))))      \
  TARGET static void NAMED(SET, divide_##name)(uint8_t *into, size_t bytes, float divisor) { \
    typedef element loose __attribute__((aligned(1), may_alias));         \
    loose *values = (loose *)into;                                        \
    for (size_t i = 0; i < bytes / sizeof(element); i++) values[i] = narrow(widen(values[i]) / divisor); \
  }

#define CONVERSION(name, target, source, convert)                                                           \
  TARGET static void NAMED(SET, name)(uint8_t *restrict into, const uint8_t *restrict from, size_t bytes) { \
    typedef target written __attribute__((aligned(1), may_alias));                                          \
    typedef source given __attribute__((aligned(1), may_alias));                                            \
    for (size_t i = 0; i < bytes / sizeof(target); i++) ((written *)into)[i] = convert(((const given *)from)[i]); \
  }

CONVERSION(widen_f16, float, uint16_t, f16_widen)
CONVERSION(narrow_f16, uint16_t, float, f16_narrow)
CONVERSION(widen_bf16, float, uint16_t, bf16_widen)
CONVERSION(narrow_bf16, uint16_t, float, bf16_narrow)
INTEGER_LOOPS(8)
INTEGER_LOOPS(16)
INTEGER_LOOPS(32)
INTEGER_LOOPS(64)
LOOP(sum_clamped, uint8_t, a + b > 255 ? 255 : a + b)
LOOP(prod_clamped, uint8_t, a * b > 255 ? 255 : a * b)
LOOP(bits_and, uint8_t, a & b)
LOOP(bits_or, uint8_t, a | b)
LOOP(bits_xor, uint8_t, a ^ b)
FLOAT_LOOPS(f16, uint16_t, f16_widen, f16_narrow, f32)
FLOAT_LOOPS(bf16, uint16_t, bf16_widen, bf16_narrow, f32)
FLOAT_LOOPS(f32, float, , , f32)
FLOAT_LOOPS(f64, double, , , f64)

#define OF(name) NAMED(SET, name)
#define INTEGER_ROW(sum, prod, order) \
  {{OF(sum), OF(prod), OF(min_##order), OF(max_##order), OF(bits_and), OF(bits_or), OF(bits_xor)}, NULL, NULL, NULL}
#define FLOAT_ROW(name, widen, narrow) \
  {{OF(sum_##name), OF(prod_##name), OF(min_##name), OF(max_##name)}, OF(divide_##name), widen, narrow}

/* In the order of the types and operators in src/kernels.ts. */
static const type_kernels OF(kernels)[TYPES] = {
    INTEGER_ROW(sum8, prod8, i8),
    INTEGER_ROW(sum8, prod8, u8),
    INTEGER_ROW(sum_clamped, prod_clamped, u8),
    INTEGER_ROW(sum16, prod16, i16),
    INTEGER_ROW(sum16, prod16, u16),
    INTEGER_ROW(sum32, prod32, i32),
    INTEGER_ROW(sum32, prod32, u32),
    INTEGER_ROW(sum64, prod64, i64),
    INTEGER_ROW(sum64, prod64, u64),
    FLOAT_ROW(f16, OF(widen_f16), OF(narrow_f16)),
    FLOAT_ROW(bf16, OF(widen_bf16), OF(narrow_bf16)),
    FLOAT_ROW(f32, NULL, NULL),
    FLOAT_ROW(f64, NULL, NULL),
};

#undef SET
#undef TARGET

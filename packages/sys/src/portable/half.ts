/** The two 16-bit floats, held as their bits. Narrowing goes through float32 and rounds to nearest, ties to even. */

const single = new Float32Array(1);
const bits = new Uint32Array(single.buffer);

export interface HalfFormat {
  widen(half: number): number;
  narrow(value: number): number;
}

export const bfloat16: HalfFormat = {
  widen(half) {
    bits[0] = half << 16;
    return single[0]!;
  },
  narrow(value) {
    if (Number.isNaN(value)) return 0x7fc0;
    single[0] = value;
    return (bits[0]! + 0x7fff + ((bits[0]! >>> 16) & 1)) >>> 16;
  },
};

export const float16: HalfFormat = {
  widen(half) {
    const size = half & 0x7fff;
    if (size < 0x400) single[0] = size / 2 ** 24;
    else bits[0] = (size << 13) + ((size >= 0x7c00 ? 224 : 112) << 23);
    return half & 0x8000 ? -single[0]! : single[0]!;
  },
  narrow(value) {
    if (Number.isNaN(value)) return 0x7e00;
    single[0] = value;
    const sign = (bits[0]! >>> 16) & 0x8000;
    const size = bits[0]! & 0x7fffffff;
    if (size >= 143 << 23) return sign | 0x7c00;
    if (size >= 113 << 23) return sign | ((size - (112 << 23) + 0xfff + ((size >>> 13) & 1)) >>> 13);
    // Beside 0.5 a float32 counts in steps of 2^-24, as a denormal float16 does, so the addition rounds.
    single[0] = Math.abs(single[0]) + 0.5;
    return sign | (bits[0]! - 0x3f000000);
  },
};

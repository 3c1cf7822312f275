/** Chance without state: a draw depends on a key and an index (a row's place in the file), never on who asks or when. */

const PURPOSES = { bins: 1, validation: 2, rows: 3, features: 4, curve: 5 } as const;

export function mix(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return value ^ (value >>> 16);
}

export function keyFor(purpose: keyof typeof PURPOSES, seed = 0, step = 0): number {
  return mix(mix(mix(PURPOSES[purpose]) + seed) + step);
}

/** Uniform in [0, 1). */
export function draw(key: number, index: number): number {
  return (mix(Math.imul(index, 0x9e3779b1) ^ key) >>> 0) / 2 ** 32;
}

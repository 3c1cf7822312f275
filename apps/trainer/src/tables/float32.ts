/** A float32 as the number that its writer meant: 0.1, not 0.10000000149011612. */

import { POWERS } from "./numbers";

/** Every decimal of six digits has a float32 of its own, and nine digits tell any two float32s apart. */
const DIGITS = { safe: 6, most: 9 };

/** The shortest decimal that gives this float32. It is also what Arrow and pandas write to a CSV file. */
export function shortestDecimal(float: number): number {
  if (float === 0 || !Number.isFinite(float)) return float;
  const wholeDigits = Math.floor(Math.log10(Math.abs(float))) + 1;
  const isUsual = wholeDigits <= DIGITS.safe && DIGITS.most - wholeDigits < POWERS.length;
  for (let digits = isUsual ? DIGITS.safe : 1; digits <= DIGITS.most; digits++) {
    // toPrecision is many times slower than arithmetic, so it serves only the very large and the very small.
    const decimal = isUsual ? roundTo(float, POWERS[digits - wholeDigits]!) : Number(float.toPrecision(digits));
    if (Math.fround(decimal) === float) return decimal;
  }
  return float;
}

/** Rounds to a multiple of `1 / scale`. A half goes to the even digit, as those writers round it. */
function roundTo(value: number, scale: number): number {
  const rounded = Math.round(value * scale);
  return (rounded - value * scale === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded) / scale;
}

/** Property runs: seeded and quick by default. SILVIC_FUZZ=N makes N times as many, from a fresh seed. */

import fc from "fast-check";
import { expect, vi } from "vitest";
import { SilvicError } from "../src/index.js";

const fuzz = Number(process.env.SILVIC_FUZZ || 0);
if (fuzz > 0) vi.setConfig({ testTimeout: 60_000 * fuzz });

export function holds<T>(property: fc.IProperty<T>): void {
  fc.assert(property, fuzz > 0 ? { numRuns: 200 * fuzz } : { numRuns: 200, seed: 1 });
}

/** The value, or undefined for a `SilvicError`. Any other error fails the test. */
export function unlessRefused<T>(decode: () => T): { value: T } | undefined {
  try {
    return { value: decode() };
  } catch (error) {
    expect(error).toBeInstanceOf(SilvicError);
    return undefined;
  }
}

/** Sound records with a few bytes changed, added or cut, which get much further than random bytes; and those too. */
export function damaged(records: fc.Arbitrary<Uint8Array>): fc.Arbitrary<Uint8Array> {
  const edit = fc.tuple(fc.nat(), fc.nat(1), fc.array(fc.nat(255), { maxLength: 1 }));
  const edited = fc.tuple(records, fc.array(edit, { minLength: 1, maxLength: 3 })).map(([record, edits]) => {
    const bytes = [...record];
    for (const [at, cut, added] of edits) bytes.splice(at % (bytes.length + 1), cut, ...added);
    return Uint8Array.from(bytes);
  });
  return fc.oneof({ arbitrary: edited, weight: 5 }, fc.uint8Array({ maxLength: 64, size: "max" }));
}

export const u32 = fc.nat(2 ** 32 - 1);

export const hex = (text: string): Uint8Array => Uint8Array.from(Buffer.from(text.replaceAll(" ", ""), "hex"));

export const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

export const refusal = (code: string, text: string): unknown =>
  expect.objectContaining({ code, message: expect.stringContaining(text) });

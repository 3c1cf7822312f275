/** A cell's bytes as text. A cell is UTF-8 if it can be, else Windows-1252, so no guess about the whole file can go wrong. */

import { isUtf8 } from "node:buffer";
import { windows1252toString } from "@exodus/bytes/single-byte.js";
import { tidy } from "./text";

/** The text of a cell as it stands between its delimiters. */
export function cellText(bytes: Buffer, start: number, end: number): string {
  const cell = bytes.subarray(start, end);
  const raw = (isUtf8(cell) ? cell.toString() : windows1252toString(cell)).trim();
  const quoted = raw.length >= 2 && raw.startsWith('"') && raw.endsWith('"');
  return tidy(quoted ? raw.slice(1, -1).replaceAll('""', '"') : raw);
}

const SLOTS = 2 ** 14;
const LONGEST_CACHED = 32;

/** Remembers short cells by their bytes: a category recurs millions of times, and making a string is slow. */
export class TextCache {
  private readonly keys = new Uint8Array(SLOTS * LONGEST_CACHED);
  private readonly lengths = new Uint8Array(SLOTS);
  private readonly texts = new Array<string>(SLOTS).fill("");

  text(bytes: Buffer, start: number, end: number): string {
    const length = end - start;
    if (length > LONGEST_CACHED) return cellText(bytes, start, end);
    let hash = length;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at]!, 0x9e3779b1);
    const slot = hash >>> 18;
    const { keys } = this;
    const key = slot * LONGEST_CACHED;
    let same = 0;
    while (same < length && keys[key + same] === bytes[start + same]) same++;
    if (same === length && this.lengths[slot] === length) return this.texts[slot]!;
    for (let i = 0; i < length; i++) keys[key + i] = bytes[start + i]!;
    this.lengths[slot] = length;
    return (this.texts[slot] = cellText(bytes, start, end));
  }
}

/**
 * How the launcher and a host tell whether they have the same files. Each path has a *mark*, a short text that is equal
 * only for equal content. Paths are dealt into buckets, so that a change costs one bucket's marks and not the whole list.
 */

import { createHash } from "node:crypto";
import { closeSync, openSync, readFileSync, readSync, renameSync, type Stats, writeFileSync } from "node:fs";
import { quietly } from "../quietly.js";
import type { Pace } from "./pace.js";

export interface Marked {
  mark: string;
  /** For a file: what the file system said of it when it was read. While that holds, it need not be read again. */
  stamp?: string | undefined;
  /** On a host: a rank had written it before the project had it, so it is not removed with the project's files. */
  isRanks?: boolean | undefined;
}

/** By path in the copy, with `/` between names. */
export type Marks = Map<string, Marked>;

export const FOLDER = "folder";

export const linkMark = (target: string): string => `link ${target}`;

export function readMark(mark: string): { target?: string; file?: { size: number; isExecutable: boolean } } {
  if (mark === FOLDER) return {};
  const [kind, size] = mark.split(" ");
  if (kind === "link") return { target: mark.slice(linkMark("").length) };
  return { file: { size: Number(size), isExecutable: kind === "program" } };
}

/** With 10,000 files, the digests of all buckets are about as long as the marks of one. */
const BUCKETS = 256;

/** A second write within one tick of the file system's clock leaves a stamp as it was. Some tick in whole seconds. */
const TICK_MS = { fine: 50, coarse: 2000 } as const;

const PIECE = Buffer.allocUnsafe(2 ** 20);

/** The first `size` bytes of a file, or fewer if it has shrunk. Each piece is good only until the caller next awaits. */
export function* piecesOf(file: string, size: number): Generator<Buffer> {
  const descriptor = openSync(file, "r");
  try {
    for (let left = size, read; left > 0; left -= read) {
      read = readSync(descriptor, PIECE, 0, Math.min(left, PIECE.length), null);
      if (read === 0) return;
      yield PIECE.subarray(0, read);
    }
  } finally {
    closeSync(descriptor);
  }
}

/** It has the change time, which no program can set back. */
export function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats): string {
  // Kept to small whole numbers, which turn into text much faster.
  return `${size} ${mtimeMs & 0x3fffffff} ${(ctimeMs / 1e6) | 0} ${(ctimeMs % 1e6) | 0} ${ino}`;
}

export async function markFile(file: string, stats: Stats, pace: Pace): Promise<Marked> {
  const { size, mode, ctimeMs } = stats;
  const isSettled = Date.now() - ctimeMs > (ctimeMs % 1000 === 0 ? TICK_MS.coarse : TICK_MS.fine);
  const hash = createHash("sha256");
  for (const piece of piecesOf(file, size)) {
    hash.update(piece);
    if (pace.isDue) await pace.pause();
  }
  const mark = `${mode & 0o100 ? "program" : "file"} ${size} ${hash.digest("base64url").slice(0, 22)}`;
  return { mark, stamp: isSettled ? stampOf(stats) : undefined };
}

export function bucketOf(path: string): number {
  let hash = 0;
  for (let at = 0; at < path.length; at++) hash = Math.imul(hash ^ path.charCodeAt(at), 0x01000193);
  return (hash >>> 12) % BUCKETS;
}

export interface Listing {
  marks: Marks;
  /** One for each bucket. */
  digests: string[];
}

export function listingOf(marks: Marks): Listing {
  const buckets = Array.from({ length: BUCKETS }, (): string[] => []);
  for (const [path, { mark }] of marks) buckets[bucketOf(path)]!.push(`${path}\0${mark}\0`);
  const digestOf = (lines: string[]): string =>
    createHash("sha256").update(lines.sort().join("")).digest("base64url").slice(0, 16);
  return { marks, digests: buckets.map(digestOf) };
}

/** Undefined if the file is missing or damaged. */
export function loadListing(file: string): Listing | undefined {
  return quietly(() => {
    const [digests, entries] = JSON.parse(readFileSync(file, "utf8")) as [string[], [string, Marked][]];
    return digests.length === BUCKETS ? { digests, marks: new Map(entries) } : undefined;
  });
}

export function saveListing(file: string, { digests, marks }: Listing): void {
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, JSON.stringify([digests, [...marks]]), { flush: true });
  renameSync(draft, file);
}

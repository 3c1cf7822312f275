/** The memory that the addon gives to JavaScript. It stays where it is, and only the garbage collector frees it. */

import { readFileSync } from "node:fs";
import type { Addon } from "./addon.js";

export const pinnedBuffers = new WeakSet<ArrayBufferLike>();

/** Linux's default, which also serves where the limit cannot be read. */
const USUAL_LIMIT = 65_530;

/** At the system's limit V8 and malloc abort the process, so half of the mappings are left to them. */
const SHARE = 1 / 2;

let most: number | undefined;

/** The buffer that `map` gives, or the error of the system. */
export function mapping(addon: Addon, map: () => ArrayBuffer | number | undefined): ArrayBuffer | number | "ENOMEM" {
  if (addon.countMappings() >= (most ??= SHARE * systemLimit())) return "ENOMEM";
  const buffer = map() ?? "ENOMEM";
  if (typeof buffer === "object") pinnedBuffers.add(buffer);
  return buffer;
}

/** From the heap, so that it takes none of those mappings. */
export function pinnedBuffer(addon: Addon, bytes: number): ArrayBuffer | undefined {
  const buffer = bytes > 0 ? addon.pinMemory(bytes) : undefined;
  if (typeof buffer !== "object") return undefined;
  pinnedBuffers.add(buffer);
  return buffer;
}

function systemLimit(): number {
  try {
    return Number(readFileSync("/proc/sys/vm/max_map_count", "utf8")) || USUAL_LIMIT;
  } catch {
    return USUAL_LIMIT;
  }
}

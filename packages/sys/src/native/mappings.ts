/** The memory that the addon maps for JavaScript. It stays where it is, and only the garbage collector unmaps it. */

import { readFileSync } from "node:fs";
import type { Addon } from "./addon.js";

export const mappedBuffers = new WeakSet<ArrayBufferLike>();

/** Linux's default, which also serves where the limit cannot be read. */
const USUAL_LIMIT = 65_530;

/** At the system's limit V8 and malloc abort the process, so half of the mappings are left to them. */
const SHARE = 1 / 2;

let most: number | undefined;

/** The buffer that `map` gives, or the error of the system. */
export function mapping(addon: Addon, map: () => ArrayBuffer | number | undefined): ArrayBuffer | number | "ENOMEM" {
  if (addon.countMappings() >= (most ??= SHARE * systemLimit())) return "ENOMEM";
  const buffer = map() ?? "ENOMEM";
  if (typeof buffer === "object") mappedBuffers.add(buffer);
  return buffer;
}

function systemLimit(): number {
  try {
    return Number(readFileSync("/proc/sys/vm/max_map_count", "utf8")) || USUAL_LIMIT;
  } catch {
    return USUAL_LIMIT;
  }
}

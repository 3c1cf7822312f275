/** Values to bytes and back, by `v8.serialize`, within limits that any receiver can decode. */

import { isAnyArrayBuffer, isMap, isNativeError, isSet } from "node:util/types";
import { deserialize, serialize } from "node:v8";
import { JS_RUNTIME } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { explain } from "@silvic/wire/internal";
import { type Place, refuse } from "./arguments.js";

/** V8 decodes by recursion, and the usual stack ends at about 1,900 levels. It encodes more than that. */
const DEEPEST = 1500;

const LARGEST_BYTES = 2 ** 31;

/** Bun has a format of its own, and an older Node lacks the newer kinds of array. */
const OTHER_RUNTIME =
  "it may come from another runtime, or hold a kind of array that this one lacks, such as a Float16Array; " +
  "run the same Node on every rank, or send the array as a Uint16Array";

/** Throws before anything is sent, so the group goes on. */
export function bytesOf(place: Place, value: unknown): Buffer {
  const { rank } = place;
  const tooLarge = (what: string): SilvicError =>
    new SilvicError("too-large", `rank ${rank}'s value is ${what}`, { rank, peers: [rank] });
  const pastSize = "past the limit of 2 GiB for an object; send bulk data as typed arrays";
  let extent, bytes;
  try {
    extent = extentOf(value);
    if (!extent.tooDeep && extent.leastBytes <= LARGEST_BYTES) bytes = serialize(value);
  } catch (error) {
    return refuse(place, `the value cannot be serialized: ${explain(error)}`);
  }
  if (extent.tooDeep) throw tooLarge(`nested more than ${DEEPEST} deep, which is the limit for an object`);
  if (!bytes || bytes.length > LARGEST_BYTES) throw tooLarge(pastSize);
  return bytes;
}

/** What it throws ends the group. */
export function valueOf({ rank }: Place, bytes: ArrayBufferView, sender: number): unknown {
  try {
    return deserialize(bytes as Buffer);
  } catch (cause) {
    const why = cause instanceof RangeError ? explain(cause) : `${OTHER_RUNTIME} (${explain(cause)})`;
    const text = `the value from rank ${sender} cannot be decoded by rank ${rank}, which runs on ${JS_RUNTIME.title}: ${why}`;
    throw new SilvicError(cause instanceof RangeError ? "too-large" : "protocol", text, {
      rank,
      peers: [sender],
      cause,
    });
  }
}

/** Walks the value in the serializer's order, so that an object that is met twice counts where it would be written. */
function extentOf(value: unknown): { tooDeep: boolean; leastBytes: number } {
  const seen = new Set<object>();
  const path = [{ items: [value], at: 0 }];
  let leastBytes = 0;
  for (let level; (level = path.at(-1)) && leastBytes <= LARGEST_BYTES;) {
    if (level.at === level.items.length) {
      path.pop();
      continue;
    }
    const item = level.items[level.at++];
    if (typeof item === "string") leastBytes += item.length;
    if (typeof item !== "object" || item === null || seen.has(item)) continue;
    seen.add(item);
    if (ArrayBuffer.isView(item) || isAnyArrayBuffer(item)) leastBytes += item.byteLength;
    else if (path.length > DEEPEST) return { tooDeep: true, leastBytes };
    else path.push({ items: partsOf(item), at: 0 });
  }
  return { tooDeep: false, leastBytes };
}

function partsOf(item: object): unknown[] {
  if (isMap(item)) return [...item].flat();
  if (isSet(item)) return [...item];
  return isNativeError(item) ? [item.cause] : Object.values(item);
}

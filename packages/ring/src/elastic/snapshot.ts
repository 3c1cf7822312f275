/** A copy of a program's state. Views of one buffer stay views of one buffer, and each byte that they cover is copied once. */

import { SilvicError } from "@silvic/wire";
import { explain } from "@silvic/wire/internal";
import { type Outline, outlineOf, readOutline } from "./outline.js";

interface Range {
  start: number;
  end: number;
}

interface BufferLayout {
  size: number;
  /** The ranges that are copied, in order and apart. The rest of the buffer is zero. */
  ranges: Range[];
  /** For a buffer that the state holds itself: its number in the outline, and its limit if it is resizable. */
  held: { id: number; maxByteLength: number | undefined } | undefined;
}

/** All of a snapshot but the contents of its buffers. */
export interface SnapshotLayout {
  outline: Uint8Array;
  buffers: BufferLayout[];
  views: { kind: string; buffer: number; offset: number; length: number }[];
}

export interface Snapshot {
  layout: SnapshotLayout;
  /** The bytes of every range of every buffer, in order. */
  contents: Uint8Array[];
  /** The program's own buffers that the state held, as it will probably hold them at the next commit. */
  held: ArrayBuffer[];
}

/** The snapshot takes over the memory of `spare`. */
export function snapshotOf(state: unknown, spare?: Snapshot): Snapshot {
  try {
    return copy(outlineOf(state, spare?.held ?? []), spare?.contents ?? []);
  } catch (cause) {
    throw new SilvicError("config", `the state cannot be serialized: ${explain(cause)}`, { cause });
  }
}

/** A snapshot whose contents have yet to be filled in. */
export function blankSnapshot(layout: SnapshotLayout): Snapshot {
  const contents = layout.buffers.flatMap(({ ranges }) => ranges.map(({ start, end }) => new Uint8Array(end - start)));
  return { layout, contents, held: [] };
}

export function isSame(one: Snapshot, other: Snapshot): boolean {
  const [these, those] = [one, other].map(({ layout, contents }) => [layout.outline, ...contents]);
  return these!.length === those!.length && these!.every((bytes, at) => Buffer.compare(bytes, those![at]!) === 0);
}

/** A fresh copy each time. */
export function stateOf({ layout, contents }: Snapshot): unknown {
  const byId = new Map<number, ArrayBuffer>();
  let next = 0;
  const buffers = layout.buffers.map(({ size, ranges, held }) => {
    const buffer = Reflect.construct(ArrayBuffer, [size, { maxByteLength: held?.maxByteLength }]) as ArrayBuffer;
    for (const { start, end } of ranges) new Uint8Array(buffer, start, end - start).set(contents[next++]!);
    if (held) byId.set(held.id, buffer);
    return buffer;
  });
  const views = layout.views.map(({ kind, buffer, offset, length }) =>
    kind === "Buffer"
      ? Buffer.from(buffers[buffer]!, offset, length)
      : new (globalThis as unknown as Record<string, typeof DataView>)[kind]!(buffers[buffer]!, offset, length),
  );
  return readOutline(layout.outline, views, byId);
}

function copy({ bytes: outline, views, held }: Outline, spare: Uint8Array[]): Snapshot {
  const viewsOf = new Map<ArrayBufferLike, number[]>([...held.keys()].map((buffer) => [buffer, []]));
  for (const [at, { buffer }] of views.entries()) if (!viewsOf.get(buffer)?.push(at)) viewsOf.set(buffer, [at]);

  const layout: SnapshotLayout = {
    outline,
    buffers: [],
    views: new Array<SnapshotLayout["views"][number]>(views.length),
  };
  const contents: Uint8Array[] = [];
  for (const [buffer, indices] of viewsOf) {
    const id = held.get(buffer);
    const own = indices.map((at) => views[at]!);
    const covered = id === undefined ? coveredBy(own) : [{ start: 0, end: buffer.byteLength }];
    // The copy begins at a multiple of the widest element, so that every view stays aligned.
    const widest = own.reduce((most, view) => Math.max(most, elementBytes(view)), 1);
    const base = covered[0]!.start - (covered[0]!.start % widest);
    for (const at of indices) layout.views[at] = viewLayout(views[at]!, layout.buffers.length, base);
    layout.buffers.push({
      size: covered.at(-1)!.end - base,
      ranges: covered.map(({ start, end }) => ({ start: start - base, end: end - base })),
      held: id === undefined ? undefined : { id, maxByteLength: limitOf(buffer) },
    });
    for (const { start, end } of covered) {
      const kept = spare[contents.length];
      const bytes = kept?.length === end - start ? kept : new Uint8Array(end - start);
      bytes.set(new Uint8Array(buffer, start, end - start));
      contents.push(bytes);
    }
  }
  return { layout, contents, held: [...held.keys()] as ArrayBuffer[] };
}

/** Ranges that overlap or touch are merged. */
function coveredBy(views: ArrayBufferView[]): Range[] {
  const ranges: Range[] = [];
  for (const { byteOffset: start, byteLength } of [...views].sort((a, b) => a.byteOffset - b.byteOffset)) {
    const last = ranges.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, start + byteLength);
    else ranges.push({ start, end: start + byteLength });
  }
  return ranges;
}

function viewLayout(view: ArrayBufferView, buffer: number, base: number): SnapshotLayout["views"][number] {
  const kind = Buffer.isBuffer(view) ? "Buffer" : (view as Uint8Array)[Symbol.toStringTag];
  return { kind, buffer, offset: view.byteOffset - base, length: view.byteLength / elementBytes(view) };
}

function elementBytes(view: ArrayBufferView): number {
  return (view as Partial<Uint8Array>).BYTES_PER_ELEMENT ?? 1;
}

function limitOf(buffer: ArrayBufferLike): number | undefined {
  const { resizable, maxByteLength } = buffer as { resizable?: boolean; maxByteLength?: number };
  return resizable ? maxByteLength : undefined;
}

/** Making a schedule flat, so that the runner or the executor can walk it. */

import { COPY, ELEMENT_BYTES, ELEMENT_TYPES, type ElementType, kernelFor, type KernelOperator } from "../kernels.js";
import { HEAD, KIND, ROW } from "./layout.js";
import { BUFFERS, type Schedule, type Span, WHOLE } from "./schedule.js";

export interface FlatPlan {
  /** Laid out as `layout.ts` says. */
  readonly table: Float64Array;
  /** The header of its frames at a stretch of 0, but for the call's number and the length. */
  readonly header: Int32Array;
  /** What each unit of stretch adds to the count in the header. */
  readonly countStep: number;
  /** Whether its links have been asked for, or for the runner, filled in. */
  linked: boolean;
}

/** What a plan needs to know besides its schedule. */
export interface PlanLayout {
  header: Int32Array;
  /** Of the elements that the schedule counts. */
  type: ElementType;
  /** What folds, what `divide` divides by, and the 16-bit float in WIRE. */
  op?: KernelOperator | undefined;
  divisor?: number | undefined;
  half?: ElementType | undefined;
  /** The ranks' memory follows this many elements of OUT, each rank's being so many long. */
  peers?: { after: number; each: number } | undefined;
}

const { OUT, SCRATCH, WIRE, PEERS } = BUFFERS;
const HALF_BYTES = 2;

/**
 * With `longer`, a schedule that differs only in its sizes, the two are those at a stretch of one and of two, and the
 * plan serves every stretch.
 */
export function flatten(
  schedule: Schedule,
  layout: PlanLayout,
  longer?: { schedule: Schedule; countStep: number },
): FlatPlan {
  const table = tableOf(schedule, layout);
  if (longer) stretch(table, tableOf(longer.schedule, layout));
  return { table, header: layout.header, countStep: longer?.countStep ?? 0, linked: false };
}

function tableOf({ sends, steps, scratch, wire }: Schedule, layout: PlanLayout): Float64Array {
  const { header, type, op, divisor = 1, half = "float16", peers } = layout;
  // A stage that only prepares a reduction may count elements that the call's operator does not take.
  const folds = op !== undefined && steps.some(({ kind, reduce }) => reduce || kind === "divide");
  const size = ELEMENT_BYTES[type];
  const table = new Float64Array(HEAD.length + (sends.length + steps.length) * ROW.length);
  table[HEAD.sends] = sends.length;
  table[HEAD.steps] = steps.length;
  table[HEAD.kernel] = folds ? kernelFor(op, type) : COPY;
  table[HEAD.elementBytes] = size;
  table[HEAD.divisor] = divisor;
  table[HEAD.headerBytes] = header.byteLength;
  table[HEAD.scratch] = scratch * size + wire * HALF_BYTES;
  table[HEAD.halfType] = ELEMENT_TYPES.indexOf(half);

  function place(cell: number, { buffer, start, length }: Span): void {
    if (length === WHOLE) return void (table[cell] = buffer);
    const inPeers = buffer >= PEERS;
    table[cell] = inPeers ? OUT : buffer === WIRE ? SCRATCH : buffer;
    if (buffer === WIRE) table[cell + 1] = scratch * size + start * HALF_BYTES;
    else table[cell + 1] = size * (inPeers ? peers!.after + (buffer - PEERS) * peers!.each + start : start);
  }

  let row: number = HEAD.length;
  function add(kind: number, peer: number, after: number, folds: boolean, target: Span, source = target): void {
    table[row + ROW.kind] = kind;
    table[row + ROW.peer] = peer;
    table[row + ROW.link] = -1;
    table[row + ROW.after] = after;
    table[row + ROW.folds] = Number(folds);
    table[row + ROW.size] =
      target.length === WHOLE ? WHOLE : target.length * (target.buffer === WIRE ? HALF_BYTES : size);
    place(row + ROW.target, target);
    place(row + ROW.source, source);
    row += ROW.length;
  }
  for (const { peer, after, from } of sends) add(KIND.send, peer, after, false, from);
  for (const { kind, peer, after, reduce, into, from } of steps) add(KIND[kind], peer, after, reduce, into, from);
  return table;
}

/** Parts each size of `one` into what is fixed and what each unit of stretch adds. */
function stretch(one: Float64Array, two: Float64Array): void {
  function fit(at: number): void {
    one[at + 1] = two[at]! - one[at]!;
    one[at]! -= one[at + 1]!;
  }
  fit(HEAD.scratch);
  for (let row: number = HEAD.length; row < one.length; row += ROW.length) {
    fit(row + ROW.size);
    fit(row + ROW.target + 1);
    fit(row + ROW.source + 1);
  }
}

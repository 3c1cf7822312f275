/** A schedule made flat, with all else that is needed to run it. */

import { COPY, ELEMENT_BYTES, type ElementType, HEAD, kernelFor, KIND, type Region, ROW } from "@silvic/sys/internal";
import { encodeHeader, HEADER_BYTES, type Signature } from "../protocol/frame.js";
import type { Schedule, Span } from "../schedules/schedule.js";

export interface Plan {
  /** Laid out as `plan.ts` in `@silvic/sys` says. */
  readonly table: Float64Array;
  /** At a stretch of 0. */
  readonly signature: Signature;
  /** The header of its frames at a stretch of 0, but for their sequence and length. */
  readonly header: Int32Array;
  /** A call's stretch is how many of these fit in its length: Infinity for a plan that serves one length. */
  readonly unit: number;
  /** What each unit of stretch adds to the signature's count. */
  readonly countStep: number;
  /** Whether its links have been asked for, or for the runner, filled in. */
  linked: boolean;
}

/** A plan and the arrays to run it on. Most calls have one stage; those that first swap lengths have two. */
export interface Stage {
  readonly plan: Plan;
  readonly stretch: number;
  readonly data: Region;
  readonly out: Region;
}

export const NO_ARRAY = new Uint8Array(0);

/** `type` is that of the elements that the schedule counts, which in a stage of lengths is not the call's. */
export function planOf(schedule: Schedule, signature: Signature, type: ElementType, world: number): Plan {
  const { sends, steps, scratch } = schedule;
  const { op } = signature;
  const size = ELEMENT_BYTES[type];
  const table = new Float64Array(HEAD.length + (sends.length + steps.length) * ROW.length);
  table[HEAD.sends] = sends.length;
  table[HEAD.steps] = steps.length;
  table[HEAD.kernel] = op === undefined ? COPY : kernelFor(op === "avg" ? "sum" : op, type);
  table[HEAD.elementBytes] = size;
  table[HEAD.divisor] = world;
  table[HEAD.headerBytes] = HEADER_BYTES;
  table[HEAD.scratch] = scratch * size;

  let row: number = HEAD.length;
  function add(kind: number, peer: number, after: number, folds: boolean, target: Span, source = target): void {
    table[row + ROW.kind] = kind;
    table[row + ROW.peer] = peer;
    table[row + ROW.link] = -1;
    table[row + ROW.after] = after;
    table[row + ROW.folds] = Number(folds);
    table[row + ROW.size] = target.length * size;
    table[row + ROW.target] = target.buffer;
    table[row + ROW.target + 1] = target.start * size;
    table[row + ROW.source] = source.buffer;
    table[row + ROW.source + 1] = source.start * size;
    row += ROW.length;
  }
  for (const { peer, after, from } of sends) add(KIND.send, peer, after, false, from);
  for (const { kind, peer, after, reduce, into, from } of steps) add(KIND[kind], peer, after, reduce, into, from);
  return { table, signature, header: encodeHeader(signature), unit: Infinity, countStep: 0, linked: false };
}

/** From the plans of a call at a stretch of one and of two, which differ only in sizes, the plan for every stretch. */
export function stretchedPlan(one: Plan, two: Plan, unit: number): Plan {
  const { table } = one;
  function fit(at: number): void {
    table[at + 1] = two.table[at]! - table[at]!;
    table[at]! -= table[at + 1]!;
  }
  fit(HEAD.scratch);
  for (let row: number = HEAD.length; row < table.length; row += ROW.length) {
    fit(row + ROW.size);
    fit(row + ROW.target + 1);
    fit(row + ROW.source + 1);
  }
  const countStep = (two.signature.count ?? 0) - (one.signature.count ?? 0);
  const signature = signatureOf({ ...one, countStep }, -1);
  return { table, signature, header: encodeHeader(signature), unit, countStep, linked: false };
}

export function signatureOf({ signature, countStep }: Plan, stretch: number): Signature {
  return countStep === 0 ? signature : { ...signature, count: signature.count! + stretch * countStep };
}

/** `length` matters only to a plan that serves many. */
export function stageOf(plan: Plan, data: Region = NO_ARRAY, out: Region = NO_ARRAY, length = 0): Stage {
  return { plan, stretch: Math.floor(length / plan.unit), data, out };
}

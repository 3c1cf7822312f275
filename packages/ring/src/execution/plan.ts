/** A schedule made flat, with all else that is needed to run it. */

import {
  COPY,
  ELEMENT_BYTES,
  ELEMENT_TYPES,
  type ElementType,
  HEAD,
  kernelFor,
  KIND,
  PLAN_VERSION,
  type Region,
  ROW,
} from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { encodeHeader, HEADER_BYTES, type Operator, type Signature } from "../protocol/frame.js";
import { OUT, PEERS, type Schedule, SCRATCH, type Span, WIRE } from "../schedules/schedule.js";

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
  /** For a stretched plan, the shortest and the longest length that it serves. */
  lengths?: readonly [number, number];
}

/** What a plan needs to know besides its schedule and its signature. */
export interface Layout {
  /** That of the elements that the schedule counts, which in a stage of lengths is not the call's. */
  type: ElementType;
  world: number;
  /** In place of the signature's operator. */
  fold?: Operator | undefined;
  /** The ranks' memory follows this many elements of OUT, each rank's being so many long. */
  peers?: { after: number; each: number } | undefined;
}

/** The layout of `@silvic/sys` that `planOf` writes. */
const WRITES_VERSION: number = 1;

export function checkPlanVersion(): void {
  if (PLAN_VERSION === WRITES_VERSION) return;
  const text = `@silvic/ring writes flat plans of version ${WRITES_VERSION}, and @silvic/sys reads version ${PLAN_VERSION}`;
  throw new SilvicError("config", `${text}; install the @silvic/sys that this @silvic/ring asks for`);
}

/** A plan and the arrays to run it on. Most calls have one stage; those that first swap lengths have two. */
export interface Stage {
  readonly plan: Plan;
  readonly stretch: number;
  readonly data: Region;
  readonly out: Region;
}

export const NO_ARRAY = new Uint8Array(0);

const HALF_BYTES = 2;

export function planOf(schedule: Schedule, signature: Signature, { type, world, fold, peers }: Layout): Plan {
  const { sends, steps, scratch, wire } = schedule;
  // A stage that only prepares a reduction may count elements that the call's operator does not take.
  const op = steps.some(({ kind, reduce }) => reduce || kind === "divide") ? (fold ?? signature.op) : undefined;
  const size = ELEMENT_BYTES[type];
  const table = new Float64Array(HEAD.length + (sends.length + steps.length) * ROW.length);
  table[HEAD.sends] = sends.length;
  table[HEAD.steps] = steps.length;
  table[HEAD.kernel] = op === undefined ? COPY : kernelFor(op === "avg" ? "sum" : op, type);
  table[HEAD.elementBytes] = size;
  table[HEAD.divisor] = world;
  table[HEAD.headerBytes] = HEADER_BYTES;
  table[HEAD.scratch] = scratch * size + wire * HALF_BYTES;
  table[HEAD.halfType] = ELEMENT_TYPES.indexOf(signature.compress ?? "float16");

  function place(cell: number, { buffer, start }: Span): void {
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
    table[row + ROW.size] = target.length * (target.buffer === WIRE ? HALF_BYTES : size);
    place(row + ROW.target, target);
    place(row + ROW.source, source);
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

/** The same stage, with a label in its frames. */
export function labelled(stage: Stage, label: string | undefined): Stage {
  if (label === undefined) return stage;
  const signature = { ...stage.plan.signature, label };
  return { ...stage, plan: { ...stage.plan, signature, header: encodeHeader(signature) } };
}

/** `length` matters only to a plan that serves many. */
export function stageOf(plan: Plan, data: Region = NO_ARRAY, out: Region = NO_ARRAY, length = 0): Stage {
  return { plan, stretch: Math.floor(length / plan.unit), data, out };
}

/** What goes before a message's elements: its tag, type and length. A short message is inside it. */

import { ELEMENT_BYTES, ELEMENT_TYPES, type ElementType, type Schedule } from "@silvic/sys/internal";
import { type Plan, planOf } from "../execution/plan.js";
import { DATA, OUT, Planner, span } from "../schedules/schedule.js";

/** A serialized value counts in bytes. */
export type MessageType = ElementType | "object";

export interface Envelope {
  tag: number;
  type: MessageType | undefined;
  length: number;
  bytes: number;
}

/** Two numbers, and then room for a few elements, which so need no frame of their own. */
export const [INLINE_AT, ENVELOPE_BYTES] = [16, 128];
export const INLINE_BYTES = ENVELOPE_BYTES - INLINE_AT;

const TYPES: readonly MessageType[] = [...ELEMENT_TYPES, "object"];
const TYPE_ROOM = 16;

export function emptyEnvelope(): Float64Array {
  return new Float64Array(new ArrayBuffer(ENVELOPE_BYTES));
}

export function writeEnvelope(numbers: Float64Array, tag: number, type: MessageType, length: number): void {
  numbers[0] = tag;
  numbers[1] = length * TYPE_ROOM + TYPES.indexOf(type);
}

export function readEnvelope(numbers: Float64Array): Envelope {
  const length = Math.floor(numbers[1]! / TYPE_ROOM);
  const type = TYPES[numbers[1]! - length * TYPE_ROOM];
  return {
    tag: numbers[0]!,
    type,
    length,
    bytes: type === undefined || type === "object" ? length : length * ELEMENT_BYTES[type],
  };
}

/** A plan that moves the envelope, in OUT, the elements, in DATA, or both. Its stretch is the elements' bytes. */
export function messagePlan(how: "send" | "receive", peer: number, parts: readonly ("envelope" | "elements")[]): Plan {
  function scheduleOf(bytes: number): Schedule {
    const planner = new Planner();
    for (const part of parts)
      planner[how](peer, part === "envelope" ? span(OUT, 0, ENVELOPE_BYTES) : span(DATA, 0, bytes));
    return planner.schedule;
  }
  const longer = { schedule: scheduleOf(2), countStep: 0 };
  return planOf(how, { collective: "message" }, { type: "uint8" }, scheduleOf(1), longer);
}

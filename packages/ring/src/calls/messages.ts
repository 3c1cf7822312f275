/** Point-to-point messages: an envelope with the type and length, which the receiver cannot know, and then the data. */

import { SilvicError } from "@silvic/wire";
import { ELEMENT_TYPES, type ElementType, type Signature } from "@silvic/wire/internal";
import { Call, type Stages } from "../execution/call.js";
import { type Plan, planOf } from "../execution/plan.js";
import { DATA, Planner, span } from "../schedules/schedule.js";
import type { TypedArray } from "../types.js";
import { limitsOf, type Options, rankIn } from "./arguments.js";
import { typeOf, viewOf } from "./elements.js";
import { type Planning, stageOf } from "./planning.js";

const SIGNATURE: Signature = { collective: "message" };

function transfer({ plans }: Planning, how: "send" | "receive", peer: number, type: ElementType, length: number): Plan {
  const key = [how, peer, type, length].join();
  const cached = plans.get(key);
  if (cached) return cached;
  const planner = new Planner();
  planner[how](peer, span(DATA, 0, length));
  return plans.add(key, planOf(planner.schedule, SIGNATURE, type));
}

export function send(group: Planning, array: TypedArray, options: Options): { call: Call; peer: number } {
  const limits = limitsOf(group, options, ["to", "dtype"]);
  const [type, peer] = [typeOf(group, "array", array, options), rankIn(group, "to", options.to)];
  const { length } = array;
  function* stages(): Stages<void> {
    yield stageOf(transfer(group, "send", peer, "float64", 2), Float64Array.of(ELEMENT_TYPES.indexOf(type), length));
    if (length > 0) yield stageOf(transfer(group, "send", peer, type, length), viewOf(array));
  }
  const call = Call.staged(stages(), array, limits);
  call.label = `send(${type} × ${length}, to ${peer})`;
  return { call, peer };
}

export function recv(group: Planning, array: TypedArray, options: Options): { call: Call; peer: number } {
  const limits = limitsOf(group, options, ["from", "dtype"]);
  const [type, peer] = [typeOf(group, "array", array, options), rankIn(group, "from", options.from)];
  const { rank } = group;
  const room = array.length;
  const label = `recv(${type} × ${room}, from ${peer})`;
  function* stages(): Stages<{ from: number; length: number }> {
    const envelope = new Float64Array(2);
    yield stageOf(transfer(group, "receive", peer, "float64", 2), envelope);
    const [sentType, length] = [ELEMENT_TYPES[envelope[0]!], envelope[1]!];
    if (sentType !== type || !(length <= room)) {
      const text = `a message does not fit: rank ${rank} called ${label}, rank ${peer} called send(${sentType} × ${length}, to ${rank})`;
      throw new SilvicError("mismatch", text, { rank, peers: [rank, peer] });
    }
    if (length > 0) yield stageOf(transfer(group, "receive", peer, type, length), viewOf(array));
    return { from: peer, length };
  }
  const call = Call.staged(stages(), array, limits);
  call.label = label;
  return { call, peer };
}

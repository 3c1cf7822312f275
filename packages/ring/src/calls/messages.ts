/** Point-to-point messages: an envelope with the type and length, which the receiver cannot know, and then the data. */

import { ELEMENT_TYPES, type ElementType, type View } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { Call, type Stages } from "../execution/call.js";
import { type Plan, planOf, type Stage, stageOf, stretchedPlan } from "../execution/plan.js";
import type { Signature } from "../protocol/frame.js";
import { DATA, Planner, span } from "../schedules/schedule.js";
import type { TypedArray } from "../types.js";
import { limitsOf, type Options, rankIn } from "./arguments.js";
import { typeOf, viewOf } from "./elements.js";
import type { Planning } from "./planning.js";

const SIGNATURE: Signature = { collective: "message" };

/** One plan serves every length. */
function transfer(
  group: Planning,
  how: "send" | "receive",
  peer: number,
  type: ElementType,
  data: View,
  length: number,
): Stage {
  const { plans, world } = group;
  const key = `${how} ${peer} ${type}`;
  const planFor = (length: number): Plan => {
    const planner = new Planner();
    planner[how](peer, span(DATA, 0, length));
    return planOf(planner.schedule, SIGNATURE, type, world);
  };
  const plan = plans.byName.get(key) ?? plans.keep(plans.byName, key, stretchedPlan(planFor(1), planFor(2), 1));
  return stageOf(plan, data, undefined, length);
}

export function send(group: Planning, array: TypedArray, options: Options): { call: Call; peer: number } {
  const limits = limitsOf(group, options, ["to", "dtype"]);
  const [type, peer] = [typeOf(group, "array", array, options), rankIn(group, "to", options.to)];
  const { length } = array;
  function* stages(): Stages<void> {
    yield transfer(group, "send", peer, "float64", Float64Array.of(ELEMENT_TYPES.indexOf(type), length), 2);
    if (length > 0) yield transfer(group, "send", peer, type, viewOf(array), length);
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
    yield transfer(group, "receive", peer, "float64", envelope, 2);
    const [sentType, length] = [ELEMENT_TYPES[envelope[0]!], envelope[1]!];
    if (sentType !== type || !(length <= room)) {
      const text = `a message does not fit: rank ${rank} called ${label}, rank ${peer} called send(${sentType} × ${length}, to ${rank})`;
      throw new SilvicError("mismatch", text, { rank, peers: [rank, peer] });
    }
    if (length > 0) yield transfer(group, "receive", peer, type, viewOf(array), length);
    return { from: peer, length };
  }
  const call = Call.staged(stages(), array, limits);
  call.label = label;
  return { call, peer };
}

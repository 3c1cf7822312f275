/** Random calls of every kind, each with the result that the oracle gives every rank. */

import type { Group } from "@silvic/ring";
import { ELEMENTS } from "./oracle.js";
import { Random } from "./random.js";
import { BLOCKS } from "./script/blocks.js";
import { Draw } from "./script/draw.js";
import { Habits, type Setting } from "./script/habits.js";
import { MESSAGES } from "./script/messages.js";
import { MOVES } from "./script/moves.js";
import { REDUCTIONS } from "./script/reductions.js";
import { SEQUENCES } from "./script/sequences.js";

export interface Action {
  name: string;
  /** Of an array that all ranks have. */
  bytes: number;
  /** Whether it makes collectives after it has returned, so that a rank must await it before it makes any other. */
  lasts: boolean;
  /** Makes the call at once, and resolves to whether its result is the right one. */
  run(group: Group, setting?: Setting): Promise<boolean>;
}

const SINGLE = { ...REDUCTIONS, ...MOVES, ...BLOCKS, ...MESSAGES };

export const CALL_NAMES = Object.keys(SINGLE);
export const SEQUENCE_NAMES = Object.keys(SEQUENCES);

/** No array has much more than `largest` bytes. */
export function randomAction(
  random: Random,
  world: number,
  largest: number,
  name = random.pick(CALL_NAMES),
  element = random.pick(ELEMENTS),
): Action {
  const draw = new Draw(random, world, element, largest);
  const [run, seed] = [(SINGLE[name] ?? SEQUENCES[name])!(draw), random.below(2 ** 30)];
  return {
    name: `${name}(${element.name} × ${draw.length})`,
    bytes: draw.length * new element.Array(0).BYTES_PER_ELEMENT,
    lasts: name === "loop" || name === "numbers",
    run: (group, setting = {}) => run(group, new Habits(new Random(seed + group.rank), setting)),
  };
}

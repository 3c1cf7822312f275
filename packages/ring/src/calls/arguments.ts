/** Checking a call's arguments. A bad one is a `config` error before anything is sent, and the group stays usable. */

import type { Limits } from "@silvic/sys";
import type { ElementType } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { checkLimits, checkOptions, nameValue } from "@silvic/wire/internal";
import type { CallLimits } from "../execution/call.js";
import { type Operator, OPERATORS, type Signature } from "../protocol/frame.js";
import type { TypedArray } from "../types.js";

export interface Place {
  readonly rank: number;
  readonly world: number;
}

/** Every option of every call, unchecked. */
export type Options = Limits & Partial<Record<OptionName, unknown>>;

type OptionName =
  | ("dtype" | "op" | "ordered" | "reorder" | "compress" | "exclusive" | "root" | "counts" | "out")
  | ("label" | "background" | "to" | "from" | "tag" | "color" | "order");

/** What every collective takes besides its limits, and what those on arrays do. */
export const ANY_COLLECTIVE = ["label"] as const;
export const ON_ARRAYS = ["dtype", "label", "background"] as const;

const LONGEST_LABEL = 200;

export const NO_OPTIONS: Options = Object.freeze({});

export function refuse({ rank }: Place, text: string): never {
  throw new SilvicError("config", text, { rank });
}

/** A misspelt option would otherwise give a wrong result in silence. Returns the call's limits, if it has any. */
export function limitsOf(place: Place, options: Options, allowed: readonly (keyof Options)[]): CallLimits | undefined {
  if (options === NO_OPTIONS) return undefined;
  for (const name in checkOptions(options, place.rank))
    if (!allowed.includes(name as keyof Options)) checkIsLimit(place, name, allowed);
  const { timeout, signal, label, background } = options;
  if (timeout === undefined && signal === undefined && label === undefined && background === undefined)
    return undefined;
  return checkedLimits(place, options);
}

function checkIsLimit(place: Place, name: string, allowed: readonly string[]): void {
  if (name !== "timeout" && name !== "signal")
    refuse(place, `this call has no option "${name}"; it takes ${[...allowed, "timeout", "signal"].join(", ")}`);
}

function checkedLimits(place: Place, options: Options): CallLimits {
  const { timeout, signal, label } = options;
  if (label !== undefined && (typeof label !== "string" || label.length > LONGEST_LABEL))
    refuse(place, `label must be a string of at most ${LONGEST_LABEL} characters, not ${nameValue(label)}`);
  return checkLimits({ timeout, signal, label, background: switchOf(place, options, "background") }, place.rank);
}

export function rankIn(place: Place, name: string, value: unknown, otherwise = ""): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= 0 && value < place.world) return value;
  return refuse(place, `${name} must be a rank from 0 to ${place.world - 1}${otherwise}, not ${nameValue(value)}`);
}

export function rootOf(place: Place, { root = 0 }: Options): number {
  return rankIn(place, "root", root);
}

export function operatorOf(place: Place, { op = "sum" }: Options, type: ElementType): Operator {
  if (op === "sum") return op;
  if (!OPERATORS.includes(op as Operator))
    refuse(place, `op must be one of ${OPERATORS.join(", ")}, not ${nameValue(op)}`);
  const float = type.includes("float");
  if (op === "avg" && !float) refuse(place, `avg takes floats, not ${type}`);
  if ((op === "and" || op === "or" || op === "xor") && float) refuse(place, `${op} takes integers, not ${type}`);
  return op as Operator;
}

export function switchOf(
  place: Place,
  options: Options,
  name: "ordered" | "reorder" | "exclusive" | "background",
): boolean {
  const { [name]: value = false } = options;
  return typeof value === "boolean" ? value : refuse(place, `${name} must be true or false, not ${nameValue(value)}`);
}

/** How a reduction may fold, and how its elements travel. `types` are those of its arrays. */
export function foldingOf(
  place: Place,
  options: Options,
  types: readonly ElementType[],
): Pick<Signature, "ordered" | "reorder" | "compress"> {
  const [ordered, reorder, { compress }] = [
    switchOf(place, options, "ordered"),
    switchOf(place, options, "reorder"),
    options,
  ];
  if (ordered && reorder) refuse(place, "ordered and reorder contradict each other; give one of them");
  if (compress === undefined) return { ordered, reorder };
  if (compress !== "float16" && compress !== "bfloat16")
    refuse(place, `compress must be float16 or bfloat16, not ${nameValue(compress)}`);
  if (!types.includes("float32")) refuse(place, `compress takes float32 arrays, not ${types.join(" and ")}`);
  return { ordered, reorder, compress };
}

/** A copy, or undefined if none are given. */
export function countsOf(place: Place, { counts }: Options): number[] | undefined {
  if (counts === undefined) return undefined;
  const list = Array.isArray(counts) || ArrayBuffer.isView(counts) ? (counts as ArrayLike<number>) : undefined;
  if (list?.length !== place.world) refuse(place, `counts must be a list of ${place.world} numbers, one for each rank`);
  return Array.from(list, (count, rank) => {
    if (Number.isSafeInteger(count) && count >= 0) return count;
    return refuse(place, `counts[${rank}] must be a whole number from 0, not ${nameValue(count)}`);
  });
}

/** Whether `chunk` is exactly the part of `whole` from element `start`. Any other overlap is refused. */
export function isOwnPlace(place: Place, chunk: TypedArray, whole: TypedArray, start: number): boolean {
  if (chunk.buffer !== whole.buffer || chunk.length === 0) return false;
  const offset = chunk.byteOffset - whole.byteOffset;
  if (offset === start * whole.BYTES_PER_ELEMENT) return true;
  if (offset >= whole.byteLength || offset + chunk.byteLength <= 0) return false;
  return refuse(place, "out overlaps the array, other than exactly at this rank's own chunk");
}

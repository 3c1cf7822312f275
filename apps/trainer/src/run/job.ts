/** From `train`'s options, or the command's flags, to a job: every check that needs no data. */

import { availableParallelism } from "node:os";
import { inspect } from "node:util";
import { launcher } from "@silvic/ring";
import { InputError } from "../errors";
import { PARAMETERS, type LearningParameters } from "../growing/parameters";
import { LIMITS } from "../limits";
import { OBJECTIVES } from "../model/model";
import type { TrainOptions } from "../options";
import type { TableSource } from "../tables/rows";
import { tidy } from "../tables/text";
import type { Job } from "../worker";

/** Every worker holds a whole histogram, so more than this should be asked for. */
export const MOST_DEFAULT_WORKERS = 8;

export const VALID_FRACTION = { least: 1e-6, most: 0.99, whole: false };

type Check = [wanted: string, holds: (value: unknown) => boolean];

const isCell = (value: unknown): boolean => ["string", "number", "boolean"].includes(typeof value);
const text: Check = ["a string", (value) => typeof value === "string"];
const list: Check = ["an array of strings", (value) => Array.isArray(value) && value.every(isCell)];
const table: Check = ["a path or an array of rows", (value) => typeof value === "string" || Array.isArray(value)];
const oneOf = (...all: unknown[]): Check => [`one of ${all.join(", ")}`, (value) => all.includes(value)];
const inRange = ({ least, most, whole }: typeof VALID_FRACTION): Check => [
  `a ${whole ? "whole " : ""}number from ${least} to ${most}`,
  (value) => typeof value === "number" && value >= least && value <= most && (!whole || Number.isInteger(value)),
];
const count = inRange({ least: 1, most: LIMITS.workers, whole: true });

const CHECKS = new Map<string, Check>([
  ...Object.entries(PARAMETERS).map(([name, range]): [string, Check] => [name, inRange(range)]),
  ...Object.entries<Check>({
    ...{ label: text, weight: text, out: text, checkpoint: text, report: text, positive: ["a class", isCell] },
    ...{ categorical: list, ignore: list, missing: list, notMissing: list, workers: count, minWorkers: count },
    ...{ objective: oneOf(...OBJECTIVES), decimal: oneOf("point", "comma"), dateOrder: oneOf("dmy", "mdy") },
    ...{ valid: table, validFraction: inRange(VALID_FRACTION) },
    onRound: ["a function", (value) => typeof value === "function"],
    onWarning: ["a function", (value) => typeof value === "function"],
    signal: ["an AbortSignal", (value) => value instanceof AbortSignal],
  }),
]);

function check(name: string, value: unknown, [wanted, holds]: Check): void {
  if (!holds(value)) throw new InputError(`${name} must be ${wanted}, not ${inspect(value, { maxArrayLength: 3 })}`);
}

/** `workers` is undefined where a launcher has started them. */
export function jobOf(data: TableSource, options: TrainOptions): { job: Job; workers: number | undefined } {
  check("the data", data, table);
  check("label", options?.label, text);
  for (const [name, value] of Object.entries(options)) {
    if (!CHECKS.has(name))
      throw new InputError(`train has no option "${name}"; it takes ${[...CHECKS.keys()].join(", ")}`);
    if (value !== undefined) check(name, value, CHECKS.get(name)!);
  }
  const { objective, valid, validFraction, decimal, dateOrder, out, checkpoint, report, minWorkers } = options;
  const parameters = Object.fromEntries(
    Object.entries(PARAMETERS).map(([name, { fallback }]) => [
      name,
      options[name as keyof LearningParameters] ?? fallback,
    ]),
  ) as Record<keyof LearningParameters, number>;
  if (valid !== undefined && validFraction !== undefined) throw new InputError("give valid or validFraction, not both");
  if (parameters.earlyStopping > 0 && valid === undefined && validFraction === undefined)
    throw new InputError("--early-stopping needs rows to validate on; add --valid or --valid-fraction");
  if (options.workers !== undefined && launcher() !== undefined)
    throw new InputError(`${launcher()} started this process and sets the number of workers; leave out --workers`);
  const workers = launcher() ? undefined : (options.workers ?? Math.min(availableParallelism(), MOST_DEFAULT_WORKERS));
  if (minWorkers! > workers!) throw new InputError(`--min-workers is ${minWorkers}, but --workers is only ${workers}`);

  const one = (value: TrainOptions["positive"]): string | undefined => (value === undefined ? value : tidy(`${value}`));
  const each = (values: TrainOptions["missing"] = []): string[] => values.map((value) => one(value)!);
  const job = {
    ...{ data, parameters, objective, valid, validFraction, decimal, dateOrder, out, checkpoint, report, minWorkers },
    ...{ label: one(options.label)!, positive: one(options.positive), weight: one(options.weight) },
    ...{ categorical: each(options.categorical), ignore: each(options.ignore) },
    launched: workers === undefined,
    ...{ missing: each(options.missing), notMissing: each(options.notMissing) },
  };
  return { job, workers };
}

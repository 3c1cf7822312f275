/** The options of a pool and of its methods, checked and completed with their defaults. */

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { usableCores } from "@silvic/ring/internal/host";
import { LaunchError } from "../error.js";
import { checkInteger, checkTime, DEFAULT_GRACE_MS, LARGEST_LOCAL_WORLD, wrong } from "../options.js";
import { startsItselfError } from "./failures.js";
import { rankSelf } from "./rank/self.js";
import { START_MS } from "./roster.js";
import type { PoolOptions } from "./types.js";

export interface PoolSettings {
  /** A URL. */
  module: string;
  /** The modules of this pool and of the pools that it runs within. */
  lineage: readonly string[];
  world: number;
  grace: number;
  /** For the start. */
  timeout: number;
  setup: PoolOptions["setup"];
  onLoss: PoolOptions["onLoss"];
}

const check =
  (expected: string, test: (value: never) => boolean) =>
  (name: string, value: unknown): void => {
    if (!test(value as never)) throw wrong(name, expected, value);
  };
const isObject = (value: unknown): boolean => typeof value === "object" && value !== null && !Array.isArray(value);
const [aFunction, aBoolean] = [
  check("a function", (value) => typeof value === "function"),
  check("true or false", (value) => typeof value === "boolean"),
];

function later(): void {}

/** Each is given a value that is not undefined. */
const CHECKS = {
  world: (_: string, value: number) => checkInteger("the world", value, 1, LARGEST_LOCAL_WORLD),
  runtime: check('"thread" or "process"', (value) => value === "thread" || value === "process"),
  setup: check(
    'a name and its arguments, as in ["load", [path]]',
    (value: unknown) =>
      Array.isArray(value) && value.length <= 2 && typeof value[0] === "string" && Array.isArray(value[1] ?? []),
  ),
  grace: (_: string, value: number) => checkTime("the grace period", value),
  env: check("an object", isObject),
  execArgv: check(
    "an array of strings",
    (value: unknown) => Array.isArray(value) && value.every((flag) => typeof flag === "string"),
  ),
  resourceLimits(name: string, limits: object) {
    const known = ["maxOldGenerationSizeMb", "maxYoungGenerationSizeMb", "codeRangeSizeMb", "stackSizeMb"];
    const isLimit = ([key, value]: [string, unknown]): boolean =>
      known.includes(key) && (value === undefined || (Number.isFinite(value) && (value as number) > 0));
    if (!isObject(limits) || !Object.entries(limits).every(isLimit))
      throw wrong(name, `an object of positive numbers, named among ${known.join(", ")}`, limits);
  },
  timeout: (_: string, value: number) => checkTime("the timeout", value),
  signal: check("an AbortSignal", (value: AbortSignal | null) => typeof value?.addEventListener === "function"),
  retries: (name: string, value: number) => checkInteger(name, value, 0, 2 ** 32 - 1),
  transfer: check("an array", Array.isArray),
  args: check("an array", Array.isArray),
  ...{ onLoss: aFunction, onProgress: aFunction, ordered: aBoolean, settled: aBoolean },
  // `checkHostOptions` checks these, for `launch` too.
  ...{ hosts: later, ssh: later, node: later, copy: later, onNotice: later },
};

const TAKES = {
  startPool: [
    "world",
    "runtime",
    "setup",
    "onLoss",
    "grace",
    "env",
    "execArgv",
    "resourceLimits",
    "timeout",
    "signal",
    "hosts",
    "ssh",
    "node",
    "copy",
    "onNotice",
  ],
  "pool.run": ["timeout", "signal", "retries", "transfer", "onProgress"],
  "pool.map": ["args", "ordered", "settled", "timeout", "signal", "retries", "onProgress"],
  "pool.call": ["timeout", "signal", "onProgress"],
} satisfies Record<string, (keyof typeof CHECKS)[]>;

export function checkOptions(method: keyof typeof TAKES, options: object): void {
  if (!isObject(options)) throw wrong(`the options of ${method}`, "an object", options);
  const names: readonly string[] = TAKES[method];
  for (const [name, value] of Object.entries(options)) {
    if (!names.includes(name))
      throw new LaunchError("config", `${method} has no option "${name}"; it takes ${names.join(", ")}`);
    if (value !== undefined) CHECKS[name as keyof typeof CHECKS](name, value as never);
  }
}

export function checkName(name: string, names: readonly string[]): void {
  if (!names.includes(name))
    throw wrong(
      "the name",
      `one of the functions that the module exports (${names.join(", ") || "it has none"})`,
      name,
    );
}

export function settingsOf(given: URL | string, options: PoolOptions): PoolSettings {
  checkOptions("startPool", options);
  const { world = usableCores(), grace = DEFAULT_GRACE_MS, timeout = START_MS, setup, onLoss } = options;
  const module = urlOf(given);
  const { lineage = [], task } = rankSelf() ?? {};
  const repeats = lineage.filter((outer) => outer === module).length;
  if (repeats > (task?.() ? (isCalledByTask() ? Infinity : 1) : 0)) throw startsItselfError(module);
  return { module, lineage: [...lineage, module], world, grace, timeout, setup, onLoss };
}

/**
 * A module's own code may start a pool after its loading is over, while a task happens to run. The stack tells the two apart,
 * unless the task has gone through a callback. So one such pool is let pass, and not a pool within that.
 */
function isCalledByTask(): boolean {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = Infinity;
  const { stack } = new Error();
  Error.stackTraceLimit = stackTraceLimit;
  return /silvic[:-]pool-rank/.test(String(stack));
}

function urlOf(module: URL | string): string {
  const text: unknown = (module as URL | undefined)?.href ?? module;
  if (typeof text !== "string" || text === "") throw wrong("the module", "a URL or a path", module);
  return /^(file|data):/.test(text) ? text : pathToFileURL(resolve(text)).href;
}

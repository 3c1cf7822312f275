/** The variables, flags and limits that a pool's ranks start with. */

import type { ResourceLimits } from "node:worker_threads";

export interface RankEnvironment {
  env: NodeJS.ProcessEnv;
  /** Undefined for this process's own. */
  execArgv: readonly string[] | undefined;
  resourceLimits: ResourceLimits | undefined;
}

/** The other variables are about the job that this process may itself be a rank of. */
const KEPT = /^SILVIC_(BACKEND|ADDON|SHARED_MEMORY|STALL_TIMEOUT|JOIN_TIMEOUT|TRACE)$|^(?!SILVIC_)/;

export function variablesWith(added: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => KEPT.test(name)));
  return Object.fromEntries(Object.entries({ ...inherited, ...added }).filter(([, value]) => value !== undefined));
}

/** Flags about this process's own program, debugger, tests and watching. */
const OWN_FLAG = /^(-e|-p|-pe|-i|--(eval|print|interactive|input-type|inspect[\w-]*|test[\w-]*|watch[\w-]*))(=|$)/;

/** The flags for a process. A thread takes its limits as they are, and Node chooses which flags it inherits. */
export function processFlags(
  { execArgv, resourceLimits = {} }: Omit<RankEnvironment, "env">,
  own = process.execArgv,
): string[] {
  // A word with no dash is the value of the flag before it.
  const isOwn = (word: string, at: number): boolean =>
    OWN_FLAG.test(word) || (!word.startsWith("-") && OWN_FLAG.test(own[at - 1] ?? ""));
  const { maxOldGenerationSizeMb: old, maxYoungGenerationSizeMb: young, stackSizeMb: stack } = resourceLimits;
  return [
    ...(execArgv ?? own.filter((word, at) => !isOwn(word, at))),
    ...(old ? [`--max-old-space-size=${Math.ceil(old)}`] : []),
    // V8's young generation is three semi-spaces.
    ...(young ? [`--max-semi-space-size=${Math.ceil(young / 3)}`] : []),
    ...(stack ? [`--stack-size=${Math.ceil(1024 * stack)}`] : []),
  ];
}

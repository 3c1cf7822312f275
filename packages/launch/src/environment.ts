/** The variables that tell a rank who it is and where to meet the others. */

import { LaunchError } from "./error.js";
import { coordinatorFile, memberFile } from "./notes.js";
import type { LaunchSettings } from "./options.js";

interface Attempt {
  attempt: number;
  /** Private to this attempt. */
  directory: string;
  /** Where this process leaves its notes. Only a newcomer's is not the attempt's directory. */
  notes: string;
  preload: string;
  cpuCount: number;
}

/** Odd, so that no two attempts share a token; large, so that jobs with tokens 1 and 2 do not meet after a restart. */
const TOKEN_STEP = 0x9e3779b97f4a7c15n;

export function rankEnvironment(settings: LaunchSettings, localRank: number, facts: Attempt): NodeJS.ProcessEnv {
  const { env, coordinator, debug } = settings;
  const rank = settings.firstRank + localRank;
  // With `minWorld` the job may outlive an attempt of this node, whose next attempt has to be let in.
  const tokenAttempt = settings.minWorld === undefined ? facts.attempt : 0;
  // The user's come first, as a loader such as Yarn's may be needed to reach ours.
  const nodeOptions = [
    env.NODE_OPTIONS,
    `--require "${facts.preload.replace(/["\\]/g, "\\$&")}"`,
    debug?.rank === rank && debug.flag,
  ];
  return {
    ...env,
    SILVIC_RANK: String(rank),
    SILVIC_WORLD: String(settings.world),
    SILVIC_LOCAL_RANK: String(localRank),
    SILVIC_LOCAL_WORLD: String(settings.localWorld),
    SILVIC_ATTEMPT: String(facts.attempt),
    SILVIC_CORES: String(facts.cpuCount),
    SILVIC_COORDINATOR: coordinator ?? `file:${coordinatorFile(facts.directory)}`,
    ...(coordinator !== undefined && { SILVIC_TOKEN: String(attemptToken(env.SILVIC_TOKEN, tokenAttempt)) }),
    ...(settings.minWorld !== undefined && {
      SILVIC_MIN_WORLD: String(settings.minWorld),
      SILVIC_NEWCOMER: facts.notes === facts.directory ? "0" : "1",
      SILVIC_INTERNAL_MEMBER: memberFile(facts.notes, rank),
    }),
    // Never inherited: what an outer launcher has seen says nothing of this job's members.
    SILVIC_INTERNAL_EXITED: settings.minWorld === undefined ? undefined : facts.directory,
    SILVIC_INTERNAL_EXITS: facts.notes,
    SILVIC_INTERNAL_OUTPUT: "unknown",
    ...(debug && { SILVIC_INTERNAL_DEBUGGING: "1" }),
    NODE_OPTIONS: nodeOptions.filter(Boolean).join(" "),
  };
}

/** The same on every node, and the user's own token on the first attempt. */
export function attemptToken(given: string | undefined, attempt: number): bigint {
  const text = given || "0";
  if (!/^(?:\d+|0x[\da-f]+)$/i.test(text) || BigInt(text) >= 2n ** 64n) {
    throw new LaunchError("config", `SILVIC_TOKEN must be a decimal or 0x number below 2^64, not "${text}"`);
  }
  return BigInt.asUintN(64, BigInt(text) + BigInt(attempt) * TOKEN_STEP);
}

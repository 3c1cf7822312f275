/** Checks of the options that every layer's functions take. `rank` is the rank that throws, where there is one. */

import { explain, SilvicError } from "./error.js";
import { nameValue } from "./phrases.js";

export function checkOptions<T>(options: T, rank?: number): T {
  if (typeof options === "object" && options !== null) return options;
  throw new SilvicError("config", `options must be an object, not ${nameValue(options)}`, { rank });
}

export function checkLimits<L extends { timeout?: number | undefined; signal?: AbortSignal | undefined }>(
  limits: L,
  rank: number | undefined,
): L {
  if (limits.timeout !== undefined) checkDuration("timeout", limits.timeout, rank);
  if (limits.signal !== undefined && typeof limits.signal?.addEventListener !== "function") {
    throw new SilvicError("config", `signal must be an AbortSignal, not ${nameValue(limits.signal)}`, { rank });
  }
  return limits;
}

export function checkDuration(name: string, value: number, rank: number | undefined): number {
  if (typeof value === "number" && value >= 0) return value;
  throw new SilvicError("config", `${name} must be 0 or more milliseconds, not ${nameValue(value)}`, { rank });
}

/** The error of an operation whose `signal` was aborted. */
export function abortedBy(reason: unknown, rank: number | undefined): SilvicError {
  const [who, peers] = rank === undefined ? ["", []] : [`rank ${rank} `, [rank]];
  return new SilvicError("aborted", `${who}aborted: ${explain(reason)}`, { rank, peers, cause: reason });
}

/** The errors of a pool. `doing` is a phrase such as "in resize" or "while loading tasks.js". */

import { LaunchError, nameRank } from "../error.js";
import { formatTime } from "../time.js";
import type { PackOptions } from "./packing.js";
import { type Packer, type Parcel, textOf } from "./parcel.js";
import type { Death } from "./runtime.js";

interface Culprit {
  rank: number;
  host: string | undefined;
}

export function threwError({ rank, host }: Culprit, doing: string, cause: Error, index?: number): LaunchError {
  const text = `${nameRank({ rank, host })} threw ${doing}: ${textOf(cause)}`;
  return new LaunchError("failed", text, { rank, host, index, cause });
}

const STARTS_ITSELF = "which would start ranks without end; call startPool only if silvic's isPoolRank is false";

export function startsItselfError(module: string): LaunchError {
  return new LaunchError("config", `loading ${module} starts a pool of the same module, ${STARTS_ITSELF}`);
}

/** A module that starts its own pool is the caller's mistake, though it is a rank that finds it out. */
export function loadError(culprit: Culprit, doing: string, cause: Error): LaunchError {
  if (!textOf(cause).endsWith(STARTS_ITSELF)) return threwError(culprit, doing, cause);
  return new LaunchError("config", cause.message, { rank: culprit.rank, cause });
}

export function deathError({ rank, host }: Culprit, doing: string, death: Death, index?: number): LaunchError {
  const { how, why, error, exitCode, signal } = death;
  const what = error ? `crashed ${doing}: ${textOf(error)}` : `${how} ${doing}${why ? `: ${why}` : ""}`;
  const details = { rank, host, index, exitCode, signal, ...(error && { cause: error }) };
  return new LaunchError("failed", `${nameRank({ rank, host })} ${what}`, details);
}

export function busyError({ rank, host }: Culprit, doing: string, timeout: number, index?: number): LaunchError {
  const text = `${nameRank({ rank, host })} was still busy ${doing} after ${formatTime(timeout)}`;
  return new LaunchError("timeout", text, { rank, host, index });
}

export function uncopiedError(what: string, cause: unknown, index?: number): LaunchError {
  const text = `${what} cannot be copied to the ranks: ${(cause as Error | undefined)?.message}`;
  return new LaunchError("config", text, { index, cause });
}

export function packArguments(
  packer: Packer,
  name: string,
  args: readonly unknown[],
  options?: PackOptions,
): Parcel<readonly unknown[]> {
  try {
    return packer.pack(args, options);
  } catch (cause) {
    throw uncopiedError(`the arguments of ${name}`, cause);
  }
}

export function notBegunError(name: string, timeout: number): LaunchError {
  return new LaunchError("timeout", `${name} did not begin within ${formatTime(timeout)}: the ranks were busy`);
}

export function abortedError(what: string, signal: AbortSignal): LaunchError {
  return new LaunchError("aborted", `${what} was aborted`, { cause: signal.reason });
}

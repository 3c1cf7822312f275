/**
 * Showing the program's own line in a failed call's stack. Nothing is noted when a call is made. Once it has failed, V8
 * is asked who awaits its promise, which it can tell from inside a function that the promise is waiting for.
 */

/** One error rejects all of a group's calls, so its stack lists the first few places. */
export const MOST_CALLERS = 4;

const callers = new WeakMap<Error, Set<string>>();

/** Adds the frames that called `below`, or that await it, to the error's stack, in place of silvic's own. */
export function noteCaller(error: Error, below: (...args: never[]) => unknown): void {
  const known = callers.get(error) ?? new Set();
  if (known.size >= MOST_CALLERS) return;
  const probe = new Error();
  Error.captureStackTrace(probe, below);
  const frames = String(probe.stack)
    .split("\n")
    .filter((line) => /^\s+at /.test(line) && !/\bnode:internal\/|\(<anonymous>\)$/.test(line));
  if (frames.every((line) => /\(index \d+\)$/.test(line))) return;
  callers.set(error, known.add(frames.join("\n")));
  error.stack = `${error.name}: ${error.message}\n${[...known].join("\n    and at another call:\n")}`;
}

/** For a promise to be resolved with. `then` runs just before the rejection: a second handler would hide the caller. */
export async function rejection(error: Error, noted: boolean, then: () => void): Promise<never> {
  // One hop for the promise to follow this one, and one for an `await` that has only just begun.
  await Promise.resolve();
  await Promise.resolve();
  if (noted) noteCaller(error, rejection);
  then();
  throw error;
}

/** A loop that outlives its ranks: after each loss the survivors regroup, go back to their newest commit, and go on. */

import { SilvicError } from "@silvic/wire";
import { checkOptions, nameValue } from "@silvic/wire/internal";
import { type Group, regroupWith, sessionOf } from "../group.js";
import { join } from "../join.js";
import type { JoinOptions } from "../settings.js";
import { Commits } from "./commits.js";
import { type ElasticBody, Run } from "./run.js";
import { snapshotOf } from "./snapshot.js";

/** The options of `elastic`: all the options of `join`, and `leave`. */
export interface ElasticOptions extends JoinOptions {
  /**
   * Takes this process out of the job cleanly. Once the signal has aborted, the process leaves at the next commit, and
   * `elastic` rejects with `closed`. With `minWorld`, the other ranks go on from that commit. By contrast, `signal`
   * ends the job on every rank.
   */
  leave?: AbortSignal | undefined;
}

/**
 * Runs a loop that survives lost ranks. It joins the group, runs `body` on a copy of rank 0's `state`, closes the
 * group, and resolves to what `body` returned.
 *
 * With `minWorld`, whenever a rank is lost, leaves or arrives, the ranks form a new group, and `body` runs again from
 * the top with the state of the newest commit.
 */
export async function elastic<S, R>(state: S, body: ElasticBody<S, R>, options: ElasticOptions = {}): Promise<R> {
  return elasticOver(() => join(withoutLeave(options)), state, body, checkOptions(options));
}

export async function elasticOver<S, R>(
  enter: () => Promise<Group>,
  initial: S,
  body: ElasticBody<S, R>,
  { signal, leave }: ElasticOptions,
): Promise<R> {
  if (typeof body !== "function")
    throw new SilvicError("config", `elastic needs a function as its body, not ${nameValue(body)}`);
  if (leave !== undefined && typeof leave?.aborted !== "boolean")
    throw new SilvicError("config", `leave must be an AbortSignal, not ${nameValue(leave)}`);
  const first = snapshotOf(initial);
  let group = await enter();
  // A newcomer has nothing that anyone should go back to.
  const commits = new Commits(first, group.generation === 0 ? 0 : -1, leave);
  const run = new Run(body, commits);
  const abort = (): void => group.abort(signal!.reason);
  signal?.addEventListener("abort", abort);
  try {
    for (let cause: unknown; ;) {
      if (signal?.aborted) abort();
      try {
        return await run.toEnd(group);
      } catch (error) {
        const { member, failure } = sessionOf(group);
        if (run.finished && (run.hopeless || failure?.code === "rejected")) return run.returned!.value;
        if (run.hopeless && !signal?.aborted) throw cause;
        cause = failure ?? error;
        const survivable = cause instanceof SilvicError && member.survives(cause) && cause.rank !== undefined;
        if (commits.departure || !(commits.interrupted || survivable)) throw error;
      }
      try {
        group = await regroupWith(group, { signal }, !run.returned);
      } catch (error) {
        if (run.finished) return run.returned!.value;
        throw error;
      }
      await run.regrouped(sessionOf(group).membership.generation);
    }
  } catch (error) {
    throw commits.departure ?? error;
  } finally {
    signal?.removeEventListener("abort", abort);
    await group.close();
  }
}

/** The prototype stays, as `join` also reads inherited options. */
function withoutLeave(options: ElasticOptions): JoinOptions {
  const own = Object.getOwnPropertyDescriptors(options);
  if (!own.leave) return options;
  delete own.leave;
  return Object.create(Object.getPrototypeOf(options) as object | null, own) as JoinOptions;
}

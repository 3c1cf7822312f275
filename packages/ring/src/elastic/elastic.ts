/** A loop that outlives its ranks: after each loss the survivors regroup, go back to their newest commit, and go on. */

import { SilvicError } from "@silvic/wire";
import { checkOptions, nameValue } from "@silvic/wire/internal";
import { type Group, regroupWith, sessionOf } from "../group.js";
import { join } from "../join.js";
import type { JoinOptions } from "../settings.js";
import { type Snapshot, snapshotOf, stateOf } from "./snapshot.js";

/** All ranks call `commit` at the same points, with the same state, as they make a collective. */
export type ElasticBody<S, R> = (group: Group, state: S, commit: () => Promise<void>) => Promise<R> | R;

/** Joins, runs `body` until it has returned on every member of a generation, and closes. */
export async function elastic<S, R>(state: S, body: ElasticBody<S, R>, options: JoinOptions = {}): Promise<R> {
  return elasticOver(() => join(options), state, body, checkOptions(options));
}

export async function elasticOver<S, R>(
  enter: () => Promise<Group>,
  initial: S,
  body: ElasticBody<S, R>,
  { signal }: JoinOptions,
): Promise<R> {
  if (typeof body !== "function")
    throw new SilvicError("config", `elastic needs a function as its body, not ${nameValue(body)}`);
  const first = snapshotOf(initial);
  let group = await enter();
  // A newcomer has nothing that anyone should go back to.
  const run = new Run(body, first, group.generation === 0 ? 0 : -1);
  const abort = (): void => group.abort(signal!.reason);
  signal?.addEventListener("abort", abort);
  try {
    for (;;) {
      if (signal?.aborted) abort();
      try {
        return await run.toEnd(group);
      } catch (error) {
        const { member, failure } = sessionOf(group);
        const cause = failure ?? error;
        if (!run.interrupted && !(cause instanceof SilvicError && member.survives(cause) && cause.rank !== undefined))
          throw error;
      }
      try {
        group = await regroupWith(group, { signal }, !run.returned);
      } catch (error) {
        if (run.finished) return run.returned!.value;
        throw error;
      }
    }
  } finally {
    signal?.removeEventListener("abort", abort);
    await group.close();
  }
}

class Run<S, R> {
  /** Whether the body was stopped to let newcomers in. */
  interrupted = false;
  returned: { value: R } | undefined = undefined;
  /** Whether the body is known to have returned on all ranks. */
  finished = false;

  constructor(
    private readonly body: ElasticBody<S, R>,
    private snapshot: Snapshot,
    private commits: number,
  ) {}

  async toEnd(group: Group): Promise<R> {
    this.interrupted = false;
    const all = await group.allgather(Float64Array.of(this.finished ? Infinity : this.commits));
    const newest = all.reduce((a, b) => Math.max(a, b));
    if (newest < 0)
      throw new SilvicError("aborted", "all who had the job's state are lost, and only newcomers are left", {
        rank: group.rank,
      });
    this.finished = newest === Infinity;
    if (!this.finished) {
      this.returned = undefined;
      await this.fetch(group, all.indexOf(newest), newest);
      const state = stateOf(this.snapshot) as S;
      const value = await this.body(group, state, () => this.commit(group, state));
      if (this.interrupted) throw new Error("the body has caught its interruption");
      this.returned = { value };
      await group.barrier({ label: "the end of elastic's body" });
      this.finished = true;
    }
    // Whoever passes this one knows that no rank needs it any more.
    await group.barrier();
    return this.returned!.value;
  }

  /** Into fresh memory, so that a loss on the way leaves this rank's own commit whole. */
  private async fetch(group: Group, root: number, commits: number): Promise<void> {
    const own = group.rank === root ? this.snapshot : undefined;
    const sizes = own && {
      outline: own.outline,
      arrays: own.arrays.map(({ kind, bytes }) => ({ kind, size: bytes.length })),
    };
    const { outline, arrays } = await group.broadcastObject(sizes, { root });
    const snapshot = own ?? {
      outline,
      arrays: arrays.map(({ kind, size }) => ({ kind, bytes: new Uint8Array(size) })),
    };
    await group.broadcast(
      snapshot.arrays.map(({ bytes }) => bytes),
      { root },
    );
    [this.snapshot, this.commits] = [snapshot, commits];
  }

  private async commit(group: Group, state: S): Promise<void> {
    const session = sessionOf(group);
    // After a failure the state's arrays may hold anything.
    if (session.calls.refusal) throw session.calls.refusal;
    this.snapshot = snapshotOf(state, this.snapshot);
    this.commits++;
    const waiting = session.member.regrouper?.newcomers ?? 0;
    if ((await group.allreduce(waiting, { op: "max" })) === 0) return;
    this.interrupted = true;
    await session.close("newcomers are joining, and elastic will run its body again; let this error pass");
    throw session.calls.refusal!;
  }
}

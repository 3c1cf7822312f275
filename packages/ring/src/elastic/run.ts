/** What a member does in each generation: it agrees with the others where to go on, runs the body, and waits for them to end. */

import { SilvicError } from "@silvic/wire";
import { type Group, sessionOf } from "../group.js";
import type { Membership } from "../session/session.js";
import type { Commits } from "./commits.js";
import { stateOf } from "./snapshot.js";

/**
 * The function that `elastic` runs, again after each regroup. It changes `state` in place, and calls `commit` to save
 * it. All ranks must call `commit` at the same points, with the same state.
 */
export type ElasticBody<S, R> = (group: Group, state: S, commit: () => Promise<void>) => Promise<R> | R;

/** After this many regroups in a row that change nothing, the fault is taken to be the program's own. */
const MOST_FUTILE_REGROUPS = 3;

export class Run<S, R> {
  returned: { value: R } | undefined = undefined;
  /** Whether the body is known to have returned on all ranks. */
  finished = false;
  /** The regroups in a row with no lost member, no newcomer and no new commit. */
  private futile = 0;
  /** How many links had a bad record in the last generation. */
  private badLinks = 0;

  constructor(
    private readonly body: ElasticBody<S, R>,
    private readonly commits: Commits,
  ) {}

  /** Until the ranks have compared their counts, this is the member's own opinion. It stands if they cannot compare. */
  get hopeless(): boolean {
    return this.futile >= MOST_FUTILE_REGROUPS;
  }

  async regrouped({ lost, joined, badLinks }: Membership["generation"]): Promise<void> {
    const { commits } = this;
    await commits.settled();
    if (lost.length > 0 || joined.length > 0 || commits.advanced) this.futile = 0;
    // A regroup that finds a bad link is not in vain, as that link's next failure will cost one of its ends.
    else if (badLinks.length <= this.badLinks) this.futile++;
    this.badLinks = badLinks.length;
    commits.advanced = commits.interrupted = false;
  }

  async toEnd(group: Group): Promise<R> {
    const { root, newest, handover } = await this.agree(group);
    if (!this.finished) {
      if (this.hopeless) throw new Error("regrouping does not help");
      this.returned = undefined;
      await this.commits.fetch(group, root, newest);
      // The newcomers have the state now, so the member that has stayed for them goes, before another step.
      if (handover) await this.commits.commit(group, stateOf(this.commits.snapshot), false);
      this.returned = { value: await this.runBody(group) };
      await group.barrier({ label: "the end of elastic's body" });
      this.finished = true;
    }
    // Whoever passes this one knows that no rank needs it any more.
    await group.barrier();
    return this.returned!.value;
  }

  /** Finds the newest commit that any rank saw complete, and the lowest rank that has it. */
  private async agree(group: Group): Promise<{ root: number; newest: number; handover: boolean }> {
    const own = Float64Array.of(
      this.finished ? Infinity : this.commits.number,
      this.futile,
      Number(this.commits.overdue),
    );
    const all = await group.allgather(own);
    const column = (index: number): Float64Array => all.filter((_, at) => at % own.length === index);
    const [numbers, counts, overdue] = [column(0), column(1), column(2)];
    // A commit that only one rank saw complete is progress for all.
    this.futile = counts.reduce((a, b) => Math.min(a, b));
    const newest = numbers.reduce((a, b) => Math.max(a, b));
    if (newest < 0)
      throw new SilvicError("aborted", "every rank that had the job's state is lost, and only newcomers are left", {
        rank: group.rank,
      });
    this.finished = newest === Infinity;
    return { root: numbers.indexOf(newest), newest, handover: overdue.includes(1) };
  }

  private async runBody(group: Group): Promise<R> {
    const { commits } = this;
    const state = stateOf(commits.snapshot) as S;
    const value = await this.body(group, state, () => sessionOf(group).calls.derived(commits.commit(group, state)));
    await commits.settled();
    if (commits.interrupted) throw new Error("elastic's body caught an error from commit, and must throw it again");
    return value;
  }
}

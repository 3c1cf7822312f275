/**
 * A member's commits. A commit counts only once its collective has completed, which shows that every rank has reached it.
 * The same collective tells all ranks whether a newcomer waits or a member leaves.
 */

import { Notifier } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { type Group, sessionOf } from "../group.js";
import { differenceIn, fingerprintOf, isChecked } from "./differences.js";
import { blankSnapshot, isSame, type Snapshot, snapshotOf } from "./snapshot.js";

/** What a rank says in a commit. All ranks learn the highest: newcomers come in before a member goes, as they may be its relief. */
const [NO_NEWS, LEAVING, NEWCOMER] = [0, 1, 2];

/** Enough for a program that begins a commit before it awaits the last. */
const MOST_SPARES = 2;

export class Commits {
  /** Whether a commit has closed the group, for a regroup or to leave. */
  interrupted = false;
  /** Whether a new commit has completed here since `Run` last cleared this. */
  advanced = false;
  /** Whether this member was to leave at its last commit, and has stayed only to hand the state to newcomers. */
  overdue = false;
  /** What `elastic` rejects with, once this member has left. */
  departure: SilvicError | undefined = undefined;

  /** The number of the last commit that was begun, which all ranks share. */
  private begun = 0;
  private fetched = 0;
  private inFlight = 0;
  private warned = false;
  private readonly landed = new Notifier();
  private readonly spares: Snapshot[] = [];

  /** `snapshot` and `number` are those of the newest commit that this member knows to be complete. */
  constructor(
    public snapshot: Snapshot,
    public number: number,
    private readonly leave: AbortSignal | undefined,
  ) {}

  /** Gives every rank the root's commit. It arrives in fresh memory, so a loss on the way leaves this rank's own whole. */
  async fetch(group: Group, root: number, number: number): Promise<void> {
    const own = group.rank === root ? this.snapshot : undefined;
    const layout = await group.broadcastObject(own?.layout, { root });
    const snapshot = own ?? blankSnapshot(layout);
    await group.broadcast(snapshot.contents, { root });
    this.snapshot = snapshot;
    this.number = this.begun = this.fetched = number;
  }

  /** Resolves once no commit is in flight. A program need not await its commits. */
  async settled(): Promise<void> {
    while (this.inFlight > 0) await this.landed.next();
  }

  /** All its collectives are queued before it returns, so that every rank makes its calls in the same order. */
  async commit(group: Group, state: unknown, admitting = true): Promise<void> {
    const { calls, member, detector } = sessionOf(group);
    // After a failure the state's arrays may hold anything.
    if (calls.refusal) throw calls.refusal;
    const snapshot = snapshotOf(state, this.spares.pop());
    const number = ++this.begun;
    if (group.world > 1 && isChecked(number)) this.compare(group, state, number);
    const leaving = this.leave?.aborted ?? false;
    const own = admitting && member.regrouper?.newcomers ? NEWCOMER : leaving ? LEAVING : NO_NEWS;
    const sequence = calls.collectivesMade + 1;
    this.inFlight++;
    try {
      const news = await group.allreduce(own, { op: "max" }).catch((error: unknown) => {
        // A member that leaves may fail a recv here, and so the group, in a commit that its goodbye shows to be complete.
        if (![...detector.control.goodbyes.values()].some(({ finished }) => finished >= sequence)) throw error;
        // So may one that closes to let a newcomer in. If that waits at another member, it does not need this one.
        return Math.max(own, LEAVING);
      });
      this.keep(snapshot, number);
      if (leaving && news === LEAVING) await this.depart(group, number);
      this.overdue = leaving;
      if (news !== NO_NEWS && member.regrouper) await this.interrupt(group, news);
      else await member.regrouper?.attend();
      const { refusal } = sessionOf(group).calls;
      if (news !== NO_NEWS && refusal) throw refusal;
    } finally {
      if (--this.inFlight === 0) this.landed.notify();
    }
  }

  /** The promises of two commits may settle out of order, as a call that is over at once may first give the event loop a turn. */
  private keep(snapshot: Snapshot, number: number): void {
    if (number < this.number) return;
    if (this.spares.length < MOST_SPARES) this.spares.push(this.snapshot);
    // A loop that commits before each step begins every generation with the commit that it went back to.
    this.advanced ||= number > this.fetched + 1 || !isSame(snapshot, this.snapshot);
    [this.snapshot, this.number] = [snapshot, number];
  }

  /** A rank that has warned still takes part, as a newcomer has not. If the call fails, so does the commit's own. */
  private compare(group: Group, state: unknown, number: number): void {
    group.allgatherObject(fingerprintOf(state)).then(
      (all) => {
        const difference = this.warned ? undefined : differenceIn(all, number);
        if (!difference) return;
        this.warned = true;
        sessionOf(group).warn(difference.text, difference.peers, "SILVIC_STATE");
      },
      () => {},
    );
  }

  private async depart(group: Group, number: number): Promise<never> {
    const text = `this member has left the job at commit ${number}, as its \`leave\` signal has aborted`;
    this.departure ??= new SilvicError("closed", text, { rank: group.rank, cause: this.leave!.reason });
    await this.close(group, text);
    await group.close();
    throw this.departure;
  }

  private interrupt(group: Group, news: number): Promise<void> {
    const change = news === LEAVING ? "a member is leaving" : "newcomers are joining";
    return this.close(
      group,
      `${change}, and elastic will run its body again; do not catch this error, or throw it again`,
    );
  }

  private close(group: Group, why: string): Promise<void> {
    const session = sessionOf(group);
    this.interrupted = true;
    session.expectEnd();
    return session.close(why);
  }
}

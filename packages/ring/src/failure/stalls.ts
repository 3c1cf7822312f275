/**
 * The deadlines of a call that is not moving. Shortly before a warning or a timeout is due, all ranks are asked where
 * they are, so that it can name the ones at fault.
 */

import { SilvicError } from "@silvic/wire";
import { explain, nameDuration, nameRanks, type Status } from "@silvic/wire/internal";
import type { CallQueue } from "../execution/queue.js";
import type { Mesh } from "../links/mesh.js";
import { ANSWER_MS, type Blame, blame, type Evidence } from "./blame.js";
import type { Control } from "./control.js";
import { during } from "./wording.js";

/** A stalled call warns after this long, or after half the stall timeout if that is less. */
const WARNING_MS = 60_000;

/** Ranks that have not answered by then are dialled, as a silent rank may stand between. */
const DIAL_MS = 150;

/** How long blame that falls on ranks busy in another group waits for that group's own verdict. */
const DOUBT_MS = 3 * ANSWER_MS;

/** How long a broken data link waits for its control connection to say why. */
const BROKEN_MS = 3000;

/**
 * Waiting for others is counted in ticks, each worth at most two. Time for which this thread was blocked then does not
 * count, as the answers may have been lying unread all along.
 */
const TICK_MS = 25;

export interface Watched {
  readonly rank: number;
  readonly world: number;
  readonly stallTimeout: number;
  readonly membership: { parent?: object };
  readonly mesh: Mesh;
  readonly control: Control;
  status(round: number): Status;
  warn(text: string, peers: number[]): void;
  fail(error: SilvicError): void;
  /** The timeout of a join from which these ranks have not been heard. */
  absence(silent: number[], within: string): SilvicError;
}

/** What is known of one call's stall. */
interface Stall {
  call: number;
  tickedAt: number;
  brokenFor: number;
  /** The `movedAt` for which it has warned. */
  warned: number;
  inquiry?: { round: number; age: number; movedAt: number } | undefined;
}

export class Stalls {
  private readonly known = new WeakMap<CallQueue, Stall>();

  constructor(private readonly group: Watched) {}

  /** Returns how long the queue may be left alone. */
  review(queue: CallQueue, now: number): number {
    let stall = this.known.get(queue);
    if (stall?.call !== queue.begun)
      this.known.set(queue, (stall = { call: queue.begun, tickedAt: now, brokenFor: 0, warned: NaN }));
    const tick = Math.min(now - stall.tickedAt, 2 * TICK_MS);
    stall.tickedAt = now;
    if (stall.inquiry) stall.inquiry.age += tick;

    const { broken } = queue.executor;
    if (broken) {
      this.reviewBroken(queue, broken, (stall.brokenFor += tick));
      return TICK_MS;
    }
    const unreachable = queue.executor
      .awaited()
      .find(({ peer }) => this.group.mesh.unreachable.has(peer) && !queue.links(peer));
    if (unreachable) this.reviewUnreachable(queue, stall, unreachable.peer);
    if (!queue.busy) return 0;

    const { due, since, act } = this.nextDue(queue, stall);
    const askAt = due - Math.min(ANSWER_MS, (due - since) / 2);
    if (now < askAt) {
      if (unreachable) return TICK_MS;
      stall.inquiry = undefined;
      return askAt - now;
    }
    const evidence = this.inquire(queue, stall);
    if (evidence.ranks.includes("silent") && stall.inquiry!.age < ANSWER_MS) return TICK_MS;
    if (now < due) return Math.min(TICK_MS, due - now);
    const found = blame(evidence);
    const silent = found.peers.map((peer) => evidence.ranks[peer] === "silent");
    // A rank that is missing from a new subgroup may be held up in the parent's split.
    const splitting = this.group.membership.parent !== undefined && queue.partner === undefined && queue.begun < 1;
    if ((found.doubtful || (splitting && silent.includes(true))) && stall.inquiry!.age < DOUBT_MS) return TICK_MS;
    stall.inquiry = undefined;
    act(found, !silent.includes(false));
    return 0;
  }

  private nextDue(
    queue: CallQueue,
    stall: Stall,
  ): { due: number; since: number; act: (blame: Blame, silent: boolean) => void } {
    const { rank, stallTimeout } = this.group;
    const { movedAt, soonest } = queue;
    const timeOut = (text: string, peers: number[]): void =>
      this.group.fail(new SilvicError("timeout", text, { rank, peers }));
    // A call's own timeout replaces both the warning and the stall timeout.
    const ownTimeout = queue.head!.limits?.timeout !== undefined;
    const warning = stall.warned !== movedAt;
    const quiet = ownTimeout ? Infinity : warning ? Math.min(WARNING_MS, stallTimeout / 2) : stallTimeout;

    if (soonest && soonest.deadline <= movedAt + quiet) {
      const { timeout = 0, within = `within ${nameDuration(timeout)}` } = soonest.limits!;
      const act = ({ peers, why }: Blame, silent: boolean): void => {
        if (queue.partner === undefined && queue.begun < 1 && silent) {
          return this.group.fail(this.group.absence(peers, within));
        }
        const what = soonest === queue.head ? during(queue) : `${soonest.name}, queued behind ${during(queue)}`;
        timeOut(`${what}, did not finish ${within}: ${why}`, peers);
      };
      return { due: soonest.deadline, since: soonest.madeAt, act };
    }
    const act = ({ peers, why }: Blame): void => {
      const text = `${during(queue)}, has made no progress for ${nameDuration(quiet)}: ${why}`;
      if (!warning) return timeOut(text, peers);
      stall.warned = movedAt;
      this.group.warn(text, peers);
    };
    return { due: movedAt + quiet, since: movedAt, act };
  }

  /** Asks the ranks, unless that has been done, and returns what is known so far. */
  private inquire(queue: CallQueue, stall: Stall): Evidence {
    const { rank: asker, world, control, mesh } = this.group;
    if (!stall.inquiry) {
      // Ranks that wait together ask together, so a round that has only just begun serves this one too.
      if (control.roundBeganAt <= Math.max(queue.movedAt, stall.tickedAt - DIAL_MS)) control.beginRound();
      stall.inquiry = { round: control.round, age: 0, movedAt: queue.movedAt };
    }
    const { round, age, movedAt } = stall.inquiry;
    const ranks = Array.from({ length: world }, (_, rank) => {
      const status = rank === asker ? this.group.status(round) : control.statuses.get(rank);
      // An answer shows where a rank was during the stall, even if it has left since.
      if (status && status.round >= round) return status;
      if (control.goodbyes.has(rank)) return "left";
      // One that no longer listens has left too, though its goodbye got no further than stopped or departed ranks.
      const refusal: NodeJS.ErrnoException | undefined = mesh.unreachable.get(rank);
      if (refusal && refusal.code !== "ETIMEDOUT") return "left";
      if (age >= DIAL_MS) mesh.watch(rank);
      return "silent";
    });
    return { ranks, asker, partner: queue.partner, moving: queue.movedAt !== movedAt };
  }

  private reviewBroken(queue: CallQueue, { peer, error }: { peer: number; error: Error }, waited: number): void {
    const { rank, mesh, control } = this.group;
    const left = control.goodbyes.get(peer);
    if (!left && waited < BROKEN_MS) return;
    const text = left
      ? `lost rank ${peer} (${mesh.addressOf(peer)}) during ${during(queue)}: it ${left.how} before its data arrived`
      : `lost the link between ${nameRanks([rank, peer])} during ${during(queue)}: ${explain(error)}`;
    this.group.fail(new SilvicError("peer-lost", text, { rank, peers: left ? [peer] : [rank, peer], cause: error }));
  }

  /** A rank that no longer listens may only have passed a failure on, so all who could know of one are heard first. */
  private reviewUnreachable(queue: CallQueue, stall: Stall, peer: number): void {
    const { rank, mesh } = this.group;
    const { ranks } = this.inquire(queue, stall);
    if (
      stall.inquiry!.age < ANSWER_MS ||
      ranks.some((status, other) => status === "silent" && !mesh.unreachable.has(other))
    )
      return;
    const cause = mesh.unreachable.get(peer);
    const why = `${explain(cause)}; it has gone, or a firewall is in the way`;
    const text = `lost rank ${peer} (${mesh.addressOf(peer)}) during ${during(queue)}: could not open a link: ${why}`;
    // If it has answered, it lives, and the fault lies between the two.
    this.group.fail(
      new SilvicError("peer-lost", text, {
        rank,
        peers: typeof ranks[peer] === "object" ? [rank, peer] : [peer],
        cause,
      }),
    );
  }
}

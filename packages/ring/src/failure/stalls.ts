/**
 * The deadlines of a call that is not moving. Shortly before a warning or a timeout is due, all ranks are asked where
 * they are, so that it can name the ones at fault.
 */

import { type Break, WrongFrame } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { explain, nameDuration, nameRanks } from "@silvic/wire/internal";
import type { PendingCalls } from "../execution/pending.js";
import { ANSWER_MS, type Blame, blame, type Evidence } from "./blame.js";
import { type Asker, Inquiry, TICK_MS } from "./inquiry.js";
import { asSubject, during, frameError } from "./wording.js";

/** A stalled call warns after this long, or after half the stall timeout if that is less. */
const WARNING_MS = 60_000;

/** How long past its time a timeout may wait for a better account than it has, within the margin that `ANSWER_MS` is. */
const DOUBT_MS = ANSWER_MS - 4 * TICK_MS;

/** How long a broken data link waits for its control connection to say why. */
const BROKEN_MS = 3000;

export interface StallOwner {
  readonly rank: number;
  readonly world: number;
  readonly stallTimeout: number;
  readonly isSubgroup: boolean;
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
  inquiry?: Inquiry | undefined;
}

/** The next warning or timeout of a call. */
interface Alarm {
  due: number;
  since: number;
  /** Whether it ends the group. */
  fatal: boolean;
  act: (blame: Blame, silent: boolean) => void;
}

export class Stalls {
  private readonly known = new WeakMap<PendingCalls, Stall>();

  constructor(
    private readonly group: StallOwner,
    private readonly asker: Asker,
  ) {}

  /** Returns how long the queue may be left alone. */
  review(queue: PendingCalls, now: number): number {
    let stall = this.known.get(queue);
    if (stall?.call !== queue.begun)
      this.known.set(queue, (stall = { call: queue.begun, tickedAt: now, brokenFor: 0, warned: NaN }));
    const tick = Math.min(now - stall.tickedAt, 2 * TICK_MS);
    stall.tickedAt = now;
    if (stall.inquiry) stall.inquiry.age += tick;

    const { broken } = queue;
    stall.brokenFor = broken ? stall.brokenFor + tick : 0;
    if (broken?.error instanceof WrongFrame) return this.reviewLabels(queue, stall, broken.error);
    if (broken) this.reviewBroken(queue, broken, stall.brokenFor);
    const unreachable = broken ? undefined : this.unreachableFor(queue);
    if (unreachable !== undefined) this.reviewUnreachable(queue, stall, unreachable);
    if (!queue.busy) return 0;

    const { due, since, fatal, act } = this.nextAlarm(queue, stall);
    const askAt = due - Math.min(ANSWER_MS, (due - since) / 2);
    if (now < askAt) {
      if (unreachable === undefined) stall.inquiry = undefined;
      return broken || unreachable !== undefined ? Math.min(TICK_MS, askAt - now) : askAt - now;
    }
    const evidence = this.inquire(queue, stall, unreachable === undefined && !isJoin(queue));
    if (evidence.ranks.includes("silent") && stall.inquiry!.age < ANSWER_MS) return TICK_MS;
    if (now < due) return Math.min(TICK_MS, due - now);
    const found = blame(evidence);
    const silent = found.peers.map((peer) => evidence.ranks[peer] === "silent");
    // A rank that is missing from a new subgroup may be held up in the parent's split.
    const splitting = this.group.isSubgroup && isJoin(queue) && silent.includes(true);
    // Ranks that owe bytes to the last one that answered have yet to say so.
    const early = !evidence.moving && now - this.asker.control.heardAt < 2 * TICK_MS;
    if ((early || (fatal && (found.doubtful || splitting))) && now < due + DOUBT_MS) return TICK_MS;
    // The inquiry stays, for a timeout that is due too soon after a warning for another.
    act(found, !silent.includes(false));
    return 0;
  }

  private unreachableFor(queue: PendingCalls): number | undefined {
    const { unreachable } = this.asker.mesh;
    if (unreachable.size === 0) return undefined;
    return queue.awaited().find(({ peer }) => unreachable.has(peer) && !queue.links(peer))?.peer;
  }

  private nextAlarm(queue: PendingCalls, stall: Stall): Alarm {
    const { rank, stallTimeout } = this.group;
    const { movedAt, soonest } = queue;
    const timeOut = (text: string, { peers, link }: Blame): void =>
      this.group.fail(new SilvicError("timeout", text, { rank, peers, link }));
    // A call's own timeout replaces both the warning and the stall timeout.
    const ownTimeout = queue.head!.limits?.timeout !== undefined;
    const warning = stall.warned !== movedAt;
    const quiet = ownTimeout ? Infinity : warning ? Math.min(WARNING_MS, stallTimeout / 2) : stallTimeout;

    if (soonest && soonest.deadline <= movedAt + quiet) {
      const { timeout = 0, within = `within ${nameDuration(timeout)}` } = soonest.limits!;
      const act = (found: Blame, silent: boolean): void => {
        if (isJoin(queue) && silent) return this.group.fail(this.group.absence(found.peers, within));
        const what = soonest === queue.head ? asSubject(queue) : `${soonest.name}, queued behind ${during(queue)},`;
        timeOut(`${what} did not finish ${within}: ${found.why}`, found);
      };
      return { due: soonest.deadline, since: soonest.madeAt, fatal: true, act };
    }
    const act = (found: Blame): void => {
      const text = `${asSubject(queue)} has made no progress for ${nameDuration(quiet)}: ${found.why}`;
      if (!warning) return timeOut(text, found);
      stall.warned = movedAt;
      this.group.warn(text, found.peers);
    };
    return { due: movedAt + quiet, since: movedAt, fatal: !warning, act };
  }

  /** Asks the ranks, unless that has been done, and returns what is known so far. */
  private inquire(queue: PendingCalls, stall: Stall, ringWhole: boolean): Evidence {
    return (stall.inquiry ??= new Inquiry(this.asker, queue, stall.tickedAt)).evidence(ringWhole);
  }

  /** A frame has only a digest of its call's label, so the peer is asked what the call is. */
  private reviewLabels(queue: PendingCalls, stall: Stall, frame: WrongFrame): number {
    const status = this.inquire(queue, stall, true).ranks[frame.peer];
    const theirs = typeof status === "object" && status.begun === queue.begun ? status.call : undefined;
    if (status === "silent" && stall.inquiry!.age < ANSWER_MS) return TICK_MS;
    this.group.fail(frameError(this.group.rank, queue, frame, theirs));
    return 0;
  }

  private reviewBroken(queue: PendingCalls, { peer, error }: Break, waited: number): void {
    const { rank, mesh, control } = this.asker;
    const left = control.goodbyes.get(peer);
    if (!left && waited < BROKEN_MS) return;
    const text = left
      ? `lost rank ${peer} (${mesh.addressOf(peer)}) during ${during(queue)}: it ${left.how} before its data arrived`
      : `lost the link between ${nameRanks([rank, peer])} during ${during(queue)}: ${explain(error)}`;
    this.group.fail(
      new SilvicError("peer-lost", text, { rank, peers: left ? [peer] : [rank, peer], link: !left, cause: error }),
    );
  }

  /** A rank that no longer listens may only have passed a failure on, so all who could know of one are heard first. */
  private reviewUnreachable(queue: PendingCalls, stall: Stall, peer: number): void {
    const { rank, mesh } = this.asker;
    const { ranks } = this.inquire(queue, stall, false);
    if (
      stall.inquiry!.age < ANSWER_MS ||
      ranks.some((status, other) => status === "silent" && !mesh.unreachable.has(other))
    )
      return;
    const cause = mesh.unreachable.get(peer)!.error;
    const why = `${explain(cause)}; it has gone, or a firewall is in the way`;
    // If it has answered, it lives, and the fault lies between the two.
    const peers = typeof ranks[peer] === "object" ? [rank, peer] : [peer];
    const lost = `lost rank ${peer} (${mesh.addressOf(peer)}) during ${during(queue)}`;
    const text = `${lost}: rank ${rank} could not open a link to it: ${why}`;
    this.group.fail(new SilvicError("peer-lost", text, { rank, peers, link: peers.length > 1, cause }));
  }
}

function isJoin({ partner, begun }: PendingCalls): boolean {
  return partner === undefined && begun < 1;
}

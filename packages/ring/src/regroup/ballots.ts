/**
 * One member's part in single-decree Paxos, by which a generation agrees on the next. Nothing here waits, sends or looks at a
 * clock, and the outcome is safe whenever these methods are called: `test/every-order.test.ts` tries all orders, up to
 * a bound on the members, ballots and deaths.
 *
 * Paxos needs any two quorums to share a member. "All who are not proven dead" is a quorum here too, and may share none with a
 * majority that decided and then died. So a proposal names the dead that it counts on, and nobody takes a decision from those.
 */

import type { Accepted, RegroupMessage } from "./conversation.js";
import {
  type Generation,
  isQuorum,
  nextGeneration,
  type RegroupOffer,
  type Shortfall,
  votersOf,
} from "./generation.js";

export type Question = Extract<RegroupMessage, { kind: "prepare" | "accept" }>;

export interface Voter {
  id: number;
  minWorld: number;
  offer(): RegroupOffer;
}

/** A ballot is a round times this, plus the proposer's rank. */
const BALLOTS_IN_A_ROUND = 2 ** 20;

export class Ballots {
  decided: Generation | undefined = undefined;
  /** The members that are proven dead. */
  readonly dead = new Set<number>();

  /** As an acceptor: the highest ballot that it has heard of, and what it last accepted. */
  promised = 0;
  private accepted: Accepted | undefined = undefined;

  /** As a proposer: what it has asked in its open ballot, and the answers so far. */
  asking: Question[] = [];
  readonly offers = new Map<number, RegroupOffer>();
  private readonly acceptors = new Set<number>();
  private earlier: Accepted | undefined = undefined;

  constructor(
    private readonly last: Generation,
    private readonly voter: Voter,
  ) {}

  /** The member whose ballot is the highest that this one has heard of. */
  get proposer(): number {
    return this.last.members[this.promised % BALLOTS_IN_A_ROUND]!.id;
  }

  /** The members that may live, and have not answered the last question. */
  get awaited(): number[] {
    const { offers, acceptors, dead } = this;
    // All who promised, and not only a quorum: then any of them that outlives the others knows what was proposed.
    const [asked, answered] = this.asking.length > 1 ? [[...offers.keys()], acceptors] : [this.voters, offers];
    return asked.filter((id) => !answered.has(id) && !dead.has(id));
  }

  /** Whether the answers so far are enough for the ballot to go on. */
  get hasEnough(): boolean {
    const [, accept] = this.asking;
    return accept?.kind === "accept" ? this.isQuorum(this.acceptors, new Set(accept.dead)) : "members" in this.proposal;
  }

  private get voters(): number[] {
    return votersOf(this.last, this.offers);
  }

  /** What was accepted in an earlier ballot may have been decided, so it goes before anything new. */
  private get proposal(): Generation | Shortfall {
    const { last, offers, dead, earlier } = this;
    if (earlier && this.isQuorum(offers, dead)) return earlier.next;
    return nextGeneration(last, { offers, dead, minWorld: this.voter.minWorld });
  }

  answer(question: Question): RegroupMessage {
    const { ballot } = question;
    if (ballot < this.promised) return { kind: "outbid", ballot: this.promised };
    this.promised = ballot;
    if (question.kind === "prepare")
      return { kind: "promise", ballot, offer: this.voter.offer(), accepted: this.accepted };
    this.accepted = { ballot, next: question.next };
    for (const id of question.dead) this.dead.add(id);
    return { kind: "accepted", ballot };
  }

  hear(id: number, message: RegroupMessage): void {
    if (message.kind === "decided" && !this.dead.has(id)) this.decided ??= message.next;
    else if (message.kind === "dead") for (const dead of message.ids) this.dead.add(dead);
    else if (message.kind === "outbid") this.promised = Math.max(this.promised, message.ballot);
    else if (message.kind === "accepted" && message.ballot === this.asking[1]?.ballot) this.acceptors.add(id);
    else if (message.kind === "promise" && message.ballot === this.asking[0]?.ballot && this.asking.length === 1) {
      this.offers.set(id, message.offer);
      if (message.accepted && message.accepted.ballot > (this.earlier?.ballot ?? 0)) this.earlier = message.accepted;
    }
  }

  /** Opens a ballot above all that it has heard of, and returns what to ask the others. */
  prepare(): Question {
    const rank = this.last.members.findIndex(({ id }) => id === this.voter.id);
    this.offers.clear();
    this.acceptors.clear();
    [this.asking, this.earlier] = [[], undefined];
    const round = Math.floor(this.promised / BALLOTS_IN_A_ROUND) + 1;
    return this.ask({ kind: "prepare", ballot: round * BALLOTS_IN_A_ROUND + rank });
  }

  /** Stops waiting for promises. Returns what to ask next, or why there is nothing to propose. */
  propose(): Question | Shortfall {
    const next = this.proposal;
    if ("why" in next) return next;
    return this.ask({
      kind: "accept",
      ballot: this.asking[0]!.ballot,
      next,
      dead: [...this.dead].sort((a, b) => a - b),
    });
  }

  /** Ends the open ballot, with a decision if enough have accepted. */
  close(): void {
    const [, accept] = this.asking;
    if (accept?.kind === "accept" && this.hasEnough) this.decided ??= accept.next;
    this.asking = [];
  }

  private ask(question: Question): Question {
    this.asking.push(question);
    this.hear(this.voter.id, this.answer(question));
    return question;
  }

  private isQuorum(answered: { has(id: number): boolean }, dead: ReadonlySet<number>): boolean {
    return isQuorum(this.voters, (id) => answered.has(id), dead);
  }
}

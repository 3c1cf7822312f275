/**
 * The members of one generation agree on the next, with no master: single-decree Paxos, in which the lowest member that
 * is not known to be dead proposes. It waits until every member has come or is proven dead, or the time is up. If that
 * member is itself stopped or cut off, the others propose in turn once their own time is up.
 */

import { type Deadline, Notifier } from "@silvic/sys/internal";
import type { ContactEvents, Contacts } from "./contacts.js";
import type { Accepted, Conversation, Word } from "./conversation.js";
import {
  type Census,
  type Generation,
  isQuorum,
  nextGeneration,
  type Offer,
  type Shortfall,
  unwitnessed,
  votersOf,
} from "./generation.js";

/** However little time is left, a member that has just been asked something gets this long to answer. */
const ANSWER_MS = 500;

/** After the time is up, each rank lets those below it go first by this much more. */
const STAGGER_MS = 10;

/** A member that cannot go on stays this long past its time, in case another can; and never longer than the second. */
const [LINGER_MS, LATEST_MS] = [3 * ANSWER_MS, 10_000];

/** A ballot is a round times this, plus the proposer's rank. */
const BALLOTS_IN_A_ROUND = 2 ** 20;

export interface Failed {
  reached: number[];
  shortfall: Shortfall;
}

export interface Part extends Pick<Census, "minWorld" | "wasAwaited"> {
  id: number;
  /** When the time is up, on the network's clock. */
  end: number;
  offer(): Offer;
}

/** How a member reaches the others. */
type Reach = Pick<Contacts, "dead" | "reach" | "sayToAll" | "close">;

export class Agreement {
  private outcome: Generation | Failed | undefined = undefined;
  private readonly contacts: Reach;
  private readonly changed = new Notifier();
  private readonly ids: number[];
  private readonly rank: number;

  /** As an acceptor: the highest ballot promised, what was last accepted, and when another member last proposed. */
  private promised = 0;
  private accepted: Accepted | undefined = undefined;
  private proposedAt = -Infinity;
  private readonly visitors = new Set<Conversation>();

  /** As a proposer: what it is asking, the answers so far, and when the last came. */
  private asking: Extract<Word, { kind: "prepare" | "accept" }>[] = [];
  private readonly offers = new Map<number, Offer>();
  private readonly acceptors = new Set<number>();
  private earlier: Accepted | undefined = undefined;
  private answeredAt = 0;

  constructor(
    private readonly life: Deadline,
    contactsFor: (events: ContactEvents) => Reach,
    private readonly last: Generation,
    private readonly part: Part,
  ) {
    this.ids = last.members.map(({ id }) => id);
    this.rank = this.ids.indexOf(part.id);
    this.contacts = contactsFor({
      opening: (id) => {
        this.answeredAt = this.now;
        return [{ kind: "hello", generation: last.number, out: !this.ids.includes(id) }, ...this.asking];
      },
      hear: (id, word) => this.hear(id, word),
      changed: () => this.changed.notify(),
    });
  }

  private get now(): number {
    return this.life.network.now();
  }

  private get census(): Census {
    const { minWorld, end } = this.part;
    // A member that slept through this regroup's time was waited for in it.
    const wasAwaited = this.part.wasAwaited || this.now > end;
    return { offers: this.offers, dead: this.contacts.dead, minWorld, wasAwaited };
  }

  /** The generation that comes back may be one that this member is not in. */
  async run(): Promise<Generation | Failed> {
    const { end } = this.part;
    const giveUpAt = (): number => Math.max(end, this.proposedAt) + LINGER_MS;
    let failed: Failed | undefined;
    try {
      while (!this.outcome && this.now < end + LATEST_MS) {
        await this.until(
          () => !failed && this.isFirst(),
          () => (failed ? giveUpAt() : this.turnAt()),
        );
        if (this.outcome || failed) break;
        failed = await this.propose();
        if (failed?.shortfall.final) this.contacts.sayToAll({ kind: "failed", ...(this.outcome = failed) });
      }
      const missing = this.ids.filter((id) => !this.offers.has(id) && id !== this.part.id);
      const shortfall = { why: "they could not agree, as members kept coming and going", missing, final: false };
      return this.outcome ?? failed ?? { reached: [...new Set([this.part.id, ...this.offers.keys()])], shortfall };
    } finally {
      if (this.outcome && "members" in this.outcome) {
        const word = { kind: "decided", next: this.outcome } as const;
        this.contacts.sayToAll(word);
        for (const visitor of this.visitors) visitor.say(word);
      }
      void this.contacts.close();
    }
  }

  /** What a member of this generation says on a connection that it has dialled. */
  answer(visitor: Conversation, word: Word): void {
    this.visitors.add(visitor);
    if (word.kind === "decided") this.conclude(word.next);
    else if (word.kind === "failed") this.conclude(word);
    else if (word.kind === "prepare" || word.kind === "accept") {
      this.proposedAt = this.now;
      visitor.say(this.vote(word));
      this.changed.notify();
    }
  }

  conclude(outcome: Generation | Failed): void {
    this.outcome ??= outcome;
    this.changed.notify();
  }

  private vote(word: Extract<Word, { kind: "prepare" | "accept" }>): Word {
    const { ballot } = word;
    if (ballot < this.promised) return { kind: "outbid", ballot: this.promised };
    this.promised = ballot;
    if (word.kind === "prepare") return { kind: "promise", ballot, offer: this.part.offer(), accepted: this.accepted };
    this.accepted = { ballot, next: word.next };
    return { kind: "accepted", ballot };
  }

  private hear(id: number, word: Word): void {
    this.answeredAt = this.now;
    if (word.kind === "decided") this.outcome ??= word.next;
    else if (word.kind === "outbid" && word.ballot > this.promised)
      [this.promised, this.proposedAt] = [word.ballot, this.now];
    else if (word.kind === "accepted" && word.ballot === this.asking[0]?.ballot) this.acceptors.add(id);
    else if (word.kind === "promise" && word.ballot === this.asking[0]?.ballot && this.asking.length === 1) {
      this.offers.set(id, word.offer);
      if (word.accepted && word.accepted.ballot > (this.earlier?.ballot ?? 0)) this.earlier = word.accepted;
    }
    this.changed.notify();
  }

  /** Whether all who would propose before this member are dead. It watches the first that may not be. */
  private isFirst(): boolean {
    const proposer = this.ids[this.promised % BALLOTS_IN_A_ROUND]!;
    const ahead = [proposer, ...this.ids.slice(0, this.rank)].find(
      (id) => id !== this.part.id && !this.contacts.dead.has(id),
    );
    if (ahead !== undefined) this.contacts.reach(ahead);
    return ahead === undefined;
  }

  private turnAt(): number {
    return Math.max(this.part.end + ANSWER_MS, this.proposedAt + 2 * ANSWER_MS) + this.rank * STAGGER_MS;
  }

  /** One ballot. It ends with the outcome set, with why there can be none, or with neither if another member has outbid it. */
  private async propose(): Promise<Failed | undefined> {
    const { last, contacts, offers, acceptors, part } = this;
    const { dead } = contacts;
    const ballot = (Math.floor(this.promised / BALLOTS_IN_A_ROUND) + 1) * BALLOTS_IN_A_ROUND + this.rank;
    const over = (): boolean => this.outcome !== undefined || this.promised !== ballot;
    const timeUp = (): number => Math.max(part.end, this.answeredAt + ANSWER_MS);
    offers.clear();
    acceptors.clear();
    [this.asking, this.earlier] = [[], undefined];
    try {
      this.ask({ kind: "prepare", ballot });
      for (const { id } of [...last.members, ...last.leftOut.flatMap(({ absent }) => absent)])
        if (id !== part.id) contacts.reach(id);
      const allKnown = (): boolean =>
        votersOf(last, offers).every((id) => offers.has(id) || dead.has(id)) &&
        unwitnessed(last, this.census).length === 0;
      await this.until(() => over() || allKnown(), timeUp);
      if (over()) return undefined;

      const voters = votersOf(last, offers);
      const adopted = isQuorum(voters, (id) => offers.has(id), dead)
        ? (this.earlier as Accepted | undefined)?.next
        : undefined;
      const next = adopted ?? nextGeneration(last, this.census);
      if ("why" in next) return { reached: voters.filter((id) => offers.has(id) && !dead.has(id)), shortfall: next };
      this.ask({ kind: "accept", ballot, next });
      // All who were reached, and not only a quorum: then any of them that outlives the others knows what was proposed.
      await this.until(() => over() || [...offers.keys()].every((id) => acceptors.has(id) || dead.has(id)), timeUp);
      if (isQuorum(voters, (id) => acceptors.has(id), dead)) this.outcome ??= next;
      return undefined;
    } finally {
      this.asking = [];
    }
  }

  private ask(word: Extract<Word, { kind: "prepare" | "accept" }>): void {
    this.asking.push(word);
    this.contacts.sayToAll(word);
    this.hear(this.part.id, this.vote(word));
  }

  /** Until there is an outcome, `done` says so, or the time that `at` gives has come. */
  private async until(done: () => boolean, at: () => number): Promise<void> {
    const over = (): boolean => this.outcome !== undefined || done();
    while (!over() && this.now < at()) {
      await this.life.scope(async (timer) => {
        let rung = false;
        const ringing = timer.sleep(at() - this.now).finally(() => ((rung = true), this.changed.notify()));
        ringing.catch(() => {});
        while (!rung && !over()) await this.changed.next();
        this.life.signal.throwIfAborted();
      });
    }
  }
}

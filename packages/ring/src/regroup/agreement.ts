/**
 * When a member takes each step of `Ballots`. The lowest member that can be reached proposes. It waits until every member has
 * come or is proven dead, or the time is up; a majority does not wait for members that refuse connections. If that member is
 * itself stopped or cut off, the others propose in turn once their own time is up.
 */

import { type Deadline, Notifier } from "@silvic/sys/internal";
import { Ballots, type Voter } from "./ballots.js";
import type { ContactEvents, Contacts } from "./contacts.js";
import type { Conversation, RegroupMessage } from "./conversation.js";
import type { Generation, Shortfall } from "./generation.js";

/** However little time is left, a member that has just been asked something gets this long to answer. */
const ANSWER_MS = 500;

/** After the time is up, each rank lets those below it go first by this much more. */
const STAGGER_MS = 10;

/** A member that cannot go on stays this long past its time, in case another can; and never longer than the second. */
const [LINGER_MS, LATEST_MS] = [3 * ANSWER_MS, 10_000];

export interface Participant extends Voter {
  /** When the time is up, on the network's clock. */
  end: number;
}

/** How a member reaches the others. */
type Reach = Pick<Contacts, "refusing" | "reach" | "sayToAll" | "close">;

export class Agreement {
  private readonly ballots: Ballots;
  /** Why no member can go on, once that is certain. */
  private hopeless: Shortfall | undefined = undefined;
  private readonly contacts: Reach;
  private readonly visitors = new Set<Conversation>();
  private readonly changed = new Notifier();
  private readonly ids: number[];
  /** When another member last proposed, and when this one last got an answer. */
  private proposedAt = -Infinity;
  private answeredAt = 0;

  constructor(
    private readonly life: Deadline,
    contactsFor: (events: ContactEvents) => Reach,
    last: Generation,
    private readonly participant: Participant,
  ) {
    this.ids = last.members.map(({ id }) => id);
    this.ballots = new Ballots(last, participant);
    this.contacts = contactsFor({
      opening: () => {
        this.answeredAt = this.now;
        return [{ kind: "hello", generation: last.number }, ...this.ballots.asking];
      },
      hear: (id, message) => this.hear(id, message),
      changed: () => this.changed.notify(),
    });
  }

  private get now(): number {
    return this.life.network.now();
  }

  private get outcome(): Generation | Shortfall | undefined {
    return this.hopeless ?? this.ballots.decided;
  }

  /** The generation that comes back may be one that this member is not in. */
  async run(): Promise<Generation | Shortfall> {
    const { id, end } = this.participant;
    let shortfall: Shortfall | undefined;
    try {
      while (!this.outcome && this.now < end + LATEST_MS) {
        await this.until(() => (shortfall ? Math.max(end, this.proposedAt) + LINGER_MS : this.turnAt()));
        if (this.outcome || shortfall) break;
        shortfall = await this.propose();
        if (shortfall?.final) this.contacts.sayToAll({ kind: "failed", shortfall: (this.hopeless = shortfall) });
      }
      const reached = this.ids.filter((other) => other === id || this.ballots.offers.has(other));
      const missing = this.ids.filter((other) => !reached.includes(other));
      const why = "they could not agree, as members kept coming and going";
      return this.outcome ?? shortfall ?? { why, reached, missing, final: false };
    } finally {
      if (this.outcome && "members" in this.outcome) {
        const message = { kind: "decided", next: this.outcome } as const;
        this.contacts.sayToAll(message);
        for (const visitor of this.visitors) visitor.say(message);
      }
      this.contacts.close();
    }
  }

  /** What a member of this generation says on a connection that it has dialled. */
  answer(id: number, visitor: Conversation, message: RegroupMessage): void {
    const { ballots } = this;
    if (!this.visitors.has(visitor) && ballots.dead.size > 0) visitor.say({ kind: "dead", ids: [...ballots.dead] });
    this.visitors.add(visitor);
    if (message.kind === "decided") ballots.hear(id, message);
    else if (message.kind === "failed" && !ballots.decided) this.hopeless ??= message.shortfall;
    else if (message.kind === "prepare" || message.kind === "accept") {
      this.proposedAt = this.now;
      visitor.say(ballots.answer(message));
    }
    this.changed.notify();
  }

  /** This member has proof of a death, which it passes on to those who have dialled it. */
  noteDeath(id: number): void {
    const message: RegroupMessage = { kind: "dead", ids: [id] };
    this.ballots.hear(this.participant.id, message);
    for (const visitor of this.visitors) visitor.say(message);
    this.changed.notify();
  }

  private hear(id: number, message: RegroupMessage): void {
    this.answeredAt = this.now;
    if (message.kind === "outbid" && message.ballot > this.ballots.promised) this.proposedAt = this.now;
    this.ballots.hear(id, message);
    this.changed.notify();
  }

  private isGone(id: number): boolean {
    return this.ballots.dead.has(id) || this.contacts.refusing.has(id);
  }

  /** When this member is to propose. It watches the first member that should do so before it. */
  private turnAt(): number {
    const { id, end } = this.participant;
    const { proposer, dead } = this.ballots;
    const rank = this.ids.indexOf(id);
    const ahead = [proposer, ...this.ids.slice(0, rank)].find((other) => other !== id && !this.isGone(other));
    if (ahead !== undefined) this.contacts.reach(ahead);
    else if (proposer === id || dead.has(proposer)) return -Infinity;
    // A proposer that refuses this member may be at work behind a firewall, and the two must not outbid each other for ever.
    const quietAt = this.proposedAt + 2 * ANSWER_MS;
    return (ahead === undefined ? quietAt : Math.max(quietAt, end + ANSWER_MS)) + rank * STAGGER_MS;
  }

  /** One ballot. It ends with a decision, with why there can be none, or with neither if too few have accepted. */
  private async propose(): Promise<Shortfall | undefined> {
    const { ballots, contacts, participant } = this;
    const prepare = ballots.prepare();
    const isOutbid = (): boolean => ballots.promised !== prepare.ballot;
    const answersDueAt = (): number => {
      const { awaited } = ballots;
      const isOver = awaited.length === 0 || (awaited.every((id) => this.isGone(id)) && ballots.hasEnough);
      return isOver || isOutbid() ? -Infinity : Math.max(participant.end, this.answeredAt + ANSWER_MS);
    };
    const ask = (question: RegroupMessage): Promise<void> => {
      this.answeredAt = this.now;
      contacts.sayToAll(question);
      return this.until(answersDueAt);
    };
    try {
      for (const id of this.ids) if (id !== participant.id && !ballots.dead.has(id)) contacts.reach(id);
      await ask(prepare);
      if (this.outcome || isOutbid()) return undefined;
      const accept = ballots.propose();
      if ("why" in accept) return accept;
      await ask(accept);
      return undefined;
    } finally {
      ballots.close();
    }
  }

  /** Until there is an outcome, or the time that `at` gives has come. That time may change with each piece of news. */
  private async until(at: () => number): Promise<void> {
    for (let due: number; !this.outcome && this.now < (due = at());) {
      await this.life.scope(async (timer) => {
        let rung = false;
        timer
          .sleep(due - this.now)
          .finally(() => ((rung = true), this.changed.notify()))
          .catch(() => {});
        while (!rung && !this.outcome && at() >= due) await this.changed.next();
        this.life.signal.throwIfAborted();
      });
    }
  }
}

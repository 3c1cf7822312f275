/** A group's recvs and probes: reading each sender's messages, and bringing them where the matcher says that they go. */

import { type Interest, READABLE } from "@silvic/sys";
import { type Break, COPY, type Links, type View } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { fresh } from "../calls/elements.js";
import { valueOf } from "../calls/serializing.js";
import { rejected } from "../execution/call.js";
import type { Runnable } from "../execution/engine.js";
import { ArrayChanged, executionFor, type QueueOwner } from "../execution/queue.js";
import type { MessageType } from "./envelope.js";
import { Inbox, type Message, type Sorter } from "./inbox.js";
import { fits, Matcher, type Sender } from "./matcher.js";
import { nameSend } from "./outbox.js";
import { Patience } from "./patience.js";
import { type Receive, Receives } from "./receives.js";

export interface ReceiverOwner extends QueueOwner {
  readonly world: number;
  fail(error: SilvicError): void;
  /** Whether the peer has left, and all that it sent has been read. */
  exhausted(peer: number, read: number): boolean;
  /** May end the group, if nobody is left who could send what the queue waits for. */
  checkSenders(queue: Receives): void;
}

export class Receiver implements Runnable, Sorter {
  readonly inboxes: Inbox[] = [];
  finished = 0;
  milliseconds = 0;
  waitingMilliseconds = 0;

  private readonly inboxOf: (Inbox | undefined)[] = [];
  private readonly matcher = new Matcher<Receives, Message>();
  /** Those whose message is being read. */
  private readonly reading = new Map<Inbox, Receives>();
  private readonly broken = new Set<Inbox>();
  private made = 0;
  private readonly patience = new Patience();
  /** Whether the recv that is about to be submitted has been tried at once. */
  private tried = false;
  private clockedAt = 0;

  constructor(
    private readonly owner: ReceiverOwner,
    private readonly links: Links,
  ) {}

  get busy(): boolean {
    return this.matcher.busy || this.reading.size > 0;
  }

  get waitsForAny(): boolean {
    return this.matcher.awaits("any");
  }

  get sharesThread(): boolean {
    return this.owner.sharesThread;
  }

  get queues(): Receives[] {
    return [...this.reading.values(), ...this.matcher.lines, ...this.matcher.probes];
  }

  inbox(peer: number): Inbox {
    let inbox = this.inboxOf[peer];
    if (inbox) return inbox;
    inbox = new Inbox(peer, executionFor(this.owner, this.links, peer), this);
    this.inboxOf[peer] = inbox;
    this.inboxes.push(inbox);
    return inbox;
  }

  readFrom(peer: number): number {
    return this.inboxOf[peer]?.count ?? 0;
  }

  /** A recv that is over at once, with no call made of it; or else nothing, and the recv must be submitted at once. */
  receiveAtOnce(from: number, tag: number, type: MessageType, array: View, size: number): Promise<unknown> | undefined {
    const inbox = this.inboxOf[from];
    if (!inbox?.execution.runAtOnce || inbox.next || this.matcher.holds(from) || (this.busy && this.isAwaited(inbox)))
      return undefined;
    const { engine, sharesThread } = this.owner;
    const { execution } = inbox;
    const patient = !sharesThread && this.patience.allows();
    const done = inbox.takeAtOnce(tag, type, array, patient ? engine.patience : 0, engine.crowded);
    if (patient) this.patience.note(done || execution.offer !== undefined);
    this.tried = !done;
    if (!done) return undefined;
    this.made++;
    this.finished++;
    return engine.settled({ from, length: execution.sizes[0]! / size }, execution.endedAt);
  }

  submit(call: Receive): Promise<unknown> {
    const { owner } = this;
    const { from } = call;
    const { tried } = this;
    this.tried = false;
    const now = (call.madeAt = this.clockedAt = owner.network.now());
    call.number = ++this.made;
    if (from !== "any") this.inbox(from);
    const queue = call.type ? this.matcher.join(call, () => this.queueFor(from)) : this.queueFor(from);
    if (!call.type) this.matcher.probes.add(queue);
    if (queue.push(call, now)) {
      owner.began(queue);
      this.attempt(() => this.look(call));
    }
    if (!call.over && call.until <= now) this.endProbe(queue, undefined);
    if (!call.over) {
      const patient = from !== "any" && !tried && this.patience.allows();
      owner.engine.start(this, patient);
      if (patient) this.patience.note(call.over);
    }
    if (!call.over) return call.promise(true);
    return call.error ? rejected(call.error) : owner.engine.settled(call.result, now);
  }

  /** Reads what has come from a sender, whether or not anything waits for it. */
  drain(inbox: Inbox): void {
    this.attempt(() => {
      while (inbox.read(0, false));
    });
  }

  roomFor(inbox: Inbox, message: Message): View | undefined {
    const queue = this.matcher.lineFor(inbox.peer, message.tag);
    if (!queue) {
      this.answerProbes(inbox);
      return this.matcher.reserve(inbox.peer, message) ? Buffer.allocUnsafe(message.bytes) : undefined;
    }
    const room = this.check(queue.head!, inbox, message) ?? fresh(this.owner, "Buffer", message.bytes);
    this.reading.set(inbox, this.take(queue, inbox));
    return room;
  }

  arrived(inbox: Inbox, message: Message): void {
    const queue = this.reading.get(inbox);
    if (queue) return this.finish(queue, inbox, message);
    this.matcher.hold(inbox.peer, message);
    this.deliverHeld(inbox, message.tag);
    this.answerProbes(inbox);
  }

  /** Lets go of all recvs, which the owner has rejected, and of the runners. */
  release(): void {
    this.matcher.clear();
    this.reading.clear();
    for (const { execution } of this.inboxes) execution.release();
  }

  resume(): void {
    for (const queue of this.reading.values()) if (!queue.head!.intact) this.owner.crashed(queue, new ArrayChanged());
  }

  advance(patience: number): boolean {
    const { inboxes } = this;
    const awaited =
      inboxes.length === 1 ? inboxes : this.matcher.inTurn(inboxes).filter((inbox) => this.isAwaited(inbox));
    let moved = false;
    try {
      for (let at = 0, count = awaited.length; at < count; at++) {
        const inbox = awaited[at]!;
        if (!this.isAwaited(inbox) || !inbox.read(count === 1 ? patience : 0, this.owner.engine.crowded)) continue;
        moved = true;
        const queue = this.reading.get(inbox);
        if (queue) queue.movedAt = this.owner.network.now();
      }
    } catch (error) {
      this.crashInReading(error);
    }
    return moved;
  }

  clock(now: number, moved: boolean): void {
    if (this.busy && !moved) this.waitingMilliseconds += Math.max(0, now - this.clockedAt);
    this.clockedAt = now;
  }

  interests(): Interest[] {
    const open = this.inboxes.filter((inbox) => this.isAwaited(inbox) && !inbox.blocked && !inbox.execution.broken);
    return open.map(({ peer }) => ({ socket: this.links(peer)?.socket, events: READABLE }));
  }

  review(now: number): number {
    let patience = Infinity;
    for (const queue of this.queues) {
      const until = queue.head?.until ?? Infinity;
      if (until <= now) this.endProbe(queue, undefined);
      else if (until < Infinity) patience = Math.min(patience, until - now);
      else if (queue.busy) this.owner.checkSenders(queue);
      if (queue.busy && until === Infinity) patience = Math.min(patience, this.owner.review(queue, now));
    }
    return patience;
  }

  crash(error: unknown): void {
    const [queue] = this.queues;
    if (error instanceof SilvicError) this.owner.fail(error);
    else this.owner.crashed(queue ?? this.queueFor("any"), error);
  }

  private attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.crashInReading(error);
    }
  }

  private crashInReading(error: unknown): void {
    this.crash([...this.reading.values()].every(({ head }) => head!.intact) ? error : new ArrayChanged());
  }

  /** For a new call: each sender in turn gets to offer what is held, and then what is on its link. */
  private look(call: Receive): void {
    for (const inbox of call.from === "any" ? this.matcher.inTurn(this.inboxes) : [this.inbox(call.from)]) {
      if (call.type) this.deliverHeld(inbox, call.tag);
      else this.answerProbes(inbox);
      if (call.from === "any" || !call.type) while (this.waits(call) && inbox.read(0, false));
      if (!this.waits(call)) return;
    }
  }

  private waits(call: Receive): boolean {
    return !call.over && (!call.type || this.matcher.lineOf(call)?.head === call);
  }

  private isAwaited(inbox: Inbox): boolean {
    return this.reading.has(inbox) || this.matcher.awaits(inbox.peer);
  }

  private queueFor(from: Sender): Receives {
    return new Receives(this.links, from, this.breakFor);
  }

  /** The one that was seen first, as a later break may be only the echo of that. */
  private readonly breakFor = (from: Sender): Break | undefined => {
    for (const inbox of this.inboxes) if (inbox.execution.broken) this.broken.add(inbox);
    return [...this.broken].find(
      ({ peer, count }) => (from === "any" || from === peer) && !this.owner.exhausted(peer, count),
    )?.execution.broken;
  };

  /** Gives a queue's head the inbox's message. Returns a queue of that call alone, for while the message is read. */
  private take(queue: Receives, inbox: Inbox): Receives {
    const call = queue.head!;
    const [now, own] = [this.owner.network.now(), this.queueFor(inbox.peer)];
    own.push(call, now);
    own.beganAt = queue.beganAt;
    queue.shift(now);
    this.matcher.served(call, inbox.peer);
    if (queue.busy) this.owner.began(queue);
    return own;
  }

  private deliverHeld(inbox: Inbox, tag: number): void {
    const queue = this.matcher.lineFor(inbox.peer, tag);
    const message = queue && this.matcher.takeHeld(inbox.peer, tag);
    if (!message) return;
    const array = this.check(queue.head!, inbox, message);
    if (array) this.owner.network.kernels.fold(COPY, array, 0, message.room!, 0, message.bytes);
    this.finish(this.take(queue, inbox), inbox, message);
    for (const each of this.inboxes) if (each.blocked) each.unblocked.notify();
  }

  /** Returns the call's array, if it has one. */
  private check(call: Receive, { peer }: Inbox, message: Message): View | undefined {
    const [{ rank }, { type, length, tag }] = [this.owner, message];
    if (!call.intact)
      throw new SilvicError("config", `an array of rank ${rank} was transferred or resized during ${call.name}`, {
        rank,
        peers: [rank],
      });
    if (fits(message, call.type, call.room)) return call.array;
    const text = `a message does not fit: rank ${rank} called ${call.name}, rank ${peer} called ${nameSend(type, length, rank, tag)}`;
    throw new SilvicError("mismatch", text, { rank, peers: [rank, peer] });
  }

  private finish(queue: Receives, inbox: Inbox, { length, room }: Message): void {
    const [call, from] = [queue.head!, inbox.peer];
    // Among the group's queues while a value is decoded, so that a failure there rejects the call.
    const other = this.reading.get(inbox);
    this.reading.set(inbox, queue);
    const result = call.array ? { from, length } : { from, value: valueOf(this.owner, room!, from) };
    if (other && other !== queue) this.reading.set(inbox, other);
    else this.reading.delete(inbox);
    const milliseconds = queue.movedAt - queue.beganAt;
    this.milliseconds += milliseconds;
    this.finished++;
    call.finish(result);
    this.owner.ended(queue, call, milliseconds);
  }

  private answerProbes(inbox: Inbox): void {
    for (const queue of this.matcher.probes) {
      const message = this.matcher.answerTo(queue.head!, inbox.peer, inbox.blocked ? inbox.next : undefined);
      if (message) this.endProbe(queue, { from: inbox.peer, length: message.length });
    }
  }

  private endProbe(queue: Receives, result: unknown): void {
    const call = queue.head!;
    const milliseconds = this.owner.network.now() - queue.beganAt;
    this.matcher.probes.delete(queue);
    call.finish(result);
    this.owner.ended(queue, call, milliseconds);
    queue.head = undefined;
  }
}

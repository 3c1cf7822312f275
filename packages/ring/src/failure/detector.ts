/** A group's failure detector: it hears what the other ranks say, watches calls that wait, and says when the group is lost. */

import { READABLE } from "@silvic/sys";
import { type Network, WrongFrame } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { causeOf, errorOf, nameRanks } from "@silvic/wire/internal";
import type { Engine } from "../execution/engine.js";
import type { PendingCalls } from "../execution/pending.js";
import type { CallQueue } from "../execution/queue.js";
import type { Mesh } from "../links/mesh.js";
import type { Mailboxes } from "../messages/mailboxes.js";
import type { Receives } from "../messages/receives.js";
import { decodeHeader, nameCall } from "../protocol/frame.js";
import type { Goodbye, Status } from "../protocol/notice.js";
import { wrap } from "../schedules/schedule.js";
import { Control } from "./control.js";
import type { Asker } from "./inquiry.js";
import { type StallOwner, Stalls } from "./stalls.js";
import { crashError, departureError, during, lossError } from "./wording.js";

/** A group, as its detector sees it. */
export interface DetectorOwner extends StallOwner {
  readonly mesh: Mesh;
  /** Whether this rank has a call pending in the group's parent or in a subgroup. */
  readonly busyElsewhere: boolean;
}

/** The group's calls. */
export interface WatchedCalls {
  readonly network: Network;
  readonly engine: Engine;
  readonly collectives: CallQueue;
  readonly mailboxes: Mailboxes;
  readonly queues: PendingCalls[];
}

export class Detector implements Asker {
  readonly rank: number;
  readonly world: number;
  readonly mesh: Mesh;
  readonly control: Control;
  readonly stalls: Stalls;
  /** Of the ranks that have left, the one that finished fewest collectives. */
  firstToLeave: Goodbye | undefined = undefined;

  constructor(
    private readonly owner: DetectorOwner,
    private readonly calls: WatchedCalls,
  ) {
    const { rank, world, mesh } = owner;
    [this.rank, this.world, this.mesh] = [rank, world, mesh];
    this.stalls = new Stalls(owner, this);
    this.control = new Control(rank, world, {
      aborted: (cause) => owner.fail(errorOf(cause, rank)),
      departed: (goodbye) => this.departed(goodbye),
      lost: (peer, error) => {
        const queue = calls.queues.find(({ busy }) => busy) ?? calls.collectives;
        owner.fail(lossError(rank, queue, peer, mesh.addressOf(peer), error));
      },
      heard: () => calls.engine.wake(),
      status: (round) => this.status(round),
      now: () => calls.network.now(),
    });
  }

  /** For something thrown while the queue's call ran. */
  crashed(queue: PendingCalls, error: unknown): void {
    const { collectives } = this.calls;
    const labelled =
      error instanceof WrongFrame && queue === collectives && decodeHeader(error.header)?.signature.label;
    if (labelled) collectives.execution.breakOff(error.peer, error);
    else if (queue.busy || queue.partner === "any") this.owner.fail(crashError(this.rank, queue, error));
  }

  status(round: number): Status {
    const { calls, mesh } = this;
    const { begun, finished, busy, signature } = calls.collectives;
    const reading = busy ? calls.collectives.awaited().find(({ events }) => events === READABLE) : undefined;
    return {
      kind: "status",
      rank: this.rank,
      round,
      begun,
      finished,
      call: signature ? nameCall(signature) : "",
      ...calls.mailboxes.status(() => this.senders()),
      reading: reading?.peer ?? null,
      opening: mesh.opening(),
      elsewhere: this.owner.busyElsewhere,
      traffic: mesh.links.data.flatMap((link) =>
        link ? [[link.peer, link.stream.traffic("written"), link.stream.traffic("read")] as const] : [],
      ),
      quiet: Math.floor(calls.network.now() - calls.queues.reduce((last, { movedAt }) => Math.max(last, movedAt), 0)),
    };
  }

  sayFailed(error: SilvicError): void {
    this.control.tell({ kind: "abort", cause: causeOf(error) });
  }

  sayGoodbye(how: string): void {
    const { collectives, mailboxes } = this.calls;
    this.control.tell({
      kind: "goodbye",
      rank: this.rank,
      how,
      finished: collectives.finished,
      messages: mailboxes.tally(),
    });
  }

  /** A goodbye fails only a collective or a send that the rank did not finish its part of. */
  checkDepartures(queue: PendingCalls): void {
    const { partner } = queue;
    if (partner === "any" || !queue.busy) return;
    if (partner !== undefined && queue !== this.calls.mailboxes.outboxes.get(partner)?.queue) return;
    const goodbye = partner === undefined ? this.firstToLeave : this.control.goodbyes.get(partner);
    if (goodbye && queue.begun > (partner === undefined ? goodbye.finished : this.tallyOf(goodbye).received))
      this.owner.fail(departureError(this.rank, queue, goodbye, this.mesh.addressOf(goodbye.rank)));
  }

  /** Whether the peer has left, and all that it sent has been read. */
  exhausted(peer: number, read: number): boolean {
    const goodbye = this.control.goodbyes.get(peer);
    return goodbye ? read >= this.tallyOf(goodbye).sent : this.mesh.refused.has(peer);
  }

  /** Fails a recv for which no message can come any more. */
  checkSenders(queue: Receives): void {
    const { rank, world, control, mesh, calls } = this;
    if (!this.firstToLeave) return;
    const { partner } = queue;
    if (partner !== "any") {
      const goodbye = control.goodbyes.get(partner);
      if (goodbye && this.exhausted(partner, calls.mailboxes.receiver.readFrom(partner)))
        this.owner.fail(departureError(rank, queue, goodbye, mesh.addressOf(partner)));
      return;
    }
    const senders = this.senders();
    // News goes round the ring, which now has gaps.
    const next = senders
      .filter((peer) => !control.goodbyes.has(peer))
      .sort((a, b) => wrap(a - rank, world) - wrap(b - rank, world))[0];
    if (next !== undefined) mesh.watch(next);
    const toSelf = calls.mailboxes.outboxes.get(rank)?.queue;
    if (senders.length > 0 || (toSelf?.begun ?? 0) > calls.mailboxes.receiver.readFrom(rank)) return;
    const peers = [...Array(world).keys()].filter((peer) => peer !== rank);
    const text = `nobody is left to send during ${during(queue)}: ${nameRanks(peers)} ${world > 2 ? "have" : "has"} left`;
    this.owner.fail(new SilvicError("peer-lost", text, { rank, peers }));
  }

  /** The other ranks from which a message may yet come. */
  private senders(): number[] {
    const { receiver } = this.calls.mailboxes;
    return [...Array(this.world).keys()].filter(
      (peer) => peer !== this.rank && !this.exhausted(peer, receiver.readFrom(peer)),
    );
  }

  private tallyOf({ messages }: Goodbye): { sent: number; received: number } {
    const [, sent = 0, received = 0] = messages.find(([other]) => other === this.rank) ?? [];
    return { sent, received };
  }

  private departed(goodbye: Goodbye): void {
    const { calls } = this;
    if (goodbye.finished < (this.firstToLeave?.finished ?? Infinity)) this.firstToLeave = goodbye;
    for (const queue of calls.queues) this.checkDepartures(queue);
    calls.engine.wake();
  }
}

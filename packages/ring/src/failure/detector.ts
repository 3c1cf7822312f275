/** A group's failure detector: it hears what the other ranks say, watches calls that wait, and says when the group is lost. */

import { READABLE } from "@silvic/sys";
import { SilvicError } from "@silvic/wire";
import { causeOf, errorOf, nameRanks } from "@silvic/wire/internal";
import { WrongFrame } from "../execution/execution.js";
import type { PendingCalls } from "../execution/pending.js";
import type { Mesh } from "../links/mesh.js";
import type { Receives } from "../messages/receives.js";
import { decodeHeader, nameCall } from "../protocol/frame.js";
import type { Goodbye, Status } from "../protocol/notice.js";
import { wrap } from "../schedules/schedule.js";
import type { Session } from "../session.js";
import { Control } from "./control.js";
import { Stalls, type Watched } from "./stalls.js";
import { crashError, departureError, during, lossError } from "./wording.js";

export class Detector implements Watched {
  readonly rank: number;
  readonly world: number;
  readonly stallTimeout: number;
  readonly isSubgroup: boolean;
  readonly control: Control;
  readonly stalls = new Stalls(this);
  /** Of the ranks that have left, the one that finished fewest collectives. */
  firstToLeave: Goodbye | undefined = undefined;

  constructor(private readonly session: Session) {
    const { rank, world, network, engine } = session;
    [this.rank, this.world, this.stallTimeout] = [rank, world, session.member.settings.stallTimeout];
    this.isSubgroup = session.membership.parent !== undefined;
    this.control = new Control(rank, world, {
      aborted: (cause) => session.fail(errorOf(cause, rank)),
      departed: (goodbye) => this.departed(goodbye),
      lost: (peer, error) => {
        const queue = session.queues.find(({ busy }) => busy) ?? session.collectives;
        session.fail(lossError(rank, queue, peer, this.mesh.addressOf(peer), error));
      },
      heard: () => engine.wake(),
      status: (round) => this.status(round),
      now: () => network.now(),
    });
  }

  get mesh(): Mesh {
    return this.session.mesh;
  }

  fail(error: SilvicError): void {
    this.session.fail(error);
  }

  /** For something thrown while the queue's call ran. */
  crashed(queue: PendingCalls, error: unknown): void {
    const { collectives } = this.session;
    const labelled =
      error instanceof WrongFrame && queue === collectives && decodeHeader(error.header)?.signature.label;
    if (labelled) collectives.executor.breakOff(error.peer, error);
    else if (queue.busy || queue.partner === "any") this.fail(crashError(this.rank, queue, error));
  }

  warn(text: string, peers: number[]): void {
    const message = `rank ${this.rank}: ${text}`;
    process.emitWarning(message, "SilvicWarning", "SILVIC_STALL");
    this.session.reporter.publish("warning", { message, peers });
  }

  absence(silent: number[], within: string): SilvicError {
    const { member, membership } = this.session;
    // Ranks that met at a coordinator have all arrived, and may still be waiting for rank 0 to hand out the addresses.
    const atCoordinator = member.router?.metAtCoordinator && !this.isSubgroup && membership.generation.number === 0;
    const peers = atCoordinator && silent.includes(0) ? [0] : silent;
    const text = `${nameRanks(peers)} did not join ${within}${member.router?.acceptor.strays ?? ""}`;
    return new SilvicError("timeout", text, { rank: this.rank, peers });
  }

  status(round: number): Status {
    const { session, mesh } = this;
    const { begun, finished, busy, executor } = session.collectives;
    const reading = busy ? executor.awaited().find(({ events }) => events === READABLE) : undefined;
    return {
      kind: "status",
      rank: this.rank,
      round,
      begun,
      finished,
      call: executor.signature ? nameCall(executor.signature) : "",
      ...session.mailboxes.status(() => this.senders()),
      reading: reading?.peer ?? null,
      opening: mesh.opening(),
      elsewhere: [...session.member.sessions].some(
        (other) => other !== session && other.queues.some(({ busy }) => busy),
      ),
      traffic: mesh.links.data.flatMap((link) => (link ? [[link.peer, link.written, link.read] as const] : [])),
      quiet: Math.floor(
        session.network.now() - session.queues.reduce((last, { movedAt }) => Math.max(last, movedAt), 0),
      ),
    };
  }

  sayFailed(error: SilvicError): void {
    this.control.tell({ kind: "abort", cause: causeOf(error) });
  }

  sayGoodbye(how: string): void {
    const { collectives, mailboxes } = this.session;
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
    if (partner !== undefined && queue !== this.session.mailboxes.outboxes.get(partner)?.queue) return;
    const goodbye = partner === undefined ? this.firstToLeave : this.control.goodbyes.get(partner);
    if (goodbye && queue.begun > (partner === undefined ? goodbye.finished : this.tallyOf(goodbye).received))
      this.fail(departureError(this.rank, queue, goodbye, this.mesh.addressOf(goodbye.rank)));
  }

  /** Whether the peer has left, and all that it sent has been read. */
  exhausted(peer: number, read: number): boolean {
    const goodbye = this.control.goodbyes.get(peer);
    return goodbye ? read >= this.tallyOf(goodbye).sent : this.mesh.refused.has(peer);
  }

  /** Fails a recv for which no message can come any more. */
  checkSenders(queue: Receives): void {
    const { rank, world, control, mesh, session } = this;
    if (!this.firstToLeave) return;
    const { partner } = queue;
    if (partner !== "any") {
      const goodbye = control.goodbyes.get(partner);
      if (goodbye && this.exhausted(partner, session.mailboxes.receiver.readFrom(partner)))
        this.fail(departureError(rank, queue, goodbye, mesh.addressOf(partner)));
      return;
    }
    const senders = this.senders();
    // News goes round the ring, which now has gaps.
    const next = senders
      .filter((peer) => !control.goodbyes.has(peer))
      .sort((a, b) => wrap(a - rank, world) - wrap(b - rank, world))[0];
    if (next !== undefined) mesh.watch(next);
    const toSelf = session.mailboxes.outboxes.get(rank)?.queue;
    if (senders.length > 0 || (toSelf?.begun ?? 0) > session.mailboxes.receiver.readFrom(rank)) return;
    const peers = [...Array(world).keys()].filter((peer) => peer !== rank);
    const text = `nobody is left to send during ${during(queue)}: ${nameRanks(peers)} ${world > 2 ? "have" : "has"} left`;
    this.fail(new SilvicError("peer-lost", text, { rank, peers }));
  }

  /** The other ranks from which a message may yet come. */
  private senders(): number[] {
    const { receiver } = this.session.mailboxes;
    return [...Array(this.world).keys()].filter(
      (peer) => peer !== this.rank && !this.exhausted(peer, receiver.readFrom(peer)),
    );
  }

  private tallyOf({ messages }: Goodbye): { sent: number; received: number } {
    const [, sent = 0, received = 0] = messages.find(([other]) => other === this.rank) ?? [];
    return { sent, received };
  }

  private departed(goodbye: Goodbye): void {
    const { session } = this;
    session.repeat = undefined;
    if (goodbye.finished < (this.firstToLeave?.finished ?? Infinity)) this.firstToLeave = goodbye;
    for (const queue of session.queues) this.checkDepartures(queue);
    session.engine.wake();
  }
}

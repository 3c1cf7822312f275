/** The queues of point-to-point messages: one for each peer and direction, each with a stream of its own. */

import { Link, type Links } from "../execution/execution.js";
import { CallQueue, type QueueOwner } from "../execution/queue.js";
import type { Goodbye, Status } from "../protocol/notice.js";
import type { Mesh } from "./mesh.js";
import { SelfStream } from "./self-stream.js";

export class Mailboxes {
  private readonly outboxes = new Map<number, CallQueue>();
  private readonly inboxes = new Map<number, CallQueue>();
  private toSelf: Link | undefined;

  constructor(
    private readonly owner: QueueOwner,
    private readonly mesh: Mesh,
    private readonly rank: number,
  ) {}

  get queues(): CallQueue[] {
    return [...this.outboxes.values(), ...this.inboxes.values()];
  }

  private get peers(): number[] {
    return [...new Set([...this.outboxes.keys(), ...this.inboxes.keys()])];
  }

  to(peer: number): CallQueue {
    return this.queue(this.outboxes, peer, peer > this.rank);
  }

  from(peer: number): CallQueue {
    return this.queue(this.inboxes, peer, peer < this.rank);
  }

  /** For this rank's status. */
  status(): Pick<Status, "partners" | "receiving" | "mail"> {
    const waiting = (queues: CallQueue[]): number[] => queues.flatMap(({ busy, partner }) => (busy ? [partner!] : []));
    const { "messages-up": up, "messages-down": down } = this.mesh.links;
    const mail = this.peers.map((peer): Status["mail"][number] => {
      const [out, back] = peer > this.rank ? [up, down] : [down, up];
      return [peer, out[peer]?.written ?? 0, back[peer]?.read ?? 0];
    });
    return { partners: waiting(this.queues), receiving: waiting([...this.inboxes.values()]), mail };
  }

  /** For this rank's goodbye. */
  tally(): Goodbye["messages"] {
    return this.peers.map((peer) => [
      peer,
      this.outboxes.get(peer)?.finished ?? 0,
      this.inboxes.get(peer)?.finished ?? 0,
    ]);
  }

  /** How many of this queue's messages the peer had finished its part of when it left. */
  finishedBy({ rank: peer, messages }: Goodbye, queue: CallQueue): number {
    const [, sent = 0, received = 0] = messages.find(([other]) => other === this.rank) ?? [];
    return this.inboxes.get(peer) === queue ? sent : received;
  }

  private queue(boxes: Map<number, CallQueue>, peer: number, upward: boolean): CallQueue {
    if (!boxes.has(peer)) boxes.set(peer, new CallQueue(this.owner, this.links(peer, upward), peer));
    return boxes.get(peer)!;
  }

  private links(peer: number, upward: boolean): Links {
    if (peer !== this.rank) return () => this.mesh.link(upward ? "messages-up" : "messages-down", peer);
    const { network, engine } = this.owner;
    this.toSelf ??= new Link(peer, new SelfStream(network.kernels, () => engine.wake()), undefined);
    return () => this.toSelf;
  }
}

/** Any rank of a star but 0: it sends its part of each call, and waits for everyone's. */

import { type Deadline, Expired, type FrameStream, type Network } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { encodeMessage } from "@silvic/wire/internal";
import type { Identity } from "../identity.js";
import { type Operation, OPERATIONS } from "../side-channel.js";
import { OVERDUE, StarRank } from "./star-rank.js";

/** Only rank 0 knows who is missing, so a rank whose time is up asks it, and waits this much longer. */
const ASKING_MS = 1000;

export class Spoke extends StarRank {
  private parts: Uint8Array[] = [];
  private expected = 0;

  constructor(network: Network, identity: Identity, limit: number, stream: FrameStream) {
    super(network, identity, limit);
    this.attach(0, stream);
  }

  protected receive(_peer: number, kind: number, body: Uint8Array): void {
    if (!OPERATIONS[kind] || this.parts.length >= this.expected) {
      throw new SilvicError("protocol", "a side-channel message is malformed");
    }
    if (this.parts.push(body.slice()) === this.expected) this.changed.notify();
  }

  protected async exchange(deadline: Deadline, operation: Operation, bytes: Uint8Array): Promise<Uint8Array[]> {
    const { rank, world } = this.identity;
    const hub = this.links.get(0)!;
    const parts = (this.parts = []);
    this.expected = operation.startsWith("allgather") ? world : 1;
    const answered = this.changed.next();
    hub.post(encodeMessage([Uint8Array.of(OPERATIONS.indexOf(operation)), bytes]));
    try {
      await deadline.race(answered).catch((error: unknown) => {
        if (!(error instanceof Expired)) throw error;
        hub.post(encodeMessage([Uint8Array.of(OVERDUE), Buffer.from(deadline.within)]));
        return deadline.scope((asking) => asking.race(answered), ASKING_MS);
      });
    } catch (error) {
      if (!(error instanceof Expired)) throw error;
      throw new SilvicError("timeout", `rank 0 did not answer ${operation} ${deadline.within}`, { rank, peers: [0] });
    }
    // A failure that came after the whole answer belongs to the next call.
    if (parts.length < this.expected) throw this.failure!;
    return parts;
  }
}

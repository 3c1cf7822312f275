/** Hands each connection that a rank's listener accepts to the group, or subgroup, that it is for. */

import type { Caller, Identity, Meeting } from "@silvic/rendezvous/internal";
import type { Address } from "@silvic/sys";
import { CHANNELS } from "@silvic/wire/internal";

export interface ChannelHandler {
  admits(caller: Caller): boolean;
  accept(caller: Caller): void;
}

/** The channel of the group that a process first joins. */
export const FIRST_CHANNEL = 0;

export class Router {
  /** The rank in a hello, and in these two, is a member's id. The world is always that of the join. */
  readonly identity: Identity;
  readonly addresses: Map<number, Address[]>;
  readonly acceptor: Meeting["acceptor"];
  readonly metAtCoordinator: boolean;
  /** A channel has a list of callers while its subgroup is being agreed on. */
  private readonly channels = new Map<number, ChannelHandler | Caller[]>();
  private lastChannel = FIRST_CHANNEL;

  constructor({ identity, addresses, acceptor, star }: Omit<Meeting, "endpoints">) {
    this.metAtCoordinator = star !== undefined;
    this.identity = identity;
    this.addresses = new Map(addresses.entries());
    this.acceptor = acceptor;
    this.channels.set(FIRST_CHANNEL, []);
    acceptor.serve(
      {
        kinds: ["control", "data", "messages-up", "messages-down"],
        identity,
        admit: (caller) => {
          const handler = this.channels.get(caller.purpose.channel);
          if (!handler) return "closed";
          return Array.isArray(handler) || handler.admits(caller) ? "accepted" : "wrong-rank";
        },
        accept: (caller) => {
          const handler = this.channels.get(caller.purpose.channel)!;
          if (Array.isArray(handler)) handler.push(caller);
          else handler.accept(caller);
        },
      },
      identity.rank,
    );
  }

  /** Each rank numbers its own channels, so splits that run at once cannot collide. */
  reserve(): number {
    do this.lastChannel = (this.lastChannel + 1) % CHANNELS;
    while (this.channels.has(this.lastChannel));
    this.channels.set(this.lastChannel, []);
    return this.lastChannel;
  }

  connect(channel: number, handler: ChannelHandler): void {
    const early = (this.channels.get(channel) ?? []) as Caller[];
    this.channels.set(channel, handler);
    for (const caller of early) {
      if (handler.admits(caller)) handler.accept(caller);
      else caller.stream.destroy();
    }
  }

  release(channel: number): void {
    const early = this.channels.get(channel);
    if (Array.isArray(early)) for (const { stream } of early) stream.destroy();
    this.channels.delete(channel);
  }

  close(): void {
    this.acceptor.close();
    for (const channel of [...this.channels.keys()]) this.release(channel);
  }
}

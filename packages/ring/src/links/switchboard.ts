/** Hands each connection that a rank's listener accepts to the group, or subgroup, that it is for. */

import type { Acceptor, Caller, Identity, Meeting } from "@silvic/rendezvous/internal";
import type { Address } from "@silvic/sys";
import { CHANNELS } from "@silvic/wire/internal";

export interface Extension {
  admits(caller: Caller): boolean;
  accept(caller: Caller): void;
}

/** The whole group's channel, on every rank. */
export const FIRST_CHANNEL = 0;

export class Switchboard {
  /** Ranks in a hello, and in these two, are those of the whole group. */
  readonly identity: Identity;
  readonly addresses: readonly Address[][];
  readonly acceptor: Acceptor;
  readonly metAtCoordinator: boolean;
  /** A channel has a list of callers while its subgroup is being agreed on. */
  private readonly channels = new Map<number, Extension | Caller[]>();
  private lastChannel = FIRST_CHANNEL;

  constructor({ identity, addresses, acceptor, star }: Meeting) {
    this.metAtCoordinator = star !== undefined;
    this.identity = identity;
    this.addresses = addresses;
    this.acceptor = acceptor;
    this.channels.set(FIRST_CHANNEL, []);
    acceptor.serve(
      {
        kinds: ["control", "data", "messages-up", "messages-down"],
        identity,
        admit: (caller) => {
          const extension = this.channels.get(caller.purpose.channel);
          if (!extension) return "closed";
          return Array.isArray(extension) || extension.admits(caller) ? "accepted" : "wrong-rank";
        },
        accept: (caller) => {
          const extension = this.channels.get(caller.purpose.channel)!;
          if (Array.isArray(extension)) extension.push(caller);
          else extension.accept(caller);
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

  connect(channel: number, extension: Extension): void {
    const early = this.channels.get(channel) as Caller[];
    this.channels.set(channel, extension);
    for (const caller of early) {
      if (extension.admits(caller)) extension.accept(caller);
      else caller.stream.destroy();
    }
  }

  /** Releasing the first channel releases them all, and the listener. */
  release(channel: number): void {
    if (channel === FIRST_CHANNEL) this.acceptor.close();
    for (const released of channel === FIRST_CHANNEL ? [...this.channels.keys()] : [channel]) {
      const early = this.channels.get(released);
      if (Array.isArray(early)) for (const { stream } of early) stream.destroy();
      this.channels.delete(released);
    }
  }
}

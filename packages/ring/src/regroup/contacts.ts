/** The connections that a member dials during one regroup. */

import { Deadline, type Network } from "@silvic/sys/internal";
import type { Router } from "../links/router.js";
import { Conversation, type RegroupMessage } from "./conversation.js";
import { dialMember, pausesUpTo } from "./dial-member.js";

const LONGEST_PAUSE_MS = 250;

export interface ContactEvents {
  /** What to say first on each new connection. */
  opening(): RegroupMessage[];
  hear(id: number, message: RegroupMessage): void;
  changed(): void;
}

export class Contacts {
  /** The members that refused the last try. They may be dead, or behind a firewall. */
  readonly refusing = new Set<number>();
  /** Undefined while it is being dialled. */
  private readonly open = new Map<number, Conversation | undefined>();
  private readonly life: Deadline;

  constructor(
    network: Network,
    private readonly router: Router,
    private readonly events: ContactEvents,
  ) {
    this.life = Deadline.background(network);
  }

  /** Keeps a connection to the member from now on. */
  reach(id: number): void {
    if (this.open.has(id)) return;
    this.open.set(id, undefined);
    this.keep(id).catch(() => {});
  }

  sayToAll(message: RegroupMessage): void {
    for (const conversation of this.open.values()) conversation?.say(message);
  }

  close(): void {
    this.life.cancel();
    for (const conversation of this.open.values()) void conversation?.close();
  }

  private async keep(id: number): Promise<void> {
    const { life, events } = this;
    for (const pause of pausesUpTo(LONGEST_PAUSE_MS)) {
      if (pause > 0) await life.sleep(pause);
      const stream = await dialMember(life, this.router, id, { kind: "regroup" });
      if (stream === "refused") {
        this.refusing.add(id);
        events.changed();
      } else if (stream) {
        if (life.signal.aborted) return stream.destroy();
        const conversation = new Conversation(life.network, stream);
        this.refusing.delete(id);
        this.open.set(id, conversation);
        for (const message of events.opening()) conversation.say(message);
        await conversation.listen((message) => events.hear(id, message));
        this.open.set(id, undefined);
      }
    }
  }
}

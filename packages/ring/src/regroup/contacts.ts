/** The connections that a member dials during one regroup, and what they prove: only a refusal shows that a member is dead. */

import { dial, introduce, refusalOf } from "@silvic/rendezvous/internal";
import type { Deadline } from "@silvic/sys/internal";
import type { SilvicError } from "@silvic/wire";
import type { Router } from "../links/router.js";
import { Conversation, type Word } from "./conversation.js";

/** Before dialling again a member that answered and then hung up, or that could not be tried. */
const PAUSE_MS = 10;

export interface ContactEvents {
  /** What to say first on each new connection. */
  opening(id: number): Word[];
  hear(id: number, word: Word): void;
  changed(): void;
}

export class Contacts {
  readonly dead = new Set<number>();
  /** Undefined while it is being dialled. */
  private readonly open = new Map<number, Conversation | undefined>();

  constructor(
    private readonly life: Deadline,
    private readonly router: Router,
    private readonly events: ContactEvents,
  ) {}

  /** Keeps a connection to the member from now on, until it is proven dead. */
  reach(id: number): void {
    if (this.open.has(id)) return;
    this.open.set(id, undefined);
    this.keep(id).catch(() => {});
  }

  sayToAll(word: Word): void {
    for (const conversation of this.open.values()) conversation?.say(word);
  }

  async close(): Promise<void> {
    await Promise.all([...this.open.values()].flatMap((conversation) => conversation?.close() ?? []));
  }

  private async keep(id: number): Promise<void> {
    const { life, events } = this;
    const { identity } = this.router;
    const addresses = this.router.addresses.get(id)!;
    for (let pause = 0; ; pause = Math.min(2 * pause + PAUSE_MS, 25 * PAUSE_MS)) {
      if (pause > 0) await life.sleep(pause - PAUSE_MS);
      try {
        const stream = await dial(life, {
          rank: identity.rank,
          peer: id,
          identity,
          addresses,
          listened: () => true,
          open: (stream, deadline) =>
            introduce(deadline, stream, { identity, peer: id, kind: "regroup" }).then(() => stream),
        });
        if (life.signal.aborted) return stream.destroy();
        const conversation = new Conversation(life.network, stream);
        stream.keepAlive();
        this.open.set(id, conversation);
        for (const word of events.opening(id)) conversation.say(word);
        await conversation.listen((word) => events.hear(id, word));
        this.open.set(id, undefined);
      } catch (error) {
        const { code } = error as SilvicError;
        // Another process at its one address shows that it has let the port go.
        const replaced = addresses.length === 1 && (code === "protocol" || refusalOf(error) === "wrong-token");
        if (life.signal.aborted || (code !== "peer-lost" && !replaced)) continue;
        this.dead.add(id);
        return events.changed();
      }
    }
  }
}

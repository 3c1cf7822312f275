/** The connections on which other members have dialled this one for a regroup. They may be ahead of it, level, or behind. */

import type { Caller } from "@silvic/rendezvous/internal";
import type { Network } from "@silvic/sys/internal";
import type { Agreement } from "./agreement.js";
import { Conversation, type RegroupMessage } from "./conversation.js";
import type { Generation } from "./generation.js";

/** The member that is dialled. */
export interface VisitedMember {
  readonly generation: Generation;
  /** Undefined between regroups. */
  readonly agreement: Agreement | undefined;
  /** That member is regrouping from this one's generation, and this one is not. */
  overtakenBy(id: number): void;
}

/** A member that has dialled, and what it has said that cannot be answered yet. */
interface Visit {
  id: number;
  generation: number | undefined;
  unanswered: RegroupMessage[];
}

export class Visits {
  private readonly all = new Map<Conversation, Visit>();

  constructor(
    private readonly network: Network,
    private readonly host: VisitedMember,
  ) {}

  receive({ hello, stream }: Caller): void {
    const { host } = this;
    const conversation = new Conversation(this.network, stream);
    const visit: Visit = { id: hello.rank, generation: undefined, unanswered: [] };
    stream.keepAlive();
    this.all.set(conversation, visit);
    const hear = (message: RegroupMessage): void => {
      if (message.kind === "hello") {
        visit.generation = message.generation;
        if (message.generation === host.generation.number && !host.agreement) host.overtakenBy(visit.id);
      }
      visit.unanswered.push(message);
      this.serve(conversation, visit);
    };
    void conversation.listen(hear).then(() => this.all.delete(conversation));
  }

  /** For when the member has begun a regroup, or entered a generation. */
  serveAll(): void {
    for (const [conversation, visit] of this.all) this.serve(conversation, visit);
  }

  close(): void {
    for (const conversation of this.all.keys()) void conversation.close();
  }

  /** One that is behind is told the present generation. One that is level or ahead waits until this member regroups. */
  private serve(conversation: Conversation, { id, generation, unanswered }: Visit): void {
    const { generation: own, agreement } = this.host;
    if (generation === undefined || generation > own.number) return;
    if (generation < own.number || !own.members.some((member) => member.id === id)) {
      if (unanswered.splice(0).length > 0) conversation.say({ kind: "decided", next: own });
    } else if (agreement) for (const message of unanswered.splice(0)) agreement.answer(id, conversation, message);
  }
}

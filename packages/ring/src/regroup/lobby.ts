/** Newcomers: how one waits at a member until a regroup lets it in, and how that member keeps it. */

import { randomBytes } from "node:crypto";
import { type Contact, listenAsNewcomer, type Meeting, type Whereabouts } from "@silvic/rendezvous/internal";
import { type Deadline, type FrameStream, type Network, Notifier } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { FRAMES_VERSION } from "../protocol/frame.js";
import { Conversation, type RegroupMessage } from "./conversation.js";
import type { Generation, Newcomer } from "./generation.js";

export class Lobby {
  /** Undefined until it has said where it listens. */
  private readonly all = new Map<Conversation, Newcomer | undefined>();

  constructor(private readonly network: Network) {}

  get waiting(): Newcomer[] {
    return this.all.size === 0 ? [] : [...this.all.values()].filter((newcomer) => newcomer !== undefined);
  }

  /** `world` is that of the job's handshakes. */
  receive(stream: FrameStream, world: number, { members, earlierJoins }: Generation): void {
    const conversation = new Conversation(this.network, stream);
    stream.keepAlive();
    this.all.set(conversation, undefined);
    conversation.say({ kind: "welcome", version: FRAMES_VERSION, world, members, earlierJoins });
    void conversation
      .listen(
        (message) =>
          message.kind === "waiting" &&
          this.all.has(conversation) &&
          this.all.set(conversation, { nonce: message.nonce, endpoint: message.endpoint }),
      )
      .then(() => this.all.delete(conversation));
  }

  /** Tells those that are in the generation. */
  admit(next: Generation): void {
    for (const [conversation, newcomer] of this.all) {
      if (!newcomer || !next.members.some(({ nonce }) => nonce === newcomer.nonce)) continue;
      conversation.say({ kind: "decided", next });
      this.all.delete(conversation);
      void conversation.close();
    }
  }

  close(): void {
    for (const conversation of this.all.keys()) void conversation.close();
    this.all.clear();
  }
}

export interface Admission {
  meeting: Meeting;
  generation: Generation;
}

/** Undefined if the member that it waited at has gone, and another may be tried. `earlierJoins` are this process's. */
export async function awaitAdmission(
  deadline: Deadline,
  { stream, identity }: Contact,
  binding: Whereabouts["binding"],
  earlierJoins: number,
): Promise<Admission | undefined> {
  const [conversation, heard, changed] = [
    new Conversation(deadline.network, stream),
    [] as RegroupMessage[],
    new Notifier(),
  ];
  let end: Error | undefined;
  stream.keepAlive();
  void conversation
    .listen((message) => (heard.push(message), changed.notify()))
    .then((why) => ((end = why), changed.notify()));
  async function next(): Promise<RegroupMessage | undefined> {
    while (heard.length === 0 && !end) await deadline.race(changed.next());
    if (end instanceof SilvicError) throw end;
    return heard.shift();
  }

  let listening, admitted, stopRefusing;
  try {
    const welcome = await next();
    if (welcome?.kind !== "welcome") return undefined;
    if (earlierJoins < welcome.earlierJoins) throw behind(identity.rank, earlierJoins, welcome.earlierJoins);
    listening = await listenAsNewcomer(
      deadline,
      binding,
      stream,
      welcome.members.map(({ endpoint }) => endpoint),
    );
    // The port may be a dead member's, and the others must not wait for that member to answer.
    stopRefusing = listening.acceptor.serve(
      {
        kinds: ["regroup", "lifeline"],
        identity: { ...identity, world: welcome.world },
        admit: () => "closed",
        accept: () => {},
      },
      identity.rank,
    );
    const nonce = randomBytes(8).toString("hex");
    conversation.say({ kind: "waiting", nonce, endpoint: listening.endpoint });
    const message = await next();
    admitted = message?.kind === "decided" ? message.next.members.find((member) => member.nonce === nonce) : undefined;
    if (!admitted) return undefined;
    const own = { ...identity, rank: admitted.id, world: welcome.world };
    return {
      meeting: { identity: own, acceptor: listening.acceptor, addresses: [], endpoints: [] },
      generation: (message as { next: Generation }).next,
    };
  } finally {
    stopRefusing?.();
    void conversation.close();
    if (!admitted) listening?.acceptor.close();
  }
}

/** A program that is run again begins with its first join, and would run that part's code on a later part's state. */
function behind(rank: number, own: number, theirs: number): SilvicError {
  const text = `this process is at its join number ${own + 1}, but the running job is at join number ${theirs + 1} of the program`;
  const advice = "to enter that job, skip the earlier joins and set SILVIC_NEWCOMER=1";
  return new SilvicError("rejected", `${text}; ${advice}`, { rank, peers: [rank] });
}

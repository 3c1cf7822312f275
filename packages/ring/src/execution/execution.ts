/** What the two ways to run a plan share: the executor in TypeScript, and the runner in C. */

import type { Interest } from "@silvic/sys";
import { type FrameStream, trafficOf } from "@silvic/sys/internal";
import type { Signature } from "../protocol/frame.js";
import { type Plan, signatureOf, type Stage } from "./plan.js";

/** A zero that V8 holds as a double. A counter that began as an integer would undo the compiled code at 2 GiB. */
export const NO_BYTES = -0;

export class Link {
  /** The executor's counts. The runner keeps its own. */
  sent = NO_BYTES;
  received = NO_BYTES;

  /** `socket` is what to wait on; a rank's link to itself has none. */
  constructor(
    readonly peer: number,
    readonly stream: FrameStream,
    readonly socket: FrameStream | undefined,
  ) {}

  get written(): number {
    return this.sent + trafficOf(this.stream, "written");
  }

  get read(): number {
    return this.received + trafficOf(this.stream, "read");
  }
}

/** Gives the link to a peer, or begins to open it and gives undefined. */
export type Links = (peer: number) => Link | undefined;

/** Thrown when a frame's header is not the one that this call expects. */
export class WrongFrame extends Error {
  constructor(
    readonly peer: number,
    readonly header: Int32Array,
  ) {
    super("wrong frame");
  }
}

export interface Wait {
  peer: number;
  events: number;
}

/** A link that failed or ended. Who is to blame is for its control connection to say. */
export interface Break {
  peer: number;
  error: Error;
}

export abstract class Execution {
  done = true;
  broken: Break | undefined = undefined;
  /** Of the stage that is running, or that ran last. */
  protected plan: Plan | undefined = undefined;
  protected stretch = 0;

  constructor(protected readonly links: Links) {}

  /** Bytes in all, and the milliseconds waited inside those calls of `advance` in which something moved. */
  abstract readonly totals: { sent: number; received: number; waited: number };

  abstract load(stage: Stage, sequence: number): void;

  /** Lets go of the caller's arrays. */
  abstract unload(): void;

  /** Gives its memory back, for good. */
  abstract release(): void;

  /** Returns whether anything moved. It may wait in place until nothing has for `patience` milliseconds. */
  abstract advance(patience: number, crowded: boolean): boolean;

  /** What it is waiting for: a peer, and an event on the link to it. */
  abstract awaited(): Wait[];

  get signature(): Signature | undefined {
    return this.plan && signatureOf(this.plan, this.stretch);
  }

  interests(): Interest[] {
    return this.broken ? [] : this.awaited().map(({ peer, events }) => ({ socket: this.links(peer)?.socket, events }));
  }

  /** With no error, the link has ended. */
  breakOff(peer: number, error = new Error("the connection closed")): 0 {
    this.broken ??= { peer, error };
    return 0;
  }
}

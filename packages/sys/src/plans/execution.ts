/** What the two ways to run a plan share: the executor in TypeScript, and the runner in C. */

import type { View } from "../kernels.js";
import type { Interest } from "../network.js";
import type { Operand } from "../operand.js";
import type { FrameStream } from "../stream.js";
import type { FlatPlan } from "./flatten.js";
import { COUNT_WORD } from "./layout.js";

/** A plan and the arrays to run it on. */
export interface FlatStage<P extends FlatPlan = FlatPlan> {
  readonly plan: P;
  readonly stretch: number;
  readonly data: Operand;
  readonly out: Operand | undefined;
  /** The arrays of a plan of whole arrays, in place of those two. One may be replaced in answer to an offer. */
  readonly blocks?: View[] | undefined;
  /**
   * The data of a `vote` are two float64s, and the ranks have agreed if those add up to 0 afterwards. The other two
   * conditions are on the call's last vote.
   */
  readonly when?: "vote" | "ifAgreed" | "unlessAgreed" | undefined;
}

/** A stream to a known rank. */
export interface Link {
  readonly peer: number;
  readonly stream: FrameStream;
  /** What to wait on. A rank's link to itself has none. */
  readonly socket: FrameStream | undefined;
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

/** What a step of a whole array is to bring. */
export interface BlockOffer {
  /** Its place in the stage's blocks. */
  block: number;
  bytes: number;
  /** For a receive, its peer and its frame's header, and whether that is the plan's own. For a copy, the peer is -1. */
  peer: number;
  header: Int32Array;
  agreed: boolean;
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

export interface Totals {
  sent: number;
  received: number;
  /** Milliseconds: those waited inside runs in which something moved, and those spent in `runAtOnce`. */
  waited: number;
  atOnce: number;
}

/** A thread that runs whole calls in the order given, while JavaScript computes. Nothing else may run until all are collected. */
export interface Background {
  /** The calls that it has been given, and that have not been collected. */
  readonly length: number;
  /** Whether it has taken the call. If not, the call can be offered again once those before it are over. */
  offer(stages: readonly FlatStage[], sequence: number): boolean;
  /** Whether the first call is done, and has its result. It throws, or breaks a link, as `advance` would. */
  collect(): boolean;
  /** When the thread last moved any bytes, if it has since the last time that this was asked. */
  movedAt(): number | undefined;
}

export abstract class Execution<P extends FlatPlan = FlatPlan> {
  done = true;
  broken: Break | undefined = undefined;
  /**
   * Whether the last `advance` has stopped at an offer, as its block is too short or its header is not the plan's. It goes
   * on from there once it has a longer block, or a stage of the same one step with that header.
   */
  asking = false;
  /** Of the stage that it was last given. */
  plan: P | undefined = undefined;
  abstract readonly stretch: number;
  /** When `runAtOnce` last returned, on the network's clock. */
  endedAt = 0.5;
  readonly background: Background | undefined = undefined;

  constructor(protected readonly links: Links) {}

  abstract readonly totals: Totals;

  /** From when a whole step knows its size until it is over. */
  abstract readonly offer: BlockOffer | undefined;

  /** By block, the bytes that whole steps have brought. */
  abstract readonly sizes: Float64Array;

  /**
   * Makes a whole stage in one run, if it can. If not, it keeps its place or its failure, and the same stage must be
   * loaded next. Only the runner has it.
   */
  runAtOnce?(
    plan: P,
    stretch: number,
    data: Operand | View[],
    out: Operand | undefined,
    sequence: number,
    patience: number,
    crowded: boolean,
  ): boolean;

  /**
   * Right after a `runAtOnce` that is done, and until `due`: lets `repeat` take arrays of that run's kind, whose lengths
   * are from `shortest` to `longest` in steps of `unit`. The stretch is the number of whole units in the length.
   */
  allowRepeats?(shortest: number, longest: number, unit: number, due: number): void;

  /** Runs the last plan on such an array, as the next call. Undefined means done; otherwise it is as for `runAtOnce`. */
  readonly repeat?: (data: unknown) => false | undefined;

  abstract load(stage: FlatStage<P>, sequence: number): void;

  /** Lets go of the caller's arrays. */
  abstract unload(): void;

  /** Gives its memory back, for good. */
  abstract release(): void;

  /** Returns whether anything moved. It may wait in place until nothing has for `patience` milliseconds. */
  abstract advance(patience: number, crowded: boolean): boolean;

  /** What it is waiting for: a peer, and an event on the link to it. */
  abstract awaited(): Wait[];

  interests(): Interest[] {
    return this.broken ? [] : this.awaited().map(({ peer, events }) => ({ socket: this.links(peer)?.socket, events }));
  }

  /** With no error, the link has ended. */
  breakOff(peer: number, error = new Error("the connection closed")): 0 {
    this.broken ??= { peer, error };
    return 0;
  }
}

/** Whether two headers are the same, but for the words that give the length of a whole array. */
export function agree(heard: Int32Array, own: Int32Array): boolean {
  let difference = 0;
  for (let word = 0; word < heard.length - 1; word++) if (word !== COUNT_WORD) difference |= heard[word]! ^ own[word]!;
  return difference === 0;
}

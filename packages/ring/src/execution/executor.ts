/** The one executor: it runs any schedule over any streams, as far as it can without waiting. It allocates nothing. */

import { type Interest, READABLE, WRITABLE } from "@silvic/sys";
import { COPY, divideRegion, foldRegion, type FrameStream, type Kernels, type Region } from "@silvic/sys/internal";
import { HEADER_BYTES, HEADER_WORDS, LENGTH_WORD, SEQUENCE_WORD } from "@silvic/wire/internal";
import { DATA, OUT, type Span, type Step } from "../schedules/schedule.js";
import { NO_ARRAY, type Plan, type Stage } from "./plan.js";

export interface Link {
  readonly peer: number;
  readonly stream: FrameStream;
  /** What to wait on; nothing for a rank's link to itself. */
  readonly socket: FrameStream | undefined;
  written: number;
  read: number;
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

/** About this many bytes are moved at a go, and then the engine can look at the clock. */
const BURST_BYTES = 1024 * 1024;

/** More scratch than this is not kept for the next call. */
const KEPT_SCRATCH_BYTES = 4 * 1024 * 1024;

/** A zero that V8 holds as a double. A counter that began as an integer would undo the compiled code at 2 GiB. */
const NO_BYTES = -0;

export function linkOf(peer: number, stream: FrameStream, socket: FrameStream | undefined): Link {
  return { peer, stream, socket, written: NO_BYTES, read: NO_BYTES };
}

export class Executor {
  done = true;
  /** A link that failed or ended. Who is to blame is for its control connection to say. */
  broken: { peer: number; error: Error } | undefined;
  bytesSent = NO_BYTES;
  bytesReceived = NO_BYTES;

  private plan!: Plan;
  private data: Region = NO_ARRAY;
  private out: Region = NO_ARRAY;
  private scratch = NO_ARRAY;
  private sequence = 0;
  /** For each lane, the entries complete and the bytes done of the next, its header included. */
  private sends = 0;
  private sendAt = 0;
  private steps = 0;
  private stepAt = 0;
  /** Whether the current receive went to its spare room, and whether it has all arrived there. */
  private spared = false;
  private arrived = false;
  /** Links whose streams have taken bytes that are not yet with the kernel. */
  private draining: Link[] = [];
  private readonly outgoing = new Int32Array(new ArrayBuffer(HEADER_BYTES));
  private readonly incoming = new Int32Array(new ArrayBuffer(HEADER_BYTES));

  constructor(
    private readonly kernels: Kernels,
    private readonly world: number,
    private readonly links: Links,
  ) {}

  load({ plan, data, out }: Stage, sequence: number): void {
    if (plan !== this.plan) this.outgoing.set(plan.header);
    this.plan = plan;
    this.data = data;
    this.out = out;
    this.outgoing[SEQUENCE_WORD] = this.sequence = sequence | 0;
    this.sends = this.steps = 0;
    this.done = false;
    const scratchBytes = plan.scratch * plan.elementBytes;
    if (scratchBytes > this.scratch.length) this.scratch = new Uint8Array(scratchBytes);
    if (plan.linked) return;
    // All at once, and not each when its turn comes.
    plan.linked = true;
    for (const { peer } of [...plan.sends, ...plan.steps]) if (peer >= 0) this.links(peer);
  }

  /** Lets go of the caller's arrays. */
  unload(): void {
    this.data = this.out = NO_ARRAY;
    if (this.scratch.length > KEPT_SCRATCH_BYTES) this.scratch = NO_ARRAY;
  }

  /** Returns whether anything moved. */
  advance(): boolean {
    const { sends, steps } = this.plan;
    let moved = 0;
    while (moved < BURST_BYTES && !this.broken) {
      const bytes =
        (this.sends < sends.length ? this.sendSome() : 0) + (this.steps < steps.length ? this.stepSome() : 0);
      moved += bytes;
      if (this.sends === sends.length && this.steps === steps.length) {
        if (this.draining.length > 0) this.draining = this.draining.filter(({ stream }) => stream.pending > 0);
        this.done = this.draining.length === 0;
        return moved > 0 || this.done;
      }
      if (bytes === 0) break;
    }
    return moved > 0;
  }

  /** What it is waiting for: a peer, and an event on the link to it. */
  awaited(): { peer: number; events: number }[] {
    const [send, step] = [this.plan.sends[this.sends], this.plan.steps[this.steps]];
    const waits = [];
    if (send && send.after <= this.steps) waits.push({ peer: send.peer, events: WRITABLE });
    if (step?.kind === "receive" && !this.arrived && (step.from || step.after <= this.sends)) {
      waits.push({ peer: step.peer, events: READABLE });
    }
    return send || step ? waits : this.draining.map(({ peer }) => ({ peer, events: WRITABLE }));
  }

  interests(): Interest[] {
    return this.broken ? [] : this.awaited().map(({ peer, events }) => ({ socket: this.links(peer)?.socket, events }));
  }

  private sendSome(): number {
    const { peer, from, after } = this.plan.sends[this.sends]!;
    const link = after <= this.steps ? this.links(peer) : undefined;
    if (!link) return 0;
    const size = this.plan.elementBytes;
    const length = from.length * size;
    const headAt = Math.min(this.sendAt, HEADER_BYTES);
    const bodyAt = this.sendAt - headAt;
    this.outgoing[LENGTH_WORD] = length;
    let taken;
    try {
      const burst = Math.min(length - bodyAt, BURST_BYTES);
      taken = link.stream.send(this.outgoing, headAt, this.region(from), from.start * size + bodyAt, burst);
    } catch (error) {
      return this.breakOff(peer, error as Error);
    }
    link.written += taken;
    this.bytesSent += taken;
    if ((this.sendAt += taken) === HEADER_BYTES + length) {
      this.sends++;
      this.sendAt = 0;
      if (link.stream.pending > 0 && !this.draining.includes(link)) this.draining.push(link);
    }
    return taken;
  }

  private stepSome(): number {
    const step = this.plan.steps[this.steps]!;
    const allowed = step.after <= this.sends;
    if (step.kind !== "receive" || this.arrived) return allowed ? this.workSome(step) : 0;
    if (this.stepAt === 0) this.spared = !allowed;
    return allowed || step.from ? this.receiveSome(step) : 0;
  }

  private receiveSome(step: Step): number {
    const link = this.links(step.peer);
    if (!link) return 0;
    const into = this.spared ? step.from! : step.into;
    const kernel = step.reduce && !this.spared ? this.plan.kernel : COPY;
    const size = this.plan.elementBytes;
    const length = into.length * size;
    const headAt = Math.min(this.stepAt, HEADER_BYTES);
    const bodyAt = this.stepAt - headAt;
    let got;
    try {
      const burst = Math.min(length - bodyAt, BURST_BYTES);
      got = link.stream.receive(this.incoming, headAt, this.region(into), into.start * size + bodyAt, burst, kernel);
    } catch (error) {
      return this.breakOff(step.peer, error as Error);
    }
    if (got === 0) return 0;
    if (got === null) return this.breakOff(step.peer, new Error("the connection closed"));
    link.read += got;
    this.bytesReceived += got;
    this.stepAt += got;
    if (headAt < HEADER_BYTES && this.stepAt >= HEADER_BYTES) this.checkHeader(step.peer, length);
    if (this.stepAt === HEADER_BYTES + length) {
      this.stepAt = 0;
      if (this.spared) this.arrived = true;
      else this.steps++;
    }
    return got;
  }

  private checkHeader(peer: number, length: number): void {
    const { incoming, outgoing } = this;
    let difference = (incoming[SEQUENCE_WORD]! ^ this.sequence) | (incoming[LENGTH_WORD]! ^ length);
    for (let word = 1; word < HEADER_WORDS - 1; word++) difference |= incoming[word]! ^ outgoing[word]!;
    if (difference !== 0) throw new WrongFrame(peer, incoming.slice());
  }

  /** A local step, or the fold of a receive that waited in its spare room. */
  private workSome({ into, from, reduce }: Step): number {
    const { kernel, elementBytes: size } = this.plan;
    const at = this.stepAt;
    const bytes = Math.min(into.length * size - at, BURST_BYTES);
    const [target, targetAt] = [this.region(into), into.start * size + at];
    if (!from) divideRegion(this.kernels, kernel, target, targetAt, bytes, this.world);
    else
      foldRegion(
        this.kernels,
        reduce ? kernel : COPY,
        target,
        targetAt,
        this.region(from),
        from.start * size + at,
        bytes,
      );
    if ((this.stepAt += bytes) === into.length * size) {
      this.steps++;
      this.stepAt = 0;
      this.arrived = false;
    }
    // Even an empty step is headway.
    return bytes || 1;
  }

  private region({ buffer }: Span): Region {
    return buffer === DATA ? this.data : buffer === OUT ? this.out : this.scratch;
  }

  private breakOff(peer: number, error: Error): 0 {
    if (!("syscall" in error) && (error instanceof RangeError || error instanceof TypeError)) throw error;
    this.broken ??= { peer, error };
    return 0;
  }
}

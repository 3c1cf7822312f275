/**
 * The executor: it runs any plan over any streams, as far as it can without waiting, and allocates nothing. It serves
 * the portable back end and the simulator, and is the reference for the runner in C.
 */

import { outOfRange } from "../errors.js";
import { COPY, type Kernels, type View } from "../kernels.js";
import { READABLE, WRITABLE } from "../network.js";
import { convertOperand, divideOperand, foldOperand, type Operand } from "../operand.js";
import { NO_BYTES } from "../stream.js";
import {
  agree,
  Execution,
  type Link,
  type Links,
  type BlockOffer,
  type FlatStage,
  type Wait,
  WrongFrame,
} from "./execution.js";
import type { FlatPlan } from "./flatten.js";
import { COUNT_WORD, HEAD, KIND, MOST_BLOCKS, ROW, SEQUENCE_WORD } from "./layout.js";
import { BUFFERS, WHOLE } from "./schedule.js";

const { DATA, OUT } = BUFFERS;
const NO_ARRAY = new Uint8Array(0);

/** About this many bytes are moved at a go, and then the engine can look at the clock. */
const BURST_BYTES = 1024 * 1024;

/** A go waits in place at most this often, so that it is over within a few milliseconds. */
const MOST_LINGERS = 8;

/** More scratch than this is not kept for the next call. */
const KEPT_SCRATCH_BYTES = 4 * 1024 * 1024;

export class Executor<P extends FlatPlan> extends Execution<P> {
  readonly totals = { sent: NO_BYTES, received: NO_BYTES, waited: 0, atOnce: 0 };
  readonly sizes = new Float64Array(MOST_BLOCKS);
  stretch = 0;

  private table: Float64Array = new Float64Array(HEAD.length);
  private data: Operand = NO_ARRAY;
  private out: Operand = NO_ARRAY;
  private blocks: View[] | undefined = undefined;
  private scratch = NO_ARRAY;
  /** For each lane: its entries, those complete, and the bytes done of the next, its header included. */
  private sendCount = 0;
  private sends = 0;
  private sendAt = 0;
  private stepCount = 0;
  private steps = 0;
  private stepAt = 0;
  /** Links whose streams have taken bytes that are not yet with the kernel. */
  private draining: Link[] = [];
  private outgoing = new Int32Array(0);
  private incoming = new Int32Array(0);
  private headerBytes = 0;
  private countWord = 0;
  /** The size of the array that is being sent, and whether the step's size is in `sizes`. */
  private sending = 0;
  private offered = false;

  constructor(
    private readonly kernels: Kernels,
    links: Links,
  ) {
    super(links);
  }

  get offer(): BlockOffer | undefined {
    if (!this.offered) return undefined;
    const [block, peer] = [this.table[this.stepRow + ROW.target]!, this.peerOf(this.stepRow)];
    const agreed = peer < 0 || agree(this.incoming, this.outgoing);
    return { block, bytes: this.sizes[block]!, peer, header: this.incoming.slice(), agreed };
  }

  load({ plan, stretch, data, out = NO_ARRAY, blocks }: FlatStage<P>, sequence: number): void {
    const table = (this.table = plan.table);
    if (plan !== this.plan) this.switchTo(plan);
    this.stretch = stretch;
    this.data = data;
    this.out = out;
    this.blocks = blocks;
    this.outgoing[SEQUENCE_WORD] = sequence;
    this.countWord = (plan.header[COUNT_WORD]! + stretch * plan.countStep) | 0;
    this.sendCount = table[HEAD.sends]! | 0;
    this.stepCount = table[HEAD.steps]! | 0;
    this.sends = this.steps = 0;
    this.done = false;
    if (this.bytes(HEAD.scratch) > this.scratch.length) this.scratch = new Uint8Array(this.bytes(HEAD.scratch));
    if (plan.linked) return;
    // All at once, and not each when its turn comes.
    plan.linked = true;
    for (let row: number = HEAD.length; row < table.length; row += ROW.length)
      if (this.peerOf(row) >= 0) this.links(this.peerOf(row));
  }

  unload(): void {
    this.data = this.out = NO_ARRAY;
    this.blocks = undefined;
    if (this.scratch.length > KEPT_SCRATCH_BYTES) this.scratch = NO_ARRAY;
  }

  release(): void {
    this.unload();
    this.scratch = NO_ARRAY;
  }

  advance(patience = 0, crowded = false): boolean {
    let moved = 0;
    let lingered = 0;
    this.asking = false;
    while (moved < BURST_BYTES && !this.broken) {
      const bytes =
        (this.sends < this.sendCount ? this.sendSome() : 0) + (this.steps < this.stepCount ? this.stepSome() : 0);
      moved += bytes;
      if (this.sends === this.sendCount && this.steps === this.stepCount) {
        if (this.draining.length > 0) this.draining = this.draining.filter(({ stream }) => stream.pending > 0);
        this.done = this.draining.length === 0;
        return moved > 0 || this.done;
      }
      if (this.asking) break;
      if (bytes > 0) continue;
      if (!(patience > 0 && lingered++ < MOST_LINGERS && this.linger(patience, crowded))) break;
    }
    return moved > 0;
  }

  awaited(): Wait[] {
    const { table, sendRow, stepRow } = this;
    const [sending, stepping] = [this.sends < this.sendCount, this.steps < this.stepCount];
    if (!sending && !stepping) return this.draining.map(({ peer }) => ({ peer, events: WRITABLE }));
    const waits = [];
    if (sending && table[sendRow + ROW.after]! <= this.steps)
      waits.push({ peer: this.peerOf(sendRow), events: WRITABLE });
    const peer = stepping ? this.peerOf(stepRow) : -1;
    if (peer >= 0 && this.receivable(stepRow) > (this.links(peer)?.stream.partialBytes ?? 0))
      waits.push({ peer, events: READABLE });
    return waits;
  }

  /** Waits in place, if it waits on only one stream and that stream can. Returns whether it is worth going on. */
  private linger(patience: number, crowded: boolean): boolean {
    const waits = this.awaited();
    const [first, last] = [waits[0], waits[waits.length - 1]];
    if (!first || first.peer !== last!.peer) return false;
    return this.links(first.peer)?.stream.linger?.(first.events | last!.events, patience, crowded) === true;
  }

  private switchTo(plan: P): void {
    if (this.headerBytes !== plan.header.byteLength) {
      this.headerBytes = plan.header.byteLength;
      this.outgoing = new Int32Array(new ArrayBuffer(this.headerBytes));
      this.incoming = new Int32Array(new ArrayBuffer(this.headerBytes));
    }
    this.outgoing.set((this.plan = plan).header);
  }

  private get sendRow(): number {
    return HEAD.length + this.sends * ROW.length;
  }

  private get stepRow(): number {
    return HEAD.length + (this.sendCount + this.steps) * ROW.length;
  }

  private sendSome(): number {
    const row = this.sendRow;
    const link = this.table[row + ROW.after]! <= this.steps ? this.links(this.peerOf(row)) : undefined;
    if (!link) return 0;
    const whole = this.isWhole(row);
    const length = whole ? this.operand(row + ROW.target).byteLength : this.bytes(row + ROW.size);
    if (this.sendAt > 0 && length !== this.sending) throw outOfRange("an array has changed its size");
    this.sending = length;
    const headAt = Math.min(this.sendAt, this.headerBytes);
    const bodyAt = this.sendAt - headAt;
    const at = this.bytes(row + ROW.target + 1) + bodyAt;
    this.outgoing[COUNT_WORD] = this.countWord + (whole ? Math.floor(length / 2 ** 32) : 0);
    this.outgoing[this.outgoing.length - 1] = length;
    let taken;
    try {
      const burst = Math.min(length - bodyAt, BURST_BYTES);
      taken = link.stream.send(this.outgoing, headAt, this.operand(row + ROW.target), at, burst);
    } catch (error) {
      return this.failed(link, error as Error);
    }
    link.stream.sent += taken;
    this.totals.sent += taken;
    if ((this.sendAt += taken) === this.headerBytes + length) {
      this.sends++;
      this.sendAt = 0;
      if (link.stream.pending > 0 && !this.draining.includes(link)) this.draining.push(link);
    }
    return taken;
  }

  private stepSome(): number {
    const row = this.stepRow;
    const allowed = this.table[row + ROW.after]! <= this.sends;
    if (this.isWhole(row)) return allowed ? this.stepWhole(row) : 0;
    if (this.peerOf(row) >= 0) return this.receiveSome(row);
    return allowed ? this.workSome(row) : 0;
  }

  /** A receive first reads its header alone, which tells it how many bytes follow. */
  private stepWhole(row: number): number {
    const receives = this.peerOf(row) >= 0;
    const start = receives ? this.headerBytes : 0;
    const got = this.stepAt < start ? this.receiveSome(row) : 0;
    if (this.stepAt < start) return got;
    const block = this.table[row + ROW.target]!;
    const size = receives ? this.sizeHeard() : this.operand(row + ROW.source).byteLength;
    const fits =
      size <= this.operand(row + ROW.target).byteLength && (!receives || agree(this.incoming, this.outgoing));
    if (this.stepAt > start && !(fits && size === this.sizes[block])) throw outOfRange("an array has changed its size");
    this.sizes[block] = size;
    this.offered = true;
    if (!fits) return ((this.asking = true), got);
    if (size > 0) return got + (receives ? this.receiveSome(row) : this.workSome(row));
    this.endStep();
    return got + 1;
  }

  private endStep(): void {
    this.stepAt = 0;
    this.steps++;
    this.offered = false;
  }

  /** The bytes of a step. Those of a whole receive count as none until its header has been read. */
  private sizeOf(row: number): number {
    if (!this.isWhole(row)) return this.bytes(row + ROW.size);
    return this.offered ? this.sizes[this.table[row + ROW.target]!]! : 0;
  }

  private sizeHeard(): number {
    const { incoming } = this;
    return ((incoming[COUNT_WORD]! - this.countWord) >>> 0) * 2 ** 32 + (incoming[incoming.length - 1]! >>> 0);
  }

  /** How many more bytes of its frame a receive may take now. */
  private receivable(row: number): number {
    const unsent = this.table[row + ROW.after]! - this.sends;
    if (unsent <= 0) return this.headerBytes + this.sizeOf(row) - this.stepAt;
    if (this.table[row + ROW.kind] !== KIND.trail) return 0;
    return Math.max(unsent === 1 ? this.sendAt : 0, this.headerBytes) - this.stepAt;
  }

  private receiveSome(row: number): number {
    const receivable = this.receivable(row);
    const link = receivable > 0 ? this.links(this.peerOf(row)) : undefined;
    if (!link || receivable <= link.stream.partialBytes) return 0;
    const length = this.sizeOf(row);
    const headAt = Math.min(this.stepAt, this.headerBytes);
    const at = this.bytes(row + ROW.target + 1) + this.stepAt - headAt;
    let got;
    try {
      const burst = Math.min(receivable - (this.headerBytes - headAt), BURST_BYTES);
      got = link.stream.receive(this.incoming, headAt, this.operand(row + ROW.target), at, burst, this.kernel(row));
    } catch (error) {
      return this.failed(link, error as Error);
    }
    if (got === 0) return 0;
    if (got === null) return this.breakOff(link.peer);
    link.stream.received += got;
    this.totals.received += got;
    this.stepAt += got;
    if (headAt < this.headerBytes && this.isWhole(row)) return got;
    if (headAt < this.headerBytes && this.stepAt >= this.headerBytes) this.checkHeader(link.peer, length);
    if (this.stepAt === this.headerBytes + length) this.endStep();
    return got;
  }

  private checkHeader(peer: number, length: number): void {
    if (!agree(this.incoming, this.outgoing) || this.sizeHeard() !== length >>> 0)
      throw new WrongFrame(peer, this.incoming.slice());
  }

  private workSome(row: number): number {
    const { kernels, table, stepAt } = this;
    const length = this.sizeOf(row);
    const bytes = Math.min(length - stepAt, BURST_BYTES);
    const [into, intoAt] = [this.operand(row + ROW.target), this.bytes(row + ROW.target + 1) + stepAt];
    const [from, fromAt] = [this.operand(row + ROW.source), this.bytes(row + ROW.source + 1)];
    const [kind, half] = [table[row + ROW.kind], table[HEAD.halfType]!];
    if (kind === KIND.local) foldOperand(kernels, this.kernel(row), into, intoAt, from, fromAt + stepAt, bytes);
    else if (kind === KIND.divide)
      divideOperand(kernels, table[HEAD.kernel]!, into, intoAt, bytes, table[HEAD.divisor]!);
    else if (kind === KIND.widen)
      convertOperand(kernels, half, false, [into, intoAt], [this.scratch, fromAt + stepAt / 2], bytes);
    else convertOperand(kernels, half, true, [from, fromAt + 2 * stepAt], [this.scratch, intoAt], 2 * bytes);
    if ((this.stepAt += bytes) === length) this.endStep();
    // Even an empty step is headway.
    return bytes || 1;
  }

  private bytes(cell: number): number {
    return this.table[cell]! + this.table[cell + 1]! * this.stretch;
  }

  private isWhole(row: number): boolean {
    return this.table[row + ROW.size] === WHOLE && this.table[row + ROW.size + 1] === 0;
  }

  /** Negative for a local step. */
  private peerOf(row: number): number {
    return this.table[row + ROW.peer]! | 0;
  }

  private kernel(row: number): number {
    return this.table[row + ROW.folds] === 1 ? this.table[HEAD.kernel]! | 0 : COPY;
  }

  private operand(cell: number): Operand {
    const buffer = this.table[cell]!;
    if (this.blocks) return this.blocks[buffer]!;
    return buffer === DATA ? this.data : buffer === OUT ? this.out : this.scratch;
  }

  private failed({ peer }: Link, error: Error): 0 {
    if (!("syscall" in error) && (error instanceof RangeError || error instanceof TypeError)) throw error;
    return this.breakOff(peer, error);
  }
}

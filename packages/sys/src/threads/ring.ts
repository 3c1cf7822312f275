/**
 * One direction of a link between threads: a ring of records in a SharedArrayBuffer, with one writer and one reader.
 *
 * A record is a word with its size, a word with the place of its bytes, and then those bytes. It starts on a line and
 * never goes round the ring's end. The reader watches the size of the next record, which is 0 until that is complete.
 * Places are offsets in the ring, so there is no counter to overflow.
 */

/** A power of two that holds a whole frame. A rank that waits to send and to receive, on two links, cannot wait in place. */
const RING_BYTES = 512 * 1024;

/** Small enough that the reader folds one record while the writer copies the next. */
const LARGEST_RECORD = 64 * 1024;

const LINE_BYTES = 64;
const PREFIX_BYTES = 8;

/** The reader's place follows the ring, on the largest cache line of any machine. */
const READ_WORD = RING_BYTES / 4;
export const DIRECTION_BYTES = RING_BYTES + 128;

const lineAfter = (end: number): number => (end + LINE_BYTES - 1) & -LINE_BYTES & (RING_BYTES - 1);

abstract class RingEnd {
  readonly bytes: Uint8Array;
  readonly view: DataView;
  /** Where the bytes of the current record are to be written, or read. */
  at = 0;
  protected readonly words: Int32Array;
  /** Where the current record starts. */
  protected record = 0;

  constructor(memory: SharedArrayBuffer, offset: number) {
    this.bytes = new Uint8Array(memory, offset, RING_BYTES);
    this.view = new DataView(memory, offset, RING_BYTES);
    this.words = new Int32Array(memory, offset, DIRECTION_BYTES / 4);
  }
}

export class RingWriter extends RingEnd {
  /** The reader's place when it was last looked at. Looking costs a cache miss. */
  private read = 0;

  get hasRoom(): boolean {
    return this.room(LINE_BYTES) > 0;
  }

  /** Begins a record whose bytes start `skew` bytes past a multiple of 8, and returns how many of `wanted` fit in it. */
  reserve(wanted: number, skew: number): number {
    const before = PREFIX_BYTES + skew;
    const size = Math.min(before + wanted, LARGEST_RECORD, RING_BYTES - this.record);
    this.at = this.record + before;
    return Math.max(0, Math.min(size, this.room(size)) - before);
  }

  /** Hands the record to the reader. */
  publish(size: number): void {
    const { words, record, at } = this;
    this.record = lineAfter(at + size);
    // Bytes of the last lap lie there, which the reader would take for a size.
    words[this.record >> 2] = 0;
    words[(record >> 2) + 1] = at;
    Atomics.store(words, record >> 2, size);
  }

  private room(wanted: number): number {
    if (this.free < wanted) this.read = Atomics.load(this.words, READ_WORD);
    return this.free;
  }

  /** One line is kept back, for the next record's size. */
  private get free(): number {
    return (this.read - this.record - LINE_BYTES) & (RING_BYTES - 1);
  }
}

export class RingReader extends RingEnd {
  private left = 0;

  /** How many bytes wait at `at`. More may wait in later records. */
  unread(): number {
    if (this.left > 0) return this.left;
    const size = Atomics.load(this.words, this.record >> 2);
    if (size > 0) this.at = this.words[(this.record >> 2) + 1]!;
    return (this.left = size);
  }

  /** Returns whether that was the end of a record, whose room the writer now has back. */
  consume(size: number): boolean {
    this.at += size;
    if ((this.left -= size) > 0) return false;
    Atomics.store(this.words, READ_WORD, (this.record = lineAfter(this.at)));
    return true;
  }
}

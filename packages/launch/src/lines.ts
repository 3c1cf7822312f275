/** Cutting a stream of bytes into whole lines, and remembering the last few, in bounded memory. */

const NEWLINE = 0x0a;
const NEWLINE_BYTES = Buffer.from([NEWLINE]);

/** A longer line is cut, so that a rank which never ends its line cannot fill the launcher's memory. */
const LONGEST_LINE_BYTES = 16 * 1024 * 1024;

/** Room for a long stack trace. */
const TAIL_BYTES = 8 * 1024;

/** Turns chunks into buffers of one or more whole lines, each with its newline. */
export class LineSplitter {
  #unfinished: Buffer[] = [];
  #length = 0;

  constructor(private readonly longest = LONGEST_LINE_BYTES) {}

  /** The lines that `chunk` completes, if any. */
  push(chunk: Buffer): Buffer | undefined {
    const end = chunk.lastIndexOf(NEWLINE) + 1;
    if (end > 0) return this.#take(chunk.subarray(0, end), chunk.subarray(end));
    // The cut goes before a character, not inside one; UTF-8 has at most three continuation bytes in a row.
    let cut = 0;
    while (cut < 3 && ((chunk[cut] ?? 0) & 0xc0) === 0x80) cut++;
    const canCut = cut < chunk.length || this.#length >= this.longest + 3;
    if (canCut && this.#length > 0 && this.#length + chunk.length > this.longest) {
      return this.#take(Buffer.concat([chunk.subarray(0, cut), NEWLINE_BYTES]), chunk.subarray(cut));
    }
    this.#unfinished.push(chunk);
    this.#length += chunk.length;
    return undefined;
  }

  /** The last line, if the stream ended inside it. */
  end(): Buffer | undefined {
    return this.#length > 0 ? this.#take(NEWLINE_BYTES, Buffer.alloc(0)) : undefined;
  }

  #take(ending: Buffer, rest: Buffer): Buffer {
    const wholeLines = Buffer.concat([...this.#unfinished, ending]);
    this.#unfinished = [rest];
    this.#length = rest.length;
    return wholeLines;
  }
}

export function linesOf(wholeLines: Buffer): string[] {
  return wholeLines.toString().split(/\r?\n/).slice(0, -1);
}

export class Tail {
  #bytes = Buffer.alloc(0);

  push(wholeLines: Buffer): void {
    this.#bytes = Buffer.concat([this.#bytes, wholeLines.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
  }

  last(count: number): string[] {
    return linesOf(this.#bytes).slice(-count);
  }
}

/** Giving this process's stdin to rank 0. */

import { appendFileSync, closeSync, fstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { ioError } from "./error.js";

export interface Input {
  /** How rank 0 is to be started. */
  readonly stdio: "inherit" | "pipe";
  /** Called with the pipe of each attempt's rank 0. */
  feed?(pipe: Writable): void;
  close?(): void | Promise<void>;
}

const CHUNK_BYTES = 64 * 1024;

/** Not a terminal, which a rank could not read from its own session. */
export function hasPipedInput(): boolean {
  const stats = fstatSync(0);
  return stats.isFile() || stats.isFIFO() || stats.isSocket();
}

/** Rank 0 reads stdin itself, so what it leaves stays for whoever comes next. */
export const inheritedInput: Input = { stdio: "inherit" };

/** For a rank 0 on another host, which is started only once. */
export function pipedInput(fail: (error: unknown) => void): Input {
  const { stdin } = process;
  const failed = (error: Error): void => fail(ioError("read stdin", error));
  stdin.on("error", failed);
  return {
    stdio: "pipe",
    feed(pipe) {
      // A rank may end without reading it all.
      pipe.on("error", () => {});
      if (stdin.destroyed) pipe.end();
      else stdin.pipe(pipe);
    },
    close: () => void stdin.off("error", failed).unpipe().pause(),
  };
}

/** For a job that may restart: what has been read is kept in a file in `directory`, and each attempt gets all of it. */
export function replayedInput(directory: string, fail: (error: unknown) => void): Input {
  const source: AsyncIterator<Buffer> = process.stdin[Symbol.asyncIterator]();
  let file: number | undefined;
  let length = 0;
  let closed = false;
  /** Shared, as a read that one attempt began may end during the next. */
  let reading: Promise<boolean> | undefined;

  /** Resolves to false at the end of the input. */
  async function keepMore(): Promise<boolean> {
    try {
      const next = await source.next();
      if (next.done || closed) return false;
      appendFileSync((file ??= openSync(join(directory, "input"), "a+")), next.value);
      length += next.value.length;
      reading = undefined;
      return true;
    } catch (error) {
      if (!closed) fail(ioError("keep stdin for a restart", error));
      return false;
    }
  }

  async function* fromStart(): AsyncGenerator<Buffer> {
    for (let at = 0; !closed && (at < length || (await (reading ??= keepMore())));) {
      const chunk = Buffer.alloc(Math.min(CHUNK_BYTES, length - at));
      at += readSync(file!, chunk, 0, chunk.length, at);
      yield chunk;
    }
  }

  return {
    stdio: "pipe",
    // A rank may end without reading it all.
    feed: (pipe) => void pipeline(fromStart(), pipe).catch(() => {}),
    close() {
      closed = true;
      process.stdin.destroy();
      if (file !== undefined) closeSync(file);
    },
  };
}

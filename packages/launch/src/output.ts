/** Where the ranks' lines go: to the caller's function, or to this process's own stdout and stderr. */

import { ioError } from "./error.js";
import { linesOf } from "./lines.js";
import type { LaunchOptions, LaunchSettings } from "./options.js";

export type StreamName = "stdout" | "stderr";

export interface Output {
  /** Passes on whole lines. Resolves when they are out of the launcher's memory, and never rejects. */
  write(rank: number, stream: StreamName, wholeLines: Buffer): Promise<void>;
  /** Resolves when all lines so far are out. */
  flushed(): Promise<void>;
}

type Fail = (error: unknown) => void;

export function outputFor({ onLine }: LaunchOptions, settings: LaunchSettings, fail: Fail): Output {
  return onLine ? callbackOutput(onLine, fail) : printedOutput(settings, fail);
}

function callbackOutput(onLine: NonNullable<LaunchOptions["onLine"]>, fail: Fail): Output {
  let broken = false;
  return {
    async write(rank, stream, wholeLines) {
      if (broken) return;
      try {
        for (const line of linesOf(wholeLines)) onLine({ rank, stream, line });
      } catch (error) {
        broken = true;
        fail(error);
      }
    },
    async flushed() {},
  };
}

/** Both streams share one queue: under `2>&1` they are one pipe, and a half-done write must not be interrupted. */
function printedOutput({ prefix, world }: LaunchSettings, fail: Fail): Output {
  const width = String(world - 1).length;
  const broken = new Set<StreamName>();
  let queue = Promise.resolve();

  const print = (stream: StreamName, bytes: Buffer): Promise<void> =>
    new Promise((resolve) => {
      if (broken.has(stream)) return resolve();
      process[stream].write(bytes, (error) => {
        if (error) {
          broken.add(stream);
          // The same error follows as an event, which would end the process if nobody listened.
          process[stream].once("error", () => {});
          fail(ioError(`write the ranks' output to ${stream}`, error));
        }
        resolve();
      });
    });

  return {
    write(rank, stream, wholeLines) {
      const label = `[${String(rank).padStart(width)}] `;
      return (queue = queue.then(() => print(stream, prefix ? labelled(label, wholeLines) : wholeLines)));
    },
    flushed: () => queue,
  };
}

/** Latin-1 maps bytes to characters one to one, so output in any encoding passes unchanged. */
function labelled(label: string, wholeLines: Buffer): Buffer {
  const lines = wholeLines.toString("latin1", 0, wholeLines.length - 1);
  return Buffer.from(`${label}${lines.replaceAll("\n", `\n${label}`)}\n`, "latin1");
}

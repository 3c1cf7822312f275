/** Loaded through NODE_OPTIONS into each Node process of a job, before its own code. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isMainThread } from "node:worker_threads";

/**
 * Node queues what a full pipe does not take, without limit, and `process.exit` drops the queue. Blocking writes, which
 * files and terminals have already, cure both. Node has no public switch for them.
 */
function blockOnFullPipe(stream: NodeJS.WriteStream): void {
  (stream as { _handle?: { setBlocking?(blocking: boolean): void } })._handle?.setBlocking?.(true);
}

/** Notes when a failing process began to exit. This listener is the first, so it runs before any peer is told. */
function noteFailure(directory: string): void {
  process.on("exit", (code) => {
    if (code === 0) return;
    try {
      writeFileSync(join(directory, `exit-${process.pid}`), `${process.hrtime.bigint()} ${code}`);
    } catch {
      // Without the note, the launcher goes by when it saw the exit.
    }
  });
}

if (isMainThread) {
  blockOnFullPipe(process.stdout);
  blockOnFullPipe(process.stderr);
  if (process.env.SILVIC_INTERNAL_EXITS) noteFailure(process.env.SILVIC_INTERNAL_EXITS);
}

/** Loaded through NODE_OPTIONS into each Node process of a job, before its own code. */

import { fstatSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { isMainThread } from "node:worker_threads";

/**
 * Node queues what a full pipe does not take, without limit, and `process.exit` drops the queue. Blocking writes cure
 * both, but would hang a child whose parent never reads them, so only the launcher's sockets get them. Those are the
 * sockets that a rank's first Node process finds, as shells make pipes; it tells its descendants which they are.
 */
function blockOutputToLauncher(): void {
  const sockets = [socketAt(1), socketAt(2)];
  if (process.env.SILVIC_INTERNAL_OUTPUT === "unknown") process.env.SILVIC_INTERNAL_OUTPUT = sockets.join();
  const launchers = process.env.SILVIC_INTERNAL_OUTPUT?.split(",") ?? [];
  for (const [index, name] of (["stdout", "stderr"] as const).entries()) {
    if (!sockets[index] || !launchers.includes(sockets[index])) continue;
    // Node has no public switch for this.
    (process[name] as { _handle?: { setBlocking?(blocking: boolean): void } })._handle?.setBlocking?.(true);
  }
}

function socketAt(descriptor: number): string | undefined {
  const stats = fstatSync(descriptor, { bigint: true });
  return stats.isSocket() ? `${stats.dev}:${stats.ino}` : undefined;
}

/** Notes when a failing process began to exit. This listener is the first, so it runs before any peer is told. */
function noteFailure(directory: string): void {
  process.prependListener("exit", (code) => {
    if (code !== 0) leaveNote(join(directory, `exit-${process.pid}`), `${process.hrtime.bigint()} ${code}`);
  });
}

/** Notes that a TypeScript program has failed because nothing here strips its types. */
function noteUnstrippedTypes(directory: string): void {
  const stripsTypes = (process.features as { typescript?: unknown }).typescript;
  if (stripsTypes || !/\.[cm]?ts$/.test(process.argv[1] ?? "")) return;
  process.on("uncaughtExceptionMonitor", (error?: NodeJS.ErrnoException) => {
    const isUnreadable = error instanceof SyntaxError || error?.code === "ERR_UNKNOWN_FILE_EXTENSION";
    const hasLoader = ".ts" in createRequire(import.meta.url).extensions;
    if (isUnreadable && !hasLoader) leaveNote(join(directory, `types-${process.env.SILVIC_RANK}`), process.version);
  });
}

function leaveNote(path: string, text: string): void {
  try {
    writeFileSync(path, text);
  } catch {
    // The launcher does without.
  }
}

if (isMainThread) {
  // On Windows, pipes block already.
  if (process.platform !== "win32") blockOutputToLauncher();
  const directory = process.env.SILVIC_INTERNAL_EXITS;
  if (directory) {
    noteFailure(directory);
    noteUnstrippedTypes(directory);
  }
}

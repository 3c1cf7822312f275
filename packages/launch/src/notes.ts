/** The notes in an attempt's directory: those that ranks and their preload leave, and the launcher's word of an exit. */

import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { GenerationNote } from "@silvic/ring/internal";

/** When a process began to exit, and with which code. Only a Node process that was not killed leaves this. */
export function readExitNote(directory: string, pid: number): { began: number; exitCode: number } | undefined {
  const [, nanoseconds, code] = /^(\d+) (-?\d+)$/.exec(readIfThere(join(directory, `exit-${pid}`))) ?? [];
  return code === undefined ? undefined : { began: Number(nanoseconds) / 1e6, exitCode: Number(code) & 0xff };
}

/** What to try, if the rank failed because its Node could not read TypeScript. */
export function typeScriptHint(directory: string, rank: number): string | undefined {
  const version = readIfThere(join(directory, `types-${rank}`));
  if (version === "") return undefined;
  return (
    `this Node (${version}) does not strip TypeScript's types; use Node 22.18 or later, ` +
    "install tsx and set NODE_OPTIONS=--import=tsx, or compile the program first"
  );
}

/** Where the ranks of an attempt meet, unless the user names a coordinator. */
export function coordinatorFile(directory: string): string {
  return join(directory, "coordinator");
}

/** Where a rank says which generation it is in. */
export function memberFile(directory: string, rank: number): string {
  return join(directory, `member-${rank}`);
}

/** Tells the ranks that are left that the member who wrote `note` has gone for good. They take it as proof of death. */
export function noteExited(directory: string, note: GenerationNote): void {
  const draft = join(directory, `draft-exited-${note.id}`);
  try {
    writeFileSync(draft, JSON.stringify(note));
    renameSync(draft, join(directory, `exited-${note.id}`));
  } catch {
    // Without this proof, the others need another, or a majority.
  }
}

export function readIfThere(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

/** Reading the notes that the preload leaves in an attempt's directory. */

import { readFileSync } from "node:fs";
import { join } from "node:path";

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

/** Where a rank says which generation it is in. */
export function memberFile(directory: string, rank: number): string {
  return join(directory, `member-${rank}`);
}

export function readIfThere(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

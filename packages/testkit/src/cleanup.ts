/** What a test has started or made. It is undone, last first, when the test ends. */

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const undos: (() => unknown)[] = [];

export function afterTest(undo: () => unknown): void {
  undos.push(undo);
}

export async function cleanUp(): Promise<void> {
  for (let undo; (undo = undos.pop());) await undo();
}

/** Closes it when the test ends. */
export function closing<T extends { close(): unknown } | undefined>(resource: T): T {
  afterTest(() => resource?.close());
  return resource;
}

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "silvic-test-"));
  afterTest(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Writes the files, by their paths in the folder. */
export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** A temporary folder with these files, by their paths in it. Each gets a line ending. */
export function folderWith(files: Record<string, string | number>): string {
  const folder = temporaryFolder();
  writeFiles(folder, Object.fromEntries(Object.entries(files).map(([path, text]) => [path, `${text}\n`])));
  return folder;
}

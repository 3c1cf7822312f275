/** Writing the files of an archive as its pieces arrive. */

import { closeSync, openSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { Parser } from "tar/parse";
import { LaunchError } from "../../error.js";

/** Returns the function to give each piece to. An entry's name is its place in `files`, which do not exist yet. */
export function unpacker(files: readonly { path: string; isExecutable: boolean }[]): (piece: Buffer) => void {
  const parser = new Parser({ strict: true }).on("entry", (entry: NodeJS.ReadableStream & { path: string }) => {
    const file = files[Number(entry.path)];
    if (!file) throw new LaunchError("io", "the archive has a file that was not asked for");
    const descriptor = openSync(file.path, "wx", file.isExecutable ? 0o755 : 0o644);
    entry.on("end", () => closeSync(descriptor)).on("data", (bytes: Buffer) => writeFileSync(descriptor, bytes));
  });
  return (piece) => void parser.write(gunzipSync(piece));
}

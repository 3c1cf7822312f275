/** Bringing a host's copy up to date: finding out what it lacks, and sending that as a tar archive. */

import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { Header } from "tar/header";
import { LaunchError } from "../../error.js";
import { nameSize } from "../../phrases.js";
import type { CopyService } from "../agent/copy-service.js";
import type { Remote } from "../link/link.js";
import { piecesOf, bucketOf, readMark } from "./marks.js";
import type { Project } from "./project.js";
import { unreadable } from "./walk.js";

const TAR_BLOCK = 512;

/** Pieces are compressed side by side. This many keep a fast link with a long delay busy. */
const PIECES = { bytes: 2 ** 20, inFlight: 8 } as const;

/** `announce` is told what will be sent, if anything is. Resolves, once the host has checked every file against its mark, to whether its copy had differed. */
export async function sendProject(
  project: Project,
  copy: Remote<CopyService>,
  announce: (what: string) => void,
): Promise<boolean> {
  const buckets = new Set(await copy.ask("compare", project.digests));
  if (buckets.size === 0) return false;
  const marks = [...project.marks].filter(([place]) => buckets.has(bucketOf(place)));
  const lacking = await copy.ask(
    "plan",
    [...buckets],
    marks.map(([place, { mark }]): [string, string] => [place, mark]),
  );
  const files = lacking.map((place) => ({
    source: project.sourceOf(place),
    size: readMark(project.marks.get(place)!.mark).file!.size,
  }));
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  if (files.length > 0) announce(`${files.length} ${files.length === 1 ? "file" : "files"} (${nameSize(bytes)})`);

  const inFlight: Promise<void>[] = [];
  let sent: Promise<unknown> = Promise.resolve();
  for (const piece of archiveOf(files)) {
    const compressed = Promise.all([promisify(gzip)(piece, { level: 1 }), sent]);
    const unpacked = compressed.then(([bytes]) => copy.ask("unpack", bytes));
    // The next piece waits until this one is on its way, and not for the answer.
    sent = compressed.then(() => {});
    for (const promise of [unpacked, sent]) promise.catch(() => {});
    if (inFlight.push(unpacked) === PIECES.inFlight) await inFlight.shift();
  }
  await Promise.all(inFlight);
  const spoilt = await copy.ask("finish");
  if (spoilt !== undefined) throw changed(project.sourceOf(spoilt));
  return true;
}

/** An entry is named by its place in the host's own list, so no name in the archive is ever used as a path. */
function* archiveOf(files: readonly { source: string; size: number }[]): Generator<Buffer> {
  let parts: Buffer[] = [];
  let length = 0;
  for (const [index, file] of files.entries()) {
    for (const part of entryOf(index, file)) {
      parts.push(part);
      if ((length += part.length) < PIECES.bytes) continue;
      yield Buffer.concat(parts);
      [parts, length] = [[], 0];
    }
  }
  if (length > 0) yield Buffer.concat(parts);
}

/** A file that has only grown, as a log does, goes as it was. */
function* entryOf(index: number, { source, size }: { source: string; size: number }): Generator<Buffer> {
  const header = new Header({ path: `${index}`, size, type: "File" });
  header.encode();
  yield header.block!;
  let left = size;
  try {
    for (const piece of piecesOf(source, size)) {
      left -= piece.length;
      yield Buffer.from(piece);
    }
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "ENOENT" ? changed(source) : unreadable(source, error);
  }
  if (left > 0) throw changed(source);
  yield Buffer.alloc((TAR_BLOCK - (size % TAR_BLOCK)) % TAR_BLOCK);
}

function changed(file: string): LaunchError {
  const advice = "start again, and list it in .silvicignore if it changes all the time";
  return new LaunchError(
    "io",
    `${file} has changed since the start, and all hosts must have the same files; ${advice}`,
  );
}

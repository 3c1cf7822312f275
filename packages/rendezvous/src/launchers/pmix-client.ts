/**
 * Just enough of a PMIx client to learn a job's size: connect, request the job's description, and finalize. It speaks
 * version 3 of the protocol, which later servers keep for older clients and whose numbers are plain big-endian.
 */

import type { Stream } from "@silvic/sys";
import type { Deadline } from "@silvic/sys/internal";
import { parseAddress } from "../address.js";
import { readRecord, writeRecord } from "../records.js";
import { type Environment, readCount, readText } from "./variables.js";

/** A message opens with four words: the client's index, a tag that the answer repeats, the body's length, and padding. */
const HEADER_BYTES = 16;

/** Tags below 100 are the server's own. */
const DESCRIBE = { command: 0, tag: 101 } as const;
const FINALIZE = { command: 5, tag: 102 } as const;

/** A description grows by some hundred bytes for each rank. */
const LONGEST_MESSAGE = 64 * 1024 * 1024;

const [PLAIN_CLIENT, UNTYPED_BUFFERS, TYPE_UINT32] = [0, 1, 14];

export async function askSizes(
  env: Environment,
  deadline: Deadline,
): Promise<{ world: number; localWorld: number | undefined }> {
  const server = /;tcp[46]:\/\/(.+)$/.exec(readText(env, "PMIX_SERVER_URI3") ?? "")?.[1];
  if (server === undefined) throw new Error("PMIX_SERVER_URI3 names no TCP server");
  const stream = await deadline.network.connect(parseAddress("PMIX_SERVER_URI3", server), deadline.limits());
  try {
    await writeRecord(deadline, stream, hello(readText(env, "PMIX_NAMESPACE") ?? "", readCount(env, "PMIX_RANK")!));
    const status = (await read(deadline, stream, 4)).readInt32BE();
    if (status !== 0) throw new Error(`the PMIx server refused this rank with status ${status}`);
    const index = await read(deadline, stream, 4);
    const description = await request(deadline, stream, index, DESCRIBE);
    // A launcher takes a client that leaves without this for a crash.
    await request(deadline, stream, index, FINALIZE);
    const world = countIn(description, "pmix.job.size");
    if (world === undefined) throw new Error("the PMIx server's description of the job has no size");
    return { world, localWorld: countIn(description, "pmix.local.size") };
  } finally {
    stream.close();
  }
}

/** The header and the credentials of this one message are in the host's byte order. */
function hello(namespace: string, rank: number): Buffer {
  const inHostOrder = (...words: number[]): Buffer => Buffer.from(Uint32Array.from(words).buffer);
  const credentials = inHostOrder(process.geteuid?.() ?? 0, process.getegid?.() ?? 0);
  const body = Buffer.concat([
    ...[text("native"), u32(credentials.length), credentials],
    ...[Buffer.of(PLAIN_CLIENT), text(namespace), u32(rank)],
    // The client's version, how it packs values, and how it stores them.
    ...[text("3.2.0"), text("v3"), Buffer.of(UNTYPED_BUFFERS), text("hash")],
  ]);
  return Buffer.concat([inHostOrder(-1, -1, body.length, 0), body]);
}

async function request(
  deadline: Deadline,
  stream: Stream,
  index: Buffer,
  { command, tag }: { command: number; tag: number },
): Promise<Buffer> {
  // A packed value follows its count.
  const body = Buffer.concat([u32(1), Buffer.of(command)]);
  await writeRecord(deadline, stream, Buffer.concat([index, u32(tag), u32(body.length), u32(0), body]));
  for (;;) {
    const header = await read(deadline, stream, HEADER_BYTES);
    const length = header.readUInt32BE(8);
    if (length > LONGEST_MESSAGE) throw new Error(`the PMIx server offers ${length} bytes, over ${LONGEST_MESSAGE}`);
    const answer = await read(deadline, stream, length);
    if (header.readUInt32BE(4) === tag) return answer;
  }
}

/**
 * The u32 that a description holds under `key`. It is searched for, since walking there would take a decoder for each of
 * PMIx's types. A key has its length before it; its type and value follow, after a word of flags if it is in an array.
 */
export function countIn(description: Buffer, key: string): number | undefined {
  const packedKey = Buffer.concat([u32(key.length + 1), text(key)]);
  const start = description.indexOf(packedKey);
  if (start < 0) return undefined;
  const typeAt = [0, 4]
    .map((flags) => start + packedKey.length + flags)
    .find((at) => at + 6 <= description.length && description.readUInt16BE(at) === TYPE_UINT32);
  return typeAt === undefined ? undefined : description.readUInt32BE(typeAt + 2);
}

async function read(deadline: Deadline, stream: Stream, size: number): Promise<Buffer> {
  return Buffer.from((await readRecord(deadline, stream, size)).buffer);
}

function u32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function text(value: string): Buffer {
  return Buffer.from(`${value}\0`);
}

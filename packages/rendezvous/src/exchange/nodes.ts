/** A network file, and the list of nodes in it: which rank listens where. */

import { createReadStream } from "node:fs";
import { SilvicError } from "@silvic/wire";
import { explain, nameRanks, nameValue } from "@silvic/wire/internal";
import { checkDistinct, isPort, isWildcard, notDialable, parseHost } from "../address.js";
import { LARGEST_WORLD } from "../identity.js";

/** One entry of a network file, which says where a rank listens. */
export interface NetworkNode {
  /** The name or IP address of the rank's host, without a port. */
  hostname: string;
  /** The port that the rank listens on, from 1 to 65535. */
  port: number;
  /** The rank's number. The entries' numbers must run from 0, with no gap. */
  rankid: number;
  /** The name of the host's InfiniBand device, such as `mlx5_0`. silvic keeps it, and does not use it. */
  ibdev?: string;
  /** A note for people. silvic keeps it, and does not use it. */
  comment?: string;
}

/** 256 bytes for each rank of the largest world. */
const LARGEST_FILE = 256 * LARGEST_WORLD;

/**
 * Reads a JSON file of the form `{"hosts": [...]}`, and resolves to its nodes in rank order. Fields that silvic does
 * not know are kept.
 */
export async function readNetwork(path: string | URL): Promise<NetworkNode[]> {
  try {
    const chunks = (await createReadStream(path, { end: LARGEST_FILE }).toArray()) as Buffer[];
    const bytes = Buffer.concat(chunks);
    if (bytes.length > LARGEST_FILE) throw new SilvicError("too-large", "it is larger than the limit of 16 MiB");
    const { hosts } = (parseJson(decodeText(bytes)) ?? {}) as { hosts?: unknown };
    if (!Array.isArray(hosts)) throw new Error('it must be of the form {"hosts": [{"hostname", "port", "rankid"}, …]}');
    return checkNodes(hosts, "hosts");
  } catch (cause) {
    const code = cause instanceof SilvicError ? cause.code : "config";
    throw new SilvicError(code, `network file ${String(path)}: ${explain(cause)}`, { cause });
  }
}

/** UTF-8 or UTF-16, with or without a byte order mark; what is neither was most likely saved as Windows-1252. */
function decodeText(bytes: Buffer): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || second === 0) return new TextDecoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || first === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

function parseJson(text: string): unknown {
  if (text.trim() === "") throw new Error("it is empty");
  try {
    return JSON.parse(text);
  } catch (cause) {
    const why = explain(cause).replace(/\s+/g, " ");
    const position = Number(/ JSON at position (\d+)/.exec(why)?.[1] ?? unexpectedTokenIn(text));
    const line = text.slice(0, position).split(/\r\n?|\n/).length;
    throw new Error(`it is not JSON at line ${line} (JSON allows no comments or trailing commas): ${why}`, { cause });
  }
}

/** V8 gives no position for this one error, so look for the longest start of the text that does not yet have it. */
function unexpectedTokenIn(text: string): number {
  let [sound, faulty] = [0, text.length + 1];
  while (faulty - sound > 1) {
    const middle = (sound + faulty) >>> 1;
    try {
      JSON.parse(text.slice(0, middle));
      sound = middle;
    } catch (error) {
      if (explain(error).startsWith("Unexpected token")) faulty = middle;
      else sound = middle;
    }
  }
  return sound;
}

/** The nodes in rank order, with numbers as numbers. `name` is what messages call the list. */
export function checkNodes(list: unknown, name: string): NetworkNode[] {
  if (!Array.isArray(list)) throw new SilvicError("config", `${name} must be a list, not ${nameValue(list)}`);
  if (list.length === 0) throw new SilvicError("config", `${name} is empty`);
  if (list.length > LARGEST_WORLD) throw new SilvicError("config", `${name} has more than ${LARGEST_WORLD} entries`);

  const byRank = new Map<number, NetworkNode>();
  for (const [index, entry] of list.entries()) {
    const node = checkNode(entry, `${name}[${index}]`);
    if (byRank.has(node.rankid)) throw new SilvicError("config", `${name}[${index}] repeats rank ${node.rankid}`);
    byRank.set(node.rankid, node);
  }
  const missing = [...list.keys()].filter((rank) => !byRank.has(rank));
  if (missing.length > 0) {
    throw new SilvicError(
      "config",
      `${name} has no ${nameRanks(missing)}; ranks must run from 0 to ${list.length - 1}`,
    );
  }
  const nodes = [...list.keys()].map((rank) => byRank.get(rank)!);
  checkDistinct(nodes.map(({ hostname, port }) => ({ host: hostname, port })));
  return nodes;
}

function checkNode(entry: unknown, name: string): NetworkNode {
  const fields = (entry ?? {}) as Record<string, unknown>;
  function refuse(field: string, wanted: string): never {
    const found = fields[field] === undefined ? "missing" : nameValue(fields[field]);
    throw new SilvicError("config", `${name}.${field} is ${found}; it must be ${wanted}`);
  }
  if (typeof fields.hostname !== "string") refuse("hostname", "a name or an address");
  const { host, port: inline } = parseHost(`${name}.hostname`, fields.hostname);
  if (inline !== undefined) refuse("hostname", "a name or an address, without a port");
  if (isWildcard(host)) throw new SilvicError("config", `${name}.hostname: ${notDialable(host)}`);
  const [port, rankid] = [wholeNumber(fields.port), wholeNumber(fields.rankid)];
  if (!isPort(port)) refuse("port", "a whole number from 1 to 65535");
  if (!(rankid >= 0)) refuse("rankid", "a whole number from 0");
  return { ...fields, hostname: host, port, rankid };
}

function wholeNumber(value: unknown): number {
  if (typeof value === "string" && /^\s*\d+\s*$/.test(value)) return Number(value);
  return Number.isInteger(value) ? (value as number) : NaN;
}

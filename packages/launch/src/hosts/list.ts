/** Lists of hosts as people write them, in `--hosts` or in a host file, and how many ranks each host gets. */

import { isIPv6 } from "node:net";
import { inspect } from "node:util";
import { shardOf } from "@silvic/ring/internal/host";
import { LaunchError } from "../error.js";

export interface ListedHost {
  /** As ssh gets it. */
  name: string;
  /** Undefined stands for its usable cores. */
  count: number | undefined;
}

/** More than a machine has cores, so a larger number is most likely a port. */
const MOST_RANKS = 1000;

/** It cannot start with a dash, so it is never taken for an option, and it has nothing that a shell would read. */
const NAME = /^(\w[\w.+@-]*@)?(?:(\w[\w./+-]*)|\[([\w:.%-]+)\])(?::(\d+))?$/;

/** A host that is listed again gets the ranks of all its entries, and an entry with no count is then one rank, as in MPI. */
export function parseHosts(entries: readonly string[]): ListedHost[] {
  const counts = new Map<string, number | undefined>();
  for (const entry of entries.filter((entry) => entry.trim() !== "")) {
    const { name, count } = parseHost(entry.trim());
    counts.set(name, counts.has(name) ? (counts.get(name) ?? 1) + (count ?? 1) : count);
  }
  const hosts = [...counts].map(([name, count]) => ({ name, count })).filter(({ count }) => count !== 0);
  if (hosts.length === 0) throw new LaunchError("config", "the list of hosts has no host to run on");
  return hosts.map(checkCount);
}

function parseHost(text: string): ListedHost {
  const at = text.lastIndexOf("@") + 1;
  // Node takes milliseconds to compile its pattern for IPv6.
  const bracketed = /:.*:/.test(text) && isIPv6(text.slice(at)) ? `${text.slice(0, at)}[${text.slice(at)}]` : text;
  const [, user = "", name, address, count] = NAME.exec(bracketed) ?? [];
  if (name === undefined && !isIPv6(address ?? "")) {
    const form = "write its name, with user@ before it and :RANKS after it if need be, as in node-a:4";
    throw new LaunchError("config", `${inspect(text)} is not a host; ${form}`);
  }
  return { name: user + (name ?? address), count: count === undefined ? undefined : Number(count) };
}

function checkCount(host: ListedHost): ListedHost {
  if (!(host.count! > MOST_RANKS)) return host;
  const advice = `if that is its port, set it in ~/.ssh/config or give --ssh "ssh -p ${host.count}"`;
  throw new LaunchError(
    "config",
    `${host.name} would get ${host.count} ranks, but the limit is ${MOST_RANKS}; ${advice}`,
  );
}

/** The entries for `parseHosts` in a host file of Open MPI (`node-a slots=4`) or of MPICH (`node-a:4`). */
export function parseHostfile(text: string, file: string): string[] {
  return text.split(/\r\n|[\r\n]/).flatMap((line, index) => {
    const [host, ...fields] = line
      .replace(/#.*/, "")
      .trim()
      .replace(/\s*([=:])\s*/g, "$1")
      .split(/\s+/);
    try {
      return host ? [entryOf(host, fields)] : [];
    } catch (error) {
      throw new LaunchError("config", `line ${index + 1} of ${file}: ${(error as Error).message}`);
    }
  });
}

const FIELDS = [
  ["slots", /^(?:slots|cpu|count)=(\d+)$/i],
  ["most", /^(?:max[-_]slots|slots[-_]max)=(\d+)$/i],
  ["user", /^user(?:[-_]?name)?=(\w[\w.+-]*)$/i],
  // MPICH's choices of a network and of cores. Here the first is found by dialling, and `bind` is the second.
  ["unused", /^(?:ifhn|binding)=(.+)$/i],
] as const;

function entryOf(host: string, fields: readonly string[]): string {
  const given: Partial<Record<(typeof FIELDS)[number][0], string>> = {};
  for (const field of fields) {
    const [key, pattern] = FIELDS.find(([, pattern]) => pattern.test(field)) ?? [];
    if (!key)
      throw new Error(`cannot read ${inspect(field)}; a line is one host, as in "node-a slots=4" or "node-a:4"`);
    if (key in given && key !== "unused") throw new Error(`${inspect(field)} repeats an earlier field`);
    given[key] = pattern.exec(field)![1]!;
  }
  const { name, count } = parseHost(given.user && !host.includes("@") ? `${given.user}@${host}` : host);
  if (count !== undefined && given.slots !== undefined) throw new Error(`${name} has two counts of ranks`);
  if (given.user && !name.startsWith(`${given.user}@`)) throw new Error(`${name} has two users`);
  const ranks = count ?? given.slots ?? given.most;
  if (Number(ranks) > Number(given.most)) throw new Error(`${name} has more slots than its max_slots`);
  return name.replace(/[^@]*:.*/, "[$&]") + (ranks === undefined ? "" : `:${ranks}`);
}

/** For a given world: hosts with a count are filled in order, and the others share the rest. Hosts with no rank are left out. */
export function shareWorld(hosts: readonly ListedHost[], world: number): ListedHost[] {
  let left = world;
  const filled = hosts.map(({ name, count }) => {
    const taken = count && Math.min(count, left);
    left -= taken ?? 0;
    return { name, count: taken };
  });
  const open = filled.filter(({ count }) => count === undefined);
  if (left > 0 && open.length === 0)
    throw new LaunchError("config", `the world is ${world}, but the hosts' counts add up to ${world - left}`);
  open.forEach((host, at) => {
    const { start, end } = shardOf(left, at, open.length);
    host.count = end - start;
  });
  return filled.filter(({ count }) => count !== 0).map(checkCount);
}

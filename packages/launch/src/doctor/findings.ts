/** A plain sentence for whatever an examination shows to be wrong or slow, the worst first. */

import { median } from "../median.js";
import { nameRanks, nameRate, nameTime } from "../phrases.js";
import type { Examination, LinkFacts } from "./examine.js";

/** Equal links on busy hosts differ by two or three times. */
const SLOW_FACTOR = 5;

/** Below this, latency says more about the scheduler than about the link. */
const NOTABLE_LATENCY_MS = 1;

/** Four fifths of what gigabit Ethernet carries. */
const NOTABLE_BYTES_PER_SECOND = 95e6;

export function findings(examination: Examination): string[] {
  return [wrongResults, slowLinks, crowdedHosts, portableRanks, unsharedMemory, missingKey, alone].flatMap((look) =>
    look(examination),
  );
}

function wrongResults({ allreduce: { wrongOn } }: Examination): string[] {
  if (wrongOn.length === 0) return [];
  return [
    `The allreduce gave a wrong result on ${nameRanks(wrongOn)}. Do not trust this job; suspect a host's memory or network card, or a bug in silvic.`,
  ];
}

/** A link is compared with the others of its kind: no wire is slow for being slower than shared memory. */
function slowLinks({ ranks, links }: Examination): string[] {
  const isLocal = ({ from, to }: LinkFacts): boolean => ranks[from]!.host === ranks[to]!.host;
  const kindOf = (link: LinkFacts): string => `${link.transport} ${isLocal(link)}`;
  const end = (rank: number): string => `rank ${rank} (${ranks[rank]!.host}, ${ranks[rank]!.address})`;
  const sentences: string[] = [];
  for (const kind of new Set(links.map(kindOf))) {
    const alike = links.filter((link) => kindOf(link) === kind);
    // Of two links, the better one sets the standard.
    const usualRate = median(alike.map((link) => link.bytesPerSecond));
    const usualLatency = -median(alike.map((link) => -link.latencyMs));
    for (const { from, to, bytesPerSecond, latencyMs } of alike) {
      const link = `The link from ${end(from)} to ${end(to)}`;
      if (bytesPerSecond * SLOW_FACTOR < usualRate) {
        sentences.push(
          `${link} is slow: ${nameRate(bytesPerSecond)}, where others like it carry ${nameRate(usualRate)}. Large calls run at the speed of the slowest link.`,
        );
      } else if (latencyMs > NOTABLE_LATENCY_MS && latencyMs > SLOW_FACTOR * usualLatency) {
        sentences.push(
          `${link} answers late: ${nameTime(latencyMs)}, where others like it take ${nameTime(usualLatency)}. Look for a longer route or a busy host.`,
        );
      }
    }
    if (!isLocal(alike[0]!) && usualRate < NOTABLE_BYTES_PER_SECOND) {
      sentences.push(
        `The links between hosts carry about ${nameRate(usualRate)}, less than gigabit Ethernet. If the hosts have a faster interface, name it in SILVIC_HOST.`,
      );
    }
  }
  return sentences;
}

function crowdedHosts({ ranks }: Examination): string[] {
  const sentences = ranks
    .filter(({ localWorld, cpus }) => cpus > 0 && localWorld > cpus)
    .map(
      ({ host, localWorld, cpus }) =>
        `${host} runs ${localWorld} ranks on ${cpus} ${cpus === 1 ? "CPU" : "CPUs"}, so they wait for one another. Start fewer there.`,
    );
  return [...new Set(sentences)];
}

function portableRanks({ ranks }: Examination): string[] {
  const portable = ranks.filter(({ backend }) => backend === "portable").map(({ rank }) => rank);
  if (portable.length === 0) return [];
  return [
    `The portable back end, which is slower and has no shared memory, runs on ${nameRanks(portable)}. With SILVIC_BACKEND=native, the error says why the addon does not load.`,
  ];
}

function unsharedMemory({ ranks, links }: Examination): string[] {
  const senders = links
    .filter(({ from, to, transport }) => transport === "tcp" && ranks[from]!.host === ranks[to]!.host)
    .filter(({ from, to }) => ranks[from]!.backend === "native" && ranks[to]!.backend === "native")
    .map(({ from }) => from);
  if (senders.length === 0) return [];
  return [
    `TCP carries the data from ${nameRanks(senders)} to the next rank, although that is on the same host. Shared memory needs Linux, one user, one PID namespace, and SILVIC_SHARED_MEMORY not set to 0.`,
  ];
}

function missingKey({ ranks, hasKey }: Examination): string[] {
  const exposed = ranks.some(({ address }) => address !== undefined && !/^(127\.|\[::1\])/.test(address));
  if (hasKey || !exposed) return [];
  return [
    "SILVIC_KEY is not set, and the ranks listen on the network. Unless they meet by a file or by PMI, which supply a key, whoever can reach their ports can join the job.",
  ];
}

function alone({ ranks }: Examination): string[] {
  if (ranks.length > 1) return [];
  return [
    "This is a world of one, so no link was tried. Start it as you start your job: silvic run -n 2 silvic doctor",
  ];
}

/** A plain sentence for whatever an examination shows to be wrong or slow, the worst first. */

import { nameRanks } from "@silvic/wire/internal";
import { alarms } from "./alarms.js";
import type { Examination } from "./examine.js";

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

function slowLinks(examination: Examination): string[] {
  return alarms(examination).map(({ sentence }) => sentence);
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
    `The portable back end, which is slower and has no shared memory, runs on ${nameRanks(portable)}. Set SILVIC_BACKEND=native to get an error that says why the native addon does not load.`,
  ];
}

function unsharedMemory({ ranks, links, encrypted }: Examination): string[] {
  // An encrypted group never shares memory.
  if (encrypted) return [];
  const senders = links
    .filter(({ from, to, transport }) => transport === "tcp" && ranks[from]!.host === ranks[to]!.host)
    .filter(({ from, to }) => ranks[from]!.backend === "native" && ranks[to]!.backend === "native")
    .map(({ from }) => from);
  if (senders.length === 0) return [];
  return [
    `TCP carries the data from ${nameRanks(senders)} to the next rank, although both are on the same host. Shared memory needs Linux, one user, one PID namespace, and SILVIC_SHARED_MEMORY not set to 0.`,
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
    "This job has only one rank, so no link was tested. Start the doctor as you start your job: silvic run -n 2 silvic doctor",
  ];
}

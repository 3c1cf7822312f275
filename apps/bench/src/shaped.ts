/** Four hosts on links shaped to 1 Gbit/s: allreduce beside the ring's limit, which iperf3 measures on the same links. */

import { execFile, spawnSync } from "node:child_process";
import { join } from "node:path";
import { afterTest, cleanUp, type Host, makeHosts, temporaryFolder, whyNoHosts } from "@silvic/testkit";
import { type Check, repeat } from "./checks.js";
import { Missing, RANK_PROGRAM, resultsIn, run, variablesFor } from "./contenders.js";
import { median, MiB } from "./figures.js";

const [WORLD, BYTES] = [4, 16 * MiB];

/** Microseconds that the bytes of a ring allreduce take on the slowest link, with all links busy at once. */
async function limit(hosts: Host[]): Promise<number> {
  for (const { enter } of hosts) {
    const server = execFile(enter[0]!, [...enter.slice(1), "iperf3", "--server", "--one-off", "--forceflush"]);
    afterTest(() => server.kill());
    await new Promise((resolve) => server.stdout!.once("data", resolve));
  }
  const rates = hosts.map(async ({ enter }, rank) => {
    const output = await run([
      ...enter,
      "iperf3",
      "--json",
      "--time",
      "2",
      "--client",
      hosts[(rank + 1) % WORLD]!.address,
    ]);
    return (JSON.parse(output) as { end: { sum_received: { bits_per_second: number } } }).end.sum_received
      .bits_per_second;
  });
  return (1e6 * 8 * BYTES * 2 * (WORLD - 1)) / WORLD / Math.min(...(await Promise.all(rates)));
}

async function ours(hosts: Host[]): Promise<number> {
  const job = {
    ...variablesFor("tcp"),
    SILVIC_WORLD: `${WORLD}`,
    SILVIC_COORDINATOR: `file:${join(temporaryFolder(), "coordinator")}`,
  };
  const ranks = hosts.map(({ enter }, rank) =>
    run([...enter, process.execPath, RANK_PROGRAM, "allreduce", `${BYTES}`], { ...job, SILVIC_RANK: `${rank}` }),
  );
  return resultsIn((await Promise.all(ranks))[0]!)[0]!;
}

export const shaped: Check = async (runs) => {
  const why =
    whyNoHosts() ??
    (spawnSync("iperf3", ["--version"]).error && "iperf3 is missing; install it with: apt-get install iperf3");
  if (why) throw new Missing(why);
  try {
    const hosts = makeHosts(WORLD);
    for (const host of hosts) host.shape("1gbit");
    const [best = 0, took = 0] = (
      await repeat(runs, "shaped links", async () => [await limit(hosts), await ours(hosts)])
    ).map(median);
    return [
      { name: "1 Gbit/s links, 4 ranks, 16 MiB: silvic", value: took / 1000, unit: "ms" },
      { name: "the ring's limit on those links", value: best / 1000, unit: "ms" },
      { name: "the limit ÷ silvic", value: best / took, unit: "×" },
    ];
  } finally {
    await cleanUp();
  }
};

/** Hosts as network namespaces, on links that are shaped or delayed, and both contenders run across them. */

import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterTest, cleanUp, type Host, makeHosts, temporaryFolder, whyNoHosts } from "@silvic/testkit";
import { beside, Missing, openMpi, RANK_PROGRAM, resultsIn, run, variablesFor } from "../contenders.js";

/** Lends `work` hosts whose links carry 1 Gbit/s, or else delay each packet by a millisecond. */
export async function withHosts<T>(
  count: number,
  links: "shaped" | "delayed",
  work: (hosts: Host[]) => Promise<T>,
): Promise<T> {
  const why = whyNoHosts();
  if (why) throw new Missing(why);
  if (spawnSync("iperf3", ["--version"]).error)
    throw new Missing("iperf3 is missing; install it with: apt-get install iperf3");
  try {
    const hosts = makeHosts(count);
    if (links === "delayed") await delay(hosts);
    else for (const host of hosts) host.shape("1gbit");
    return await work(hosts);
  } finally {
    await cleanUp();
  }
}

async function delay(hosts: Host[]): Promise<void> {
  const program = join(temporaryFolder(), "delay");
  await run([process.env.CC ?? "cc", "-O2", beside("../peers/delay.c"), "-o", program]);
  hosts.forEach((host, at) => {
    host.run("ip link delete eth1");
    host.run("ip tuntap add eth1 mode tap");
    host.run(`ip link set eth1 up address 02:00:00:00:00:${at.toString(16).padStart(2, "0")}`);
    host.run(`ip address add ${host.address}/24 dev eth1`);
  });
  // It stands for hardware, so it must not wait for a core.
  const wire = spawn("nice", ["-n", "-20", program, ...hosts.map(({ name }) => name)], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  afterTest(() => wire.kill());
  await Promise.race([once(wire.stdout, "data"), once(wire, "exit")]);
}

/** Bytes a microsecond on the slowest link, with all links busy at once. */
export async function rateOf(hosts: Host[]): Promise<number> {
  for (const { enter } of hosts) {
    const server = execFile(enter[0]!, [...enter.slice(1), "iperf3", "--server", "--one-off", "--forceflush"]);
    afterTest(() => server.kill());
    await new Promise((resolve) => server.stdout!.once("data", resolve));
  }
  const rates = hosts.map(async ({ enter }, at) => {
    const { address } = hosts[(at + 1) % hosts.length]!;
    const output = await run([...enter, ..."iperf3 --json --time 2 --client".split(" "), address]);
    return (JSON.parse(output) as { end: { sum_received: { bits_per_second: number } } }).end.sum_received
      .bits_per_second;
  });
  return Math.min(...(await Promise.all(rates))) / 8e6;
}

export const ENCRYPTED = { SILVIC_ENCRYPT: "1", SILVIC_KEY: "a key for the benchmark alone" };

/** `places` has each rank's host. Shared memory would go round the links, so it is off. */
export async function oursOn(
  places: Host[],
  problem: string,
  bytes: number,
  env: Record<string, string> = {},
): Promise<number[]> {
  const coordinator = `file:${join(temporaryFolder(), "coordinator")}`;
  const job = { ...variablesFor("tcp"), SILVIC_WORLD: `${places.length}`, SILVIC_COORDINATOR: coordinator, ...env };
  const ranks = places.map(({ enter }, rank) =>
    run([...enter, process.execPath, RANK_PROGRAM, problem, `${bytes}`], { ...job, SILVIC_RANK: `${rank}` }),
  );
  return resultsIn((await Promise.all(ranks))[0]!);
}

/** mpirun enters each namespace as it would log in to a host. Its ranks share memory within one, and yield, as they outnumber the cores. */
export async function openMpiOn(places: Host[], bytes: number, folder: string): Promise<number[]> {
  const { mpirun, program } = openMpi(folder);
  const hosts = [...new Set(places)];
  const agent = join(temporaryFolder(), "enter");
  const cases = hosts.map(({ address, name }) => `${address}) space=${name};;`).join(" ");
  const script = `#!/bin/sh\ncase $1 in ${cases} esac\nshift\nexec ip netns exec $space unshare --uts sh -c "hostname $space; $*"\n`;
  writeFileSync(agent, script, { mode: 0o755 });
  const slots = hosts.map(({ address }) => `${address}:${places.length / hosts.length}`).join();
  const flags = [
    `--allow-run-as-root -n ${places.length} --host ${slots} --map-by ${places[0] === places[1] ? "slot" : "node"}`,
    "--bind-to none --prtemca plm_ssh_no_tree_spawn 1 --mca mpi_yield_when_idle 1",
    "--mca pml ob1 --mca btl sm,tcp,self --mca btl_tcp_if_include eth1",
  ].flatMap((line) => line.split(" "));
  const command = [mpirun, "--prtemca", "plm_ssh_agent", agent, ...flags, program, "allreduce", `${bytes}`];
  return resultsIn(await run([...hosts[0]!.enter, ...command]));
}

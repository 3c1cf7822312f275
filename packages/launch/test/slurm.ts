/** Slurm's daemons on a test's cluster, with a configuration and a munge key of their own. They end with the test. */

import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type TestContext, vi } from "vitest";
import { type Cluster, need } from "./cluster.js";

const PATIENCE = { timeout: 60_000, interval: 100 };

/** Resolves, once every node is ready, to the variables that Slurm's commands need. */
export async function startSlurm(context: TestContext, { nodes, folder }: Cluster): Promise<NodeJS.ProcessEnv> {
  const [munged, slurmctld, slurmd, sinfo] = ["munged", "slurmctld", "slurmd", "sinfo"].map((name) =>
    need(context, name),
  );
  const at = (name: string): string => join(folder, name);
  const head = nodes[0]!;
  const env = { SLURM_CONF: at("slurm.conf") };
  writeFileSync(
    env.SLURM_CONF,
    [
      `ClusterName=test\nSlurmctldHost=${head.name}\nSlurmUser=root\nAuthInfo=socket=${at("munge.socket")}`,
      "ProctrackType=proctrack/linuxproc\nTaskPlugin=task/none\nSelectType=select/cons_tres\nSelectTypeParameters=CR_CPU",
      "SlurmdParameters=config_overrides\nSchedulerParameters=batch_sched_delay=0\nReturnToService=2\nMailProg=/bin/true",
      `StateSaveLocation=${at("state")}\nSlurmdSpoolDir=${at("spool-%n")}`,
      `SlurmctldPidFile=${at("slurmctld.pid")}\nSlurmdPidFile=${at("%n.pid")}`,
      ...nodes.map(({ name }) => `NodeName=${name} CPUs=4`),
      "PartitionName=all Nodes=ALL Default=YES State=UP\n",
    ].join("\n"),
  );
  for (const name of ["state", ...nodes.map(({ name }) => `spool-${name}`)]) mkdirSync(at(name));
  // No control group is used. Named, the plugin does not look for the file system, which a node does not have.
  writeFileSync(at("cgroup.conf"), "CgroupPlugin=cgroup/v1\n");
  writeFileSync(at("munge.key"), randomBytes(128), { mode: 0o600 });

  const files = ["key", "pid", "seed"].map((kind) => `--${kind}-file=${at(`munge.${kind}`)}`);
  const munge = head.start([munged!, "--foreground", "--force", `--socket=${at("munge.socket")}`, ...files]);
  await vi.waitFor(() => expect(existsSync(at("munge.pid")), munge.output()).toBe(true), PATIENCE);

  const controller = head.start([slurmctld!, "-D", "-i"], env);
  await vi.waitFor(() => expect(controller.output()).toContain("Running as primary controller"), PATIENCE);
  const daemons = [controller, ...nodes.map((node) => node.start([slurmd!, "-D", "-N", node.name], env))];
  await vi.waitFor(async () => {
    const { stdout } = await head.run([sinfo!, "--noheader", "--format=%D %t"], env);
    expect(stdout, daemons.map((daemon) => daemon.output()).join("")).toBe(`${nodes.length} idle\n`);
  }, PATIENCE);
  return env;
}

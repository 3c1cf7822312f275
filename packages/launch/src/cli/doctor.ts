/** `silvic doctor`: one rank of a job that examines its own ranks and links. Rank 0 prints the report. */

import type { Command } from "commander";
import { examine } from "../doctor/examine.js";
import { findings } from "../doctor/findings.js";
import { report } from "../doctor/report.js";
import { addHostFlags, type HostFlags } from "./hosts.js";
import { run } from "./run.js";
import { USAGE_STATUS } from "./status.js";

const EXAMPLES = `
Start it as you start your job:
  silvic run -n 4 silvic doctor
  silvic doctor --hosts node-a:4,node-b:4
  srun silvic doctor`;

/** No rank computes here, so nobody need wait the usual ten minutes to hear of a stall. */
const STALL_MS = 30_000;

const ADVICE: Record<string, string> = {
  timeout:
    "Check that every rank was started, and that no firewall lies between them; SILVIC_PORTS keeps them to a range of ports.",
  rejected:
    "Check that all ranks have the same SILVIC_KEY, SILVIC_TOKEN and world, and that no other job uses this coordinator.",
};

export function addDoctor(silvic: Command): void {
  const command = silvic
    .command("doctor")
    .description("check a job's set-up: list its ranks, time the connections between them, and test an allreduce")
    .option("--json", "print the report as one line of JSON");
  addHostFlags(command).addHelpText("after", EXAMPLES).action(doctor);
}

async function doctor({ json, ...flags }: HostFlags & { json?: boolean }, command: Command): Promise<void> {
  // With hosts, this process starts the job, and is no rank of it.
  if (flags.hosts || flags.hostfile !== undefined)
    return run("node", [process.argv[1]!, "doctor", ...(json ? ["--json"] : [])], { ...flags, prefix: false });
  if (flags.ssh ?? flags.node ?? flags.env ?? !flags.copy)
    command.error("error: --ssh, --node, --env and --no-copy need --hosts or --hostfile");
  // Loaded late, so that `silvic run` starts without it.
  const { join, launcher, SilvicError } = await import("@silvic/ring");
  try {
    const group = await join(process.env.SILVIC_STALL_TIMEOUT ? {} : { stallTimeout: STALL_MS });
    const examination = await examine(group, launcher()).finally(() => group.close());
    if (group.rank !== 0) return;
    const found = findings(examination);
    console.log("%s", json ? JSON.stringify({ ...examination, findings: found }) : report(examination, found));
    if (examination.allreduce.wrongOn.length > 0) process.exitCode = 1;
  } catch (error) {
    if (!(error instanceof SilvicError)) throw error;
    console.error("%s", [`silvic: ${error.message}`, ADVICE[error.code] ?? []].flat().join("\n"));
    process.exitCode = error.code === "config" ? USAGE_STATUS : 1;
  }
}

/** Slurm's `srun`. It names the step's hosts, and rank 0 runs on the first; the port comes from the job and step ids. */

import { SilvicError } from "@silvic/wire";
import { nameValue } from "@silvic/wire/internal";
import { LOOPBACK, parseAddress, parsePorts } from "../address.js";
import { type Launcher, required } from "./launcher.js";
import { type Environment, readCount, readText } from "./variables.js";

/** Above this are the ids of a batch script and of `salloc`'s shell, which are one process each. */
const LAST_ORDINARY_STEP = 0xfffffff0;

/** Below the ports that the kernel hands out by itself. The count is prime. */
const PORTS = { first: 20_000, count: 9_973 } as const;

/** Neighbouring jobs are this many steps apart. */
const JOB_STRIDE = 101;

export const slurm: Launcher = {
  name: "slurm",
  rank: "SLURM_PROCID",
  world: "SLURM_STEP_NUM_TASKS",
  standsAside: (env) => readText(env, "SLURM_PROCID") === "0" && !isSlurmStep(env),
  allLocal: (env) => readCount(env, "SLURM_STEP_NUM_NODES") === 1,
  coordinator(env, { rank, allLocal }) {
    const [job, step] = ["SLURM_JOB_ID", "SLURM_STEP_ID"].map((name) => {
      required(env, name, "SLURM_PROCID", rank);
      return readCount(env, name)!;
    });
    const port = portOf(job! * JOB_STRIDE + step!, readText(env, "SILVIC_PORTS"), rank);
    if (allLocal) return { host: LOOPBACK, port };
    const list = required(env, "SLURM_STEP_NODELIST", "SLURM_PROCID", rank);
    const host = firstHost(list);
    if (host !== undefined) return parseAddress("the first host of SLURM_STEP_NODELIST", `${host}:${port}`, rank);
    throw new SilvicError("config", `SLURM_STEP_NODELIST is ${nameValue(list)}, which is not a list of hosts`, {
      rank,
    });
  },
  token: (env) =>
    BigInt.asUintN(64, (BigInt(readCount(env, "SLURM_JOB_ID")!) << 32n) + BigInt(readCount(env, "SLURM_STEP_ID")!)),
};

export function isSlurmStep(env: Environment): boolean {
  const hasTasks = readText(env, "SLURM_STEP_NUM_TASKS") !== undefined;
  // The id is a u32, which Slurm prints signed in some places: salloc's shell is 4294967290, or -6.
  return hasTasks && Number(readText(env, "SLURM_STEP_ID")) >>> 0 <= LAST_ORDINARY_STEP;
}

/** "n[001,007-015],gpu2" begins with "n001", and "rack[1-2]-n[3,5]" with "rack1-n3". */
export function firstHost(list: string): string | undefined {
  const [entry] = /^(?:[\w.-]|\[\d[\d,-]*\])+(?=,|$)/.exec(list) ?? [];
  return entry?.replace(/\[(\d+)[\d,-]*\]/g, "$1");
}

function portOf(number: number, allowed: string | undefined, rank: number): number {
  if (allowed === undefined) return PORTS.first + (number % PORTS.count);
  const ports = parsePorts(allowed, rank);
  return ports[number % ports.length]!;
}

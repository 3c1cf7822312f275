/** Running silvic and each peer as their users would, under their own launchers with their default core binding. */

import { execFile, execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { availableParallelism, homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { launch } from "@silvic/launch";

export type Transport = "tcp" | "shm" | "portable";

export interface Job {
  /** A collective in a warm loop, one of silvic's own checks, or REAL_LOOP. */
  task: string;
  world: number;
  transport: Transport;
  sizes: readonly number[];
}

/** The task that has fresh processes for each size, and the size that there stands for a new length at each call. */
export const [REAL_LOOP, VARYING] = ["real-loop", 4096];

export interface Contender {
  name: string;
  /** Microseconds for each size. */
  run(job: Job): Promise<number[]>;
}

/** A program that is not installed. The message says how to install it. */
export class Missing extends Error {}

const TOOLS = process.env.SILVIC_TOOLS ?? join(homedir(), ".cache", "silvic-tools");

/** This file runs from the package's `dist`. */
export const beside = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
export const RANK_PROGRAM = beside("ranks/main.js");

/** In the tools' own folder, or else on PATH. */
export function findTool(program: string, folder: string, packages: string): string {
  const places = [join(TOOLS, folder, "bin"), ...(process.env.PATH ?? "").split(delimiter)];
  const found = places.map((place) => join(place, program)).find((path) => existsSync(path));
  if (found) return found;
  throw new Missing(`${program} is missing; install it with: ${installCommand(folder, packages)}`);
}

export function installCommand(folder: string, packages: string): string {
  return `micromamba create -y -p ${join(TOOLS, folder)} -c conda-forge ${packages}`;
}

export function resultsIn(output: string): number[] {
  return [...output.matchAll(/^result (\S+)$/gm)].map(([, figure]) => Number(figure));
}

export async function run([program, ...words]: readonly string[], env: Record<string, string> = {}): Promise<string> {
  return (await promisify(execFile)(program!, words, { env: { ...process.env, ...env }, timeout: 600_000 })).stdout;
}

export function variablesFor(transport: Transport): Record<string, string> {
  return {
    SILVIC_BACKEND: transport === "portable" ? "portable" : "native",
    SILVIC_SHARED_MEMORY: transport === "shm" ? "1" : "0",
  };
}

/** Resolves to the standard output of all ranks. */
export async function runRanks(command: readonly string[], world: number, transport: Transport): Promise<string> {
  const lines: string[] = [];
  await launch(command, {
    world,
    env: variablesFor(transport),
    onLine: ({ stream, line }) => stream === "stdout" && lines.push(line),
  });
  return lines.join("\n");
}

/** `ranks` is the folder of the ranks' built programs, which load the packages of the checkout that they are in. */
function silvicWith(name: string, ranks: string): Contender {
  return {
    name,
    async run({ task, world, transport, sizes }) {
      const program = task === REAL_LOOP ? [join(ranks, "real-loop.js")] : [join(ranks, "main.js"), task];
      return resultsIn(await runRanks([process.execPath, ...program, ...sizes.map(String)], world, transport));
    },
  };
}

export const silvic = silvicWith("silvic", beside("ranks"));

export function otherCheckout(folder: string): Contender {
  const ranks = join(folder, "apps/bench/dist/ranks");
  if (!existsSync(ranks)) throw new Missing(`${ranks} is missing; run \`pnpm install && pnpm build\` in ${folder}`);
  return silvicWith("the other checkout", ranks);
}

const builtPrograms = new Set<string>();

/** Compiles `peers/NAME.c` once. JavaScript never fuses a multiply with an add, so the C compiler must not either. */
export function buildMpiProgram(name: string, folder: string): string {
  const program = resolve(folder, name);
  if (builtPrograms.has(program)) return program;
  mkdirSync(folder, { recursive: true });
  const words = ["-O2", "-ffp-contract=off", beside(`../peers/${name}.c`), "-o", program, "-lm"];
  const env = { ...process.env, OMPI_CC: process.env.CC ?? "cc" };
  execFileSync(findTool("mpicc", "openmpi", "openmpi"), words, { env });
  builtPrograms.add(program);
  return program;
}

export function runMpi(command: readonly string[], world: number, transport: Transport): Promise<string> {
  const crowding = world > availableParallelism() ? ["--oversubscribe"] : [];
  const layer = transport === "shm" ? "--mca btl sm,self" : "--mca btl tcp,self --mca btl_tcp_if_include lo";
  const flags = `--allow-run-as-root -n ${world} --mca pml ob1 ${layer}`.split(" ");
  return run([findTool("mpirun", "openmpi", "openmpi"), ...crowding, ...flags, ...command]);
}

export function openMpi(folder: string): Contender & { mpirun: string; program: string } {
  const mpirun = findTool("mpirun", "openmpi", "openmpi");
  const version = /\(Open MPI\) (\S+)/.exec(execFileSync(mpirun, ["--version"], { encoding: "utf8" }))?.[1];
  if (!version)
    throw new Missing(`${mpirun} is not Open MPI's; install that with: ${installCommand("openmpi", "openmpi")}`);
  const [warm, real] = ["openmpi", "openmpi-real-loop"].map((name) => buildMpiProgram(name, folder));
  return {
    name: `Open MPI ${version}`,
    mpirun,
    program: warm!,
    async run({ task, world, transport, sizes }) {
      const program = task === REAL_LOOP ? [real!] : [warm!, task];
      return resultsIn(await runMpi([...program, ...sizes.map(String)], world, transport));
    },
  };
}

export function gloo(): Contender {
  const torchrun = findTool("torchrun", "torch", "pytorch-cpu");
  const meeting = "--rdzv-backend c10d --rdzv-endpoint 127.0.0.1:0 --local-addr 127.0.0.1".split(" ");
  return {
    name: "torch.distributed",
    async run({ world, sizes }) {
      const command = [
        torchrun,
        ...meeting,
        "--nproc-per-node",
        `${world}`,
        beside("../peers/gloo_peer.py"),
        ...sizes.map(String),
      ];
      return resultsIn(await run(command, { GLOO_SOCKET_IFNAME: "lo" }));
    },
  };
}

/** One unchanged program under the real mpirun, prterun, mpiexec, torchrun and srun, on one node and across two. */

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, type TestContext, vi } from "vitest";
import { lacking, makeCluster, need } from "./cluster.js";
import { type Ending, node, PACKAGE, SILVIC } from "./jobs.js";
import { startSlurm } from "./slurm.js";
import { train, writeTable } from "./table.js";

const RANK = [process.execPath, join(PACKAGE, "test/fixtures/rank.js")];
/** Goes before a program that each rank is to run twice, of which only the second reports. */
const TWICE = ["sh", "-c", '"$@" >/dev/null && "$@"', "sh"];
const NAMES = ["n01", "n02"];
const [ONE_NODE, TWO_NODES] = [
  ["n01", "n01", "n01"],
  ["n01", "n01", "n02"],
];

/** Every rank has reported the right sum, from the host where it belongs. */
function expectJob(endings: Ending | Ending[], launcher: string, hosts: string[]): void {
  const all = [endings].flat();
  for (const { status, stderr } of all) expect(status, stderr).toBe(0);
  const reports = all.flatMap(({ stdout }) => stdout.match(/\{.*?\}/g) ?? []).map((line) => JSON.parse(line));
  const sum = (hosts.length * (hosts.length + 1)) / 2;
  expect(reports.sort((a, b) => a.rank - b.rank)).toEqual(hosts.map((_, rank) => ({ launcher, rank, sum, hosts })));
}

/** Both MPIs install both commands, so the one on PATH may be the other's. */
function needMpi(context: TestContext, program: string, folder: string, banner: RegExp): string {
  const path = need(context, program, folder);
  const version = execFileSync(path, ["--version"], { encoding: "utf8", env: { ...process.env, ...AS_ROOT } });
  return banner.test(version) ? path : lacking(context, `${path} is not ${folder}'s`);
}

const AS_ROOT = { OMPI_ALLOW_RUN_AS_ROOT: "1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM: "1" };

test("Open MPI: one node needs no flag, and two need the flag that the error shows", async (context) => {
  const mpirun = [
    needMpi(context, "mpirun", "openmpi", /Open ?(MPI|RTE)/),
    "--oversubscribe",
    "--bind-to",
    "none",
    "-n",
    "3",
  ];
  const { nodes, remoteShell } = makeCluster(context, NAMES);
  const run = (...words: string[]): Promise<Ending> => nodes[0]!.run([...mpirun, ...words], AS_ROOT);
  expectJob(await run(...RANK, "outlive"), "openmpi", ONE_NODE);

  const across = ["--mca", "plm_rsh_agent", remoteShell, "--host", "n01:2,n02:1"];
  const { status, stderr } = await run(...across, ...RANK);
  expect(status).not.toBe(0);
  const [, flag = ""] = /add (-x SILVIC_COORDINATOR=HOST:\d+) to it/.exec(stderr) ?? [];
  expect(flag, stderr).not.toBe("");
  expectJob(await run(...across, ...flag.replace("HOST", "n01").split(" "), ...RANK), "openmpi", TWO_NODES);
});

test("prterun: ranks learn the world from its PMIx server, in one program after another", async (context) => {
  const prterun = [need(context, "prterun", "openmpi"), "--allow-run-as-root", "--map-by", ":oversubscribe", "-n", "3"];
  const { nodes, remoteShell } = makeCluster(context, NAMES);
  const run = (...words: string[]): Promise<Ending> => nodes[0]!.run([...prterun, "--bind-to", "none", ...words]);
  expectJob(await run(...TWICE, ...RANK, "outlive"), "pmix", ONE_NODE);

  const across = ["--prtemca", "plm_ssh_agent", remoteShell, "--host", "n01:2,n02:1"];
  expect((await run(...across, ...RANK)).stderr).toContain("add -x SILVIC_COORDINATOR=HOST:29400");
  expectJob(await run(...across, "-x", "SILVIC_COORDINATOR=n01:29400", ...RANK), "pmix", TWO_NODES);
});

test("MPICH: with -pmi-port, ranks join on one node and on two, also through a Node parent", async (context) => {
  const mpiexec = [needMpi(context, "mpiexec", "mpich", /HYDRA/), "-pmi-port", "-n", "3"];
  const { nodes, remoteShell } = makeCluster(context, NAMES);
  const run = (...words: string[]): Promise<Ending> => nodes[0]!.run([...mpiexec, ...words]);
  const parent = node("child_process.execFileSync(process.argv[1], process.argv.slice(2), { stdio: 'inherit' })");
  expectJob(await run(...parent, ...RANK, "outlive"), "pmi", ONE_NODE);
  expectJob(await run("-genv", "SILVIC_COORDINATOR", "n01:29400", ...RANK, "outlive"), "pmi", ONE_NODE);
  const across = ["-launcher", "rsh", "-launcher-exec", remoteShell, "-hosts", "n01:2,n02:1"];
  expectJob(await run(...across, ...TWICE, ...RANK), "pmi", TWO_NODES);
});

test("MPICH: a second program in one job is told why it cannot join, and the remedy works", async (context) => {
  const mpiexec = [needMpi(context, "mpiexec", "mpich", /HYDRA/), "-n", "3"];
  const [node] = makeCluster(context, ["n01"]).nodes;
  const { status, stderr } = await node!.run([...mpiexec, ...TWICE, ...RANK]);
  expect(stderr).toMatch(/once a rank's first program has used it and ended; .* SILVIC_COORDINATOR=HOST:29400/);
  expect(status).not.toBe(0);
  expectJob(await node!.run([...mpiexec, ...TWICE, ...RANK], { SILVIC_COORDINATOR: "n01:29400" }), "pmi", ONE_NODE);
});

test("MPICH: ranks meet by PMI on one node and on two, and may exit at different times", async (context) => {
  const mpiexec = [needMpi(context, "mpiexec", "mpich", /HYDRA/), "-n", "3"];
  const { nodes, remoteShell } = makeCluster(context, NAMES);
  expectJob(await nodes[0]!.run([...mpiexec, ...RANK, "outlive"]), "pmi", ONE_NODE);
  const across = ["-launcher", "rsh", "-launcher-exec", remoteShell, "-hosts", "n01:2,n02:1"];
  expectJob(await nodes[0]!.run([...mpiexec, ...across, ...RANK]), "pmi", TWO_NODES);
});

test("MPICH: a rank that never joins ends in a timeout, and the job fails", async (context) => {
  const mpiexec = needMpi(context, "mpiexec", "mpich", /HYDRA/);
  const [node] = makeCluster(context, ["n01"]).nodes;
  const absent = ["sh", "-c", "until [ -e over ]; do sleep 0.05; done"];
  const present = ["sh", "-c", '"$@"; code=$?; touch over; exit $code', "sh", process.execPath, SILVIC, "doctor"];
  const command = [mpiexec, "-n", "1", ...present, ":", "-n", "1", ...absent];
  const { status, stderr } = await node!.run(command, { SILVIC_JOIN_TIMEOUT: "2s" });
  expect(stderr).toContain("rank 0: not all ranks called join within 2 s");
  expect(status).not.toBe(0);
});

test("torchrun: ranks meet at its store, also after a restart has left a stale notice there", async (context) => {
  const torchrun = need(context, "torchrun", "torch");
  const [node] = makeCluster(context, ["n01"]).nodes;
  const failOnce = ["sh", "-c", '[ $TORCHELASTIC_RESTART_COUNT = 1 ] && exec "$@"; "$@" >/dev/null; exit 1', "sh"];
  const flags = ["--standalone", "--nproc-per-node=3", "--max-restarts=1", "--no-python"];
  expectJob(await node!.run([torchrun, ...flags, ...failOnce, ...RANK]), "torchrun", ONE_NODE);
});

test("torchrun: two nodes", async (context) => {
  const torchrun = need(context, "torchrun", "torch");
  const jobs = makeCluster(context, NAMES).nodes.map((node, index) => {
    const flags = ["--nnodes=2", `--node-rank=${index}`, "--nproc-per-node=2", "--master-addr=n01", "--no-python"];
    // The nodes share /dev/shm, where OpenMP registers by process id. Two with the same id would take each other for a copy.
    return node.run([torchrun, ...flags, ...RANK], { KMP_DUPLICATE_LIB_OK: "TRUE" });
  });
  expectJob(await Promise.all(jobs), "torchrun", ["n01", "n01", "n02", "n02"]);
});

test("Slurm: srun on one node and two, by PMI, and in a batch script, which itself is no rank", async (context) => {
  const [srun, sbatch] = [need(context, "srun"), need(context, "sbatch")];
  const cluster = makeCluster(context, NAMES);
  const env = await startSlurm(context, cluster);
  const run = (...words: string[]): Promise<Ending> => cluster.nodes[0]!.run(words, env);
  const across = ["--nodes=2", "--ntasks-per-node=2"];
  const hosts = ["n01", "n01", "n02", "n02"];
  expectJob(await run(srun, "--nodelist=n01", "--nodes=1", "--ntasks=3", ...RANK), "slurm", ONE_NODE);
  expectJob(await run(srun, ...across, ...RANK), "slurm", hosts);
  expectJob(await run(srun, "--mpi=pmi2", ...across, ...RANK), "pmi", hosts);

  const at = (name: string): string => join(cluster.folder, name);
  const line = (words: string[]): string => `'${words.join("' '")}'`;
  writeTable(cluster.folder);
  const script = [
    "#!/bin/sh",
    "trap 'touch over' EXIT",
    `${line(RANK)} >alone.json`,
    `${line(train("alone.txt", "--workers", "1"))}`,
    `${line([srun, ...train("step.txt", "--json")])} >step.json`,
  ];
  writeFileSync(at("job.sh"), script.join("\n"));
  expect(await run(sbatch, ...across, "--output=job.log", "job.sh")).toMatchObject({ status: 0 });
  await vi.waitFor(() => readFileSync(at("over")), { timeout: 120_000 });
  const read = (name: string): string => readFileSync(at(name), "utf8");
  expect(JSON.parse(read("alone.json"))).toEqual({ rank: 0, sum: 1, hosts: ["n01"] });
  expect(read("step.json"), read("job.log")).not.toBe("");
  expect(JSON.parse(read("step.json")).workers).toHaveLength(4);
  expect(read("step.txt")).toBe(read("alone.txt"));
});

test("an Indexed Job's variables, set by hand, form a job", async (context) => {
  const names = ["train-0", "train-1", "train-2"];
  const manifest = { SILVIC_WORLD: "3", SILVIC_COORDINATOR: "train-0:29400", SILVIC_KEY: "sixteen or more bytes" };
  const pods = makeCluster(context, names).nodes.map((pod, index) =>
    pod.run(RANK, { ...manifest, JOB_COMPLETION_INDEX: `${index}` }),
  );
  expectJob(await Promise.all(pods), "kubernetes", names);
});

/** Rank 0 is killed at the third step, and the others take three seconds more, in which a launcher might end them. */
const SURVIVOR = [process.execPath, join(PACKAGE, "test/fixtures/survivor.js")];

const FORGIVING = ["sh", "-c", '"$@" || true', "sh"];

function expectSurvivors(endings: Ending | Ending[], count = 2): void {
  const text = [endings].flat().map(({ stdout, stderr }) => stdout + stderr);
  expect(text.join().match(/finished as 1,2/g) ?? [], text.join()).toHaveLength(count);
}

test("Open MPI and MPICH end the survivors of a loss, unless they are told not to", async (context) => {
  const mpirun = [needMpi(context, "mpirun", "openmpi", /Open ?(MPI|RTE)/), "--oversubscribe", "-n", "3"];
  const mpiexec = [needMpi(context, "mpiexec", "mpich", /HYDRA/), "-n", "3"];
  const [node] = makeCluster(context, ["n01"]).nodes;
  const run = (...words: string[]): Promise<Ending> => node!.run([...words, ...SURVIVOR], AS_ROOT);
  expectSurvivors(await run(...mpirun), 0);
  expectSurvivors(await run(...mpirun, "--runtime-options", "recoverable"));
  expectSurvivors(await run(...mpiexec), 0);
  expectSurvivors(await run(...mpiexec, "-genv", "SILVIC_COORDINATOR", "n01:29400", ...FORGIVING));
});

test("torchrun ends the survivors of a loss, unless a wrapper hides it", async (context) => {
  const torchrun = [need(context, "torchrun", "torch"), "--standalone", "--nproc-per-node=3", "--no-python"];
  const [node] = makeCluster(context, ["n01"]).nodes;
  expectSurvivors(await node!.run([...torchrun, ...SURVIVOR]), 0);
  expectSurvivors(await node!.run([...torchrun, ...FORGIVING, ...SURVIVOR]));
});

test("srun lets survivors live", async (context) => {
  const srun = [need(context, "srun"), "--nodes=2", "--ntasks=3", "--kill-on-bad-exit=0", "--no-kill", "--wait=0"];
  const cluster = makeCluster(context, NAMES);
  expectSurvivors(await cluster.nodes[0]!.run([...srun, ...SURVIVOR], await startSlurm(context, cluster)));
});

test("a pod that takes a lost one's index comes in as a newcomer, at any member's address", async (context) => {
  const manifest = { SILVIC_WORLD: "3", SILVIC_COORDINATOR: "train-0:29400", SILVIC_PORTS: "29500" };
  const pods = makeCluster(context, ["train-0", "train-1", "train-2"]).nodes;
  const [lost, ...others] = pods.map((pod, index) =>
    pod.run([...SURVIVOR, "3"], { ...manifest, JOB_COMPLETION_INDEX: `${index}` }),
  );
  await lost;
  const again = { JOB_COMPLETION_INDEX: "0", SILVIC_NEWCOMER: "1", SILVIC_COORDINATOR: "train-1:29500" };
  expectSurvivors(await Promise.all([...others, pods[0]!.run([...SURVIVOR, "3"], { ...manifest, ...again })]), 3);
});

test("an encrypted job runs under mpirun, mpiexec, torchrun and srun", async (context) => {
  const cluster = makeCluster(context, NAMES);
  const env = {
    ...AS_ROOT,
    ...(await startSlurm(context, cluster)),
    SILVIC_ENCRYPT: "1",
    SILVIC_KEY: "sixteen or more bytes",
  };
  for (const launcher of [
    [needMpi(context, "mpirun", "openmpi", /Open ?(MPI|RTE)/), "--oversubscribe", "-n", "2"],
    [needMpi(context, "mpiexec", "mpich", /HYDRA/), "-launcher", "fork", "-n", "2"],
    [need(context, "torchrun", "torch"), "--standalone", "--nproc-per-node=2", "--no-python"],
    [need(context, "srun"), "--nodes=2", "--ntasks=2"],
  ]) {
    const { stdout, stderr } = await cluster.nodes[0]!.run([...launcher, process.execPath, SILVIC, "doctor"], env);
    expect(stdout, stderr).toMatch(/A world of 2, launcher: \w+, encryption: on[^]*right on every rank/);
  }
});

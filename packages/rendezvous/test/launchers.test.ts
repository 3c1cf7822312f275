/** Reading each launcher's variables. The real launchers are run by the system tests of `@silvic/launch`. */

import fc from "fast-check";
import { expect, test } from "vitest";
import { launcherName, assignmentIn } from "../src/launchers/detect.js";
import { parseAnswer } from "../src/launchers/pmi-socket.js";
import { firstHost } from "../src/launchers/slurm.js";

type Env = Record<string, string>;

const SILVIC = { SILVIC_RANK: "0", SILVIC_WORLD: "6", SILVIC_COORDINATOR: "a:1" };
const TORCH = { RANK: "1", WORLD_SIZE: "6", MASTER_ADDR: "head", MASTER_PORT: "29500" };
const OPEN_MPI = { OMPI_COMM_WORLD_RANK: "2", OMPI_COMM_WORLD_SIZE: "6" };
const PMI = { PMI_RANK: "3", PMI_SIZE: "6", PMI_FD: "99999" };
const SLURM = {
  ...{ SLURM_PROCID: "4", SLURM_STEP_NUM_TASKS: "6", SLURM_STEP_NUM_NODES: "2" },
  ...{ SLURM_STEP_NODELIST: "n[007-008]", SLURM_JOB_ID: "1234", SLURM_STEP_ID: "0" },
};
const KUBERNETES = { JOB_COMPLETION_INDEX: "5", SILVIC_WORLD: "6" };

const place = (env: Env) => assignmentIn(env, {});
const without = (env: Env, name: string): Env => ({ ...env, [name]: "" });
const refusal = (text: string) => expect.objectContaining({ code: "config", message: expect.stringContaining(text) });

test("of nested launchers the innermost wins, and SILVIC_COORDINATOR serves them all", () => {
  const nest = [SILVIC, TORCH, OPEN_MPI, PMI, SLURM, KUBERNETES];
  ["silvic", "torchrun", "openmpi", "pmi", "slurm", "kubernetes"].forEach((name, rank) => {
    const env = Object.assign({ SILVIC_COORDINATOR: "a:1" }, ...nest.slice(rank));
    expect(launcherName(env)).toBe(name);
    expect(place(env)).toEqual({ rank, world: 6, allLocal: false, coordinator: { host: "a", port: 1 } });
  });
});

test.each<[string, Env]>([
  ["nothing", {}],
  ["a batch script", { SLURM_PROCID: "0", SLURM_NTASKS: "8", SLURM_JOB_ID: "1" }],
  ["salloc's shell", { ...SLURM, SLURM_PROCID: "0", SLURM_STEP_ID: "4294967290" }],
  ["salloc's shell, with its step id signed", { ...SLURM, SLURM_PROCID: "0", SLURM_STEP_ID: "-6" }],
  ["a batch script, with its step id signed", { ...SLURM, SLURM_PROCID: "0", SLURM_STEP_ID: "-5" }],
  ["a shell with settings for PMI", { PMIX_MCA_gds: "hash", PMIX_VERSION: "4.2.6", PMI_NO_FORK: "1" }],
])("%s is no launcher", (_, env) => {
  expect(launcherName(env)).toBeUndefined();
  expect(place(env)).toMatchObject({ rank: 0, world: 1, coordinator: undefined });
});

test.each<[string, string, Env]>([
  ["prterun in a Slurm step", "pmix", { ...SLURM, ...PMI, PMIX_RANK: "0", PRTE_LAUNCHED: "1" }],
  ["srun --mpi=pmix", "slurm", { ...SLURM, PMIX_RANK: "4" }],
  ["mpirun, which is prterun too", "openmpi", { ...OPEN_MPI, PMIX_RANK: "2", PRTE_LAUNCHED: "1" }],
  ["mpiexec -pmi-port in a Slurm step", "pmi", { ...SLURM, PMI_PORT: "a:1", PMI_ID: "0" }],
])("under %s the launcher is %s", (_, name, env) => {
  expect(launcherName(env)).toBe(name);
});

test.each(["PMI_FD", "PMI_PORT", "PMI_ID", "PMIX_NAMESPACE", "PMIX_SERVER_URI4", "MV2_COMM_WORLD_RANK"])(
  "a process with only %s does not run alone",
  (name) => {
    expect(() => place({ [name]: "0" })).toThrow(refusal(`${name} shows a launcher that silvic cannot use`));
  },
);

test("a world of one needs no meeting point", () => {
  expect(place({ RANK: "0", WORLD_SIZE: "1" })).toMatchObject({ world: 1, coordinator: undefined });
});

const NEEDED: [Env, string[]][] = [
  [SILVIC, Object.keys(SILVIC)],
  [TORCH, Object.keys(TORCH)],
  [OPEN_MPI, Object.keys(OPEN_MPI)],
  [PMI, Object.keys(PMI)],
  [SLURM, ["SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_STEP_NODELIST", "SLURM_JOB_ID", "SLURM_STEP_ID"]],
  [KUBERNETES, ["SILVIC_WORLD"]],
];

test.each(NEEDED.flatMap(([env, names]) => names.map((name) => [name, env] as const)))(
  "a missing %s is named",
  (name, env) => {
    expect(() => place(without(env, name))).toThrow(refusal(`but ${name} `));
  },
);

test.each<[string, Env]>([
  ["add -x SILVIC_COORDINATOR=HOST:29400", { ...OPEN_MPI, OMPI_COMM_WORLD_LOCAL_SIZE: "3", PMIX_SERVER_TMPDIR: "/t" }],
  ["start node directly, or add -genv SILVIC_COORDINATOR HOST:29400", PMI],
  ['value: "train-0.SERVICE:29400"', { ...KUBERNETES, HOSTNAME: "train-5" }],
  ["SILVIC_WORLD is 4, but WORLD_SIZE is 6", { ...TORCH, SILVIC_WORLD: "4" }],
  ["RANK is 6", { ...TORCH, RANK: "6" }],
  ['RANK must be a whole number, not "-1"', { ...TORCH, RANK: "-1" }],
  ["MASTER_ADDR:MASTER_PORT is", { ...TORCH, MASTER_PORT: "70000" }],
  ["which is not a list of hosts", { ...SLURM, SLURM_STEP_NODELIST: "n[1-" }],
])("the error says: %s", (text, env) => {
  expect(() => place(env)).toThrow(refusal(text));
});

test("rank 0 listens at MASTER_ADDR, unless torchrun's store is there", () => {
  expect(place(TORCH).coordinator).toEqual({ host: "head", port: 29500 });
  for (const MASTER_ADDR of ["fd00::1", "[fd00::1]"]) {
    expect(place({ ...TORCH, MASTER_ADDR }).coordinator).toEqual({ host: "fd00::1", port: 29500 });
  }
  expect(place({ ...TORCH, TORCHELASTIC_USE_AGENT_STORE: "True", LOCAL_WORLD_SIZE: "6" })).toMatchObject({
    allLocal: true,
    coordinator: { name: expect.stringContaining("head:29500"), confidential: false },
  });
});

test.each<[string, Env]>([
  ["torch's variables without RANK", without(TORCH, "RANK")],
  ["PMI's without a socket", { PMI_RANK: "4", PMI_SIZE: "6" }],
  ["a PMI socket that was not passed on", { ...PMI, PMI_RANK: "4" }],
])("a Slurm step with %s meets at its first host", (_, env) => {
  expect(place({ ...SLURM, ...env })).toMatchObject({ rank: 4, world: 6, coordinator: { host: "n007" } });
});

test("neighbouring Slurm jobs and steps have different ports, which keep to SILVIC_PORTS", () => {
  const portOf = (env: Env): number => (place({ ...SLURM, ...env }).coordinator as { port: number }).port;
  const ports = Array.from({ length: 2500 }, (_, i) =>
    portOf({ SLURM_JOB_ID: `${60_000_000 + Math.floor(i / 50)}`, SLURM_STEP_ID: `${i % 50}` }),
  );
  expect(new Set(ports).size).toBe(2500);
  expect(ports.filter((port) => port < 20_000 || port >= 30_000)).toEqual([]);
  expect([40000, 40001, 40002]).toContain(portOf({ SILVIC_PORTS: "40000-40002" }));
});

test("the first host of any Slurm list is found", () => {
  const [word, digits] = [fc.stringMatching(/^[a-z][a-z0-9.-]{0,5}$/), fc.stringMatching(/^\d{1,4}$/)];
  const part = fc.tuple(word, fc.option(fc.tuple(digits, fc.array(fc.tuple(fc.constantFrom(",", "-"), digits)))));
  const entries = fc.array(fc.array(part, { minLength: 1, maxLength: 3 }), { minLength: 1 });
  const found = fc.property(entries, (list) => {
    const text = list.map((entry) =>
      entry.map(([word, set]) => word + (set ? `[${set.flat(2).join("")}]` : "")).join(""),
    );
    expect(firstHost(text.join())).toBe(list[0]!.map(([word, set]) => word + (set?.[0] ?? "")).join(""));
  });
  fc.assert(found, { seed: 1 });
});

test("a PMI line gives back its words, whatever their values hold", () => {
  const words = fc.dictionary(fc.stringMatching(/^[a-z]{1,8}$/), fc.stringMatching(/^[!-~]{0,20}$/));
  const parsed = fc.property(words, fc.constantFrom(" ", "  "), (fields, gap) => {
    const line = Object.entries(fields).map(([key, value]) => `${key}=${value}${gap}`);
    expect([...parseAnswer(line.join(""))]).toEqual(Object.entries(fields));
  });
  fc.assert(parsed, { seed: 1 });
});

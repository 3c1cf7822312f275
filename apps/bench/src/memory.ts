/** Calls in the background, one copy for a host, and the neural network of the examples. */

import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Check, figure, repeat } from "./checks.js";
import { beside, Missing, runRanks, silvic, type Transport } from "./contenders.js";
import { median, MiB } from "./figures.js";
import { FASHION } from "./trainer/programs.js";

export const memory: Check = async (runs) => {
  const measure = (task: string, world: number, bytes: number, transport: Transport = "shm"): Promise<number[][]> =>
    repeat(runs, task, () => silvic.run({ task, world, transport, sizes: [bytes] }));
  const figures = [];
  for (const transport of ["shm", "tcp"] as const) {
    const [alone = 0, left = 0] = (await measure("blocked", 2, 64 * MiB, transport)).map(median);
    const name = `left of a background call on 64 MiB after its thread was blocked, ${transport}`;
    figures.push(figure(name, (100 * left) / alone, "%"));
  }
  const [grown = []] = await measure("share", 4, 1024 * MiB);
  return [
    ...figures,
    figure("growth from sharing 1 GiB among 4 ranks, worst run", Math.max(...grown) / 1024 / MiB, "GiB"),
  ];
};

/** Makes a launched rank a world of one, still bound to its core. The last argument, the checkpoint, gains the rank. */
const AS_A_COPY = [
  "sh",
  "-c",
  'exec env -u SILVIC_RANK -u SILVIC_WORLD -u SILVIC_LOCAL_WORLD -u SILVIC_COORDINATOR "$@.$SILVIC_RANK"',
  "sh",
];

/** Examples a second in the second epoch, when all is compiled, summed over `worlds` that run at the same time. */
async function trainingSpeed(processes: number, worlds: number): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), "silvic-bench-"));
  const flags = ["--epochs", "2", "--checkpoint", join(folder, "checkpoint")];
  const command = [...(worlds > 1 ? AS_A_COPY : []), process.execPath, beside("../../examples/fashion.js"), ...flags];
  const output = await runRanks(command, processes, "shm").finally(() => rmSync(folder, { recursive: true }));
  const speeds = [...output.matchAll(/^epoch 2: .* (\d+) examples a second/gm)].map(([, speed]) => Number(speed));
  if (speeds.length !== worlds)
    throw new Error(`fashion.js should have run as ${worlds} worlds, but printed:\n${output}`);
  return speeds.reduce((sum, speed) => sum + speed);
}

/** Two cores are seldom twice as fast as one, so two ranks are judged against two copies that never talk. */
export const network: Check = async (runs) => {
  if (!existsSync(FASHION.source)) throw new Missing(`Fashion-MNIST is missing; install it with: ${FASHION.install}`);
  const speeds = await repeat(runs, "the network", async () => [
    await trainingSpeed(1, 1),
    await trainingSpeed(2, 1),
    await trainingSpeed(2, 2),
  ]);
  const [one = 0, ranks = 0, copies = 0] = speeds.map((each) => Math.max(...each));
  const [, medianRanks = 0, medianCopies = 0] = speeds.map(median);
  return [
    figure("the example's network on one rank", one, "examples/s"),
    figure("two ranks ÷ one", ranks / one),
    figure("two copies that never talk ÷ one", copies / one),
    figure("two ranks ÷ two copies, best runs", ranks / copies),
    figure("two ranks ÷ two copies, medians", medianRanks / medianCopies),
  ];
};

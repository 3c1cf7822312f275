/** Calls in the background, one copy for a host, and the neural network of the examples. */

import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { launch } from "@silvic/launch";
import { type Check, figure, repeat } from "./checks.js";
import { beside, Missing, silvic, type Transport } from "./contenders.js";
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

/** Examples a second in the second epoch, when all is compiled. */
export const network: Check = async (runs, folder) => {
  if (!existsSync(FASHION.source)) throw new Missing(`Fashion-MNIST is missing; install it with: ${FASHION.install}`);
  const checkpoint = join(folder, "fashion.checkpoint");
  async function speed(world: number): Promise<number> {
    let last = "";
    const command = [beside("../../examples/fashion.js"), "--epochs", "2", "--checkpoint", checkpoint];
    await launch(command, { world, onLine: ({ line }) => (last = line) }).finally(() =>
      rmSync(checkpoint, { force: true }),
    );
    return Number(/(\d+) examples a second/.exec(last)![1]);
  }
  const speeds = await repeat(runs, "the network", async () => [await speed(1), await speed(2)]);
  const [one = 0, two = 0] = speeds.map((each) => Math.max(...each));
  return [figure("the example's network on one rank", one, "examples/s"), figure("two ranks ÷ one", two / one)];
};

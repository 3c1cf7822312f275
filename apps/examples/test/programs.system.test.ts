/** The three whole programs, on one rank and on three, against answers that are found another way. */

import { fileURLToPath } from "node:url";
import { launch } from "@silvic/launch";
import { describe, expect, test } from "vitest";

const cwd = fileURLToPath(new URL("..", import.meta.url));

/** The numbers that a command prints. */
async function numbersFrom(command: string, world: number): Promise<number[]> {
  const lines: string[] = [];
  await launch(command.split(" "), {
    ...{ cwd, world, bind: "none", timeout: 50_000 },
    onLine: ({ stream, line }) => (stream === "stdout" ? lines.push(line) : console.error(line)),
  });
  expect(lines).toHaveLength(1);
  return lines[0]!.match(/\d[\d.e+-]*/g)!.map(Number);
}

test.each(["", " --plain"])("heat.js%s settles at a quarter of the hot wall's temperature", async (flag) => {
  const [alone, three] = await Promise.all([1, 3].map((world) => numbersFrom(`heat.js --size 11${flag}`, world)));
  // The plate's four rotations add up to a plate that is at 100 degrees everywhere.
  expect(alone![1]).toBeCloseTo(25, 6);
  expect(three).toEqual([alone![0], expect.closeTo(alone![1]!, 10), alone![2]]);
});

describe.each([1, 3])("on a world of %i", (world) => {
  test("conjugate-gradients.js finds the mean that the sine series gives", async () => {
    const size = 20;
    const angles = Array.from({ length: size / 2 }, (_, at) => ((2 * at + 1) * Math.PI) / (2 * size + 2));
    const terms = angles.flatMap((a) =>
      angles.map((b) => 1 / (Math.tan(a) * Math.tan(b)) ** 2 / (Math.sin(a) ** 2 + Math.sin(b) ** 2)),
    );
    const [, mean] = await numbersFrom(`conjugate-gradients.js --size ${size}`, world);
    expect(mean).toBeCloseTo(terms.reduce((sum, term) => sum + term) / (size * (size + 1)) ** 2, 8);
  });

  test.each([2, 1000])("sample-sort.js puts %i keys where one plain sort puts them", async (total) => {
    let checksum = 0;
    for (let round = 0; round < 3; round++) {
      const mixed = Array.from({ length: total }, (_, at) => Math.imul(round * total + at, 0x9e3779b1));
      const keys = mixed.map((value) => Math.imul(value ^ (value >>> 15), 0x2c1b3c6d) >>> 0).sort((a, b) => a - b);
      checksum = keys.reduce((sum, key, place) => (sum + key * place) % 2 ** 32, checksum);
    }
    expect(await numbersFrom(`sample-sort.js --keys ${total} --rounds 3`, world)).toEqual([total, 3, checksum]);
  });
});

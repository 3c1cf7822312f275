import { Random, TRANSPORTS } from "@silvic/testkit";
import { describe, expect, test } from "vitest";
import { failuresOf, groupsOf, onAll } from "./groups.js";

const MIXED = { name: "both back ends", backend: (rank) => TRANSPORTS.at(-(rank % 2)).backend, sharedMemory: false };

function inputsOf(world, length) {
  const random = new Random(length);
  return Array.from({ length: world }, () => Float32Array.from({ length }, () => random.below(2 ** 20) / 2 ** 19 - 1));
}

describe.each([
  ["bfloat16", 2 ** -8],
  ["float16", 2 ** -11],
])("%s", (compress, unit) => {
  test.each([3, 70_001])(
    "on %i elements, every rank and back end gets the same bits, within the stated error",
    async (length) => {
      const [world, results] = [4, []];
      const inputs = inputsOf(world, length);
      for (const transport of [...TRANSPORTS, MIXED]) {
        const groups = await groupsOf(world, transport);
        results.push(...(await onAll(groups, (group) => group.allreduce(inputs[group.rank].slice(), { compress }))));
        if (length > 3) expect(groups[0].stats().bytesSent / (1.5 * 4 * length)).toBeCloseTo(0.5, 1);
      }
      expect(new Set(results.map(({ buffer }) => Buffer.from(buffer).toString("hex"))).size).toBe(1);
      const total = (at, of) => inputs.reduce((sum, input) => sum + of(input[at]), 0);
      const worst = results[0].reduce(
        (most, sum, at) => Math.max(most, Math.abs(sum - total(at, Number)) / total(at, Math.abs)),
        0,
      );
      expect(worst).toBeGreaterThan(0);
      expect(worst).toBeLessThan(world * unit);
    },
  );
});

test("past its range float16 gives Infinity or 0, and bfloat16 does not", async () => {
  const groups = await groupsOf(2);
  const sums = (compress) =>
    onAll(groups, (group) => group.allreduce(Float32Array.of(2 ** 15, 2 ** -30), { compress }));
  expect([...(await sums("float16"))[0]]).toEqual([Infinity, 0]);
  expect([...(await sums("bfloat16"))[0]]).toEqual([2 ** 16, 2 ** -29]);
});

test.each([{ compress: "float16" }, { reorder: true }])("ranks that disagree on %j are a mismatch", async (options) => {
  const groups = await groupsOf(2);
  const errors = await failuresOf(groups, (group) => group.allreduce(new Float32Array(9), group.rank ? options : {}));
  expect(errors.map(({ code }) => code)).toEqual(["mismatch", "mismatch"]);
});

test("only float32 is compressed, and ordered excludes reorder", async () => {
  const [group] = await groupsOf(2);
  await expect(group.allreduce(new Float64Array(9), { compress: "float16" })).rejects.toMatchObject({ code: "config" });
  await expect(group.allreduce(new Float32Array(9), { ordered: true, reorder: true })).rejects.toMatchObject({
    code: "config",
  });
});

test.each([6, 8])("reordered among %i, every rank and run gets the same bits", async (world) => {
  const [inputs, results] = [inputsOf(world, 5000), []];
  for (const transport of [TRANSPORTS.at(-1), MIXED])
    results.push(
      ...(await onAll(await groupsOf(world, transport), (group) =>
        group.allreduce(inputs[group.rank].slice(), { reorder: true }),
      )),
    );
  expect(new Set(results.map((result) => result.join())).size).toBe(1);
  expect(results[0][4999]).toBeCloseTo(
    inputs.reduce((sum, input) => sum + input[4999], 0),
    5,
  );
});

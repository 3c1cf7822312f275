import { expect, test } from "vitest";
import { get, succeed } from "./harness";

test("the demo learns real flights with two workers, and says when it is on the portable back end", async () => {
  const summary = await succeed("demo", { SILVIC_BACKEND: "portable" });
  expect(Number(/AUC ([\d.]+)/.exec(summary)?.[1])).toBeGreaterThan(0.72);
  expect(summary).toMatch(/Back end +portable .*2 workers/);
  expect(summary).toMatch(/Communicating +[\d.]+ s/);
  expect(summary).toMatch(/Model +flights-model.txt\n$/);
  expect(get("flights-model.txt")).toContain("Tree=99\n");
});

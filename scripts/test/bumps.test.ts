import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { bumpFor, unversioned } from "../bumps.js";

const read = (name) => readFileSync(new URL(`../../api/${name}.api.md`, import.meta.url), "utf8");
const before = {
  report: read("ring"),
  internal: read("ring-internal"),
  formats: { frames: { version: 1, fingerprint: "a" } },
};

test.each([
  ["none", "report", "// @public", "// @public (undocumented)"],
  ["major", "report", "export function launcher(", "export function startedBy("],
  ["major", "report", /^ +barrier\(.*$/m, ""],
  ["minor", "report", "    barrier(", "    fence(): void;\n    barrier("],
  ["minor", "internal", "export function cpuQuota(", "export function cpuQuota(path: string, "],
  ["patch", "internal", "export function cpuQuota(", "export const more: 1;\nexport function cpuQuota("],
])("it takes %s to change, in the %s, %s", (bump, part, from, to) => {
  const after = { ...before, [part]: before[part].replace(from, to) };
  expect(after[part]).not.toBe(before[part]);
  expect(bumpFor(before, after).bump).toBe(bump);
});

test("a changed format needs a new version, and that a minor", () => {
  const frames = (version) => ({ frames: { version, fingerprint: "b" } });
  expect([1, 2].map((version) => unversioned(before.formats, frames(version)))).toEqual([["frames"], []]);
  expect(bumpFor(before, { ...before, formats: frames(2) }).bump).toBe("minor");
});

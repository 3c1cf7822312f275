/** What the trainer's tests share: the built command, a scratch folder, and a seeded table. */

import { type ChildProcess, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect } from "vitest";
import { draw } from "../src/random";

export const BIN = fileURLToPath(new URL("../bin/silvic-train.js", import.meta.url));
export const fixture = (name: string): string => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

export const folder = mkdtempSync(join(tmpdir(), "silvic-trainer-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

export function put(name: string, content: string | Uint8Array): string {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export const get = (name: string): string => readFileSync(join(folder, name), "utf8");

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** `command` is split at spaces. */
export function start(command: string, env: NodeJS.ProcessEnv = {}): { child: ChildProcess; ended: Promise<Outcome> } {
  const child = spawn(process.execPath, [BIN, ...command.split(" ")], { cwd: folder, env: { ...process.env, ...env } });
  const text = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const)
    child[name].setEncoding("utf8").on("data", (part) => (text[name] += part));
  return { child, ended: new Promise((resolve) => child.on("close", (code) => resolve({ code, ...text }))) };
}

export async function succeed(command: string, env: NodeJS.ProcessEnv = {}): Promise<string> {
  const { code, stdout, stderr } = await start(command, env).ended;
  expect(code, stderr).toBe(0);
  return stdout;
}

/** The one error that a run must have ended in. */
export async function soleError(ended: Promise<Outcome>): Promise<string> {
  const { code, stderr } = await ended;
  expect(code).toBe(1);
  const lines = stderr
    .split("\n")
    .filter((line) => !/^(Reading|Training|round|Saved|$)|Warning|--trace-warnings/.test(line));
  expect(lines).toHaveLength(1);
  return lines[0]!;
}

export function whenPrinted(child: ChildProcess, pattern: RegExp): Promise<void> {
  let text = "";
  return new Promise((resolve, reject) => {
    child.stderr!.on("data", (part) => pattern.test((text += part)) && resolve());
    child.on("close", () => reject(new Error(`it ended without printing ${pattern}: ${text}`)));
  });
}

const TOWNS = ["Århus", "Köln", "St. Mary's", "Nice", "Oslo", "Cork", "Šibenik"];

/** Rows with gaps, categories, dates and weights, and three labels: `amount`, `sold` and `grade`. */
export function sampleRows(count: number): string[][] {
  const rows = [["size", "age", "town", "day", "weight", "amount", "sold", "grade"]];
  for (let row = 0; row < count; row++) {
    const [size, age, town, day] = [draw(1, row) * 100 - 20, draw(2, row) * 50, draw(3, row) * 7, draw(4, row) * 300];
    const [noAge, noTown] = [draw(5, row) < 0.15, draw(6, row) < 0.05];
    const amount = size + (noAge ? 60 : age) + 30 * (Math.floor(town) % 2) + day / 20 + draw(7, row) * 10;
    rows.push([
      size.toFixed(2),
      noAge ? "" : age.toFixed(0),
      noTown ? "" : TOWNS[Math.floor(town)]!,
      new Date(Date.UTC(2024, 0, 1 + day)).toISOString().slice(0, 10),
      (0.5 + draw(8, row)).toFixed(2),
      amount.toFixed(2),
      amount > 85 ? "yes" : "no",
      amount > 105 ? "high" : amount > 65 ? "middle" : "low",
    ]);
  }
  return rows;
}

export function toCsv(rows: readonly (readonly string[])[], delimiter = ",", newline = "\n"): string {
  return rows.map((row) => row.join(delimiter) + newline).join("");
}

export const table = (header: string, count: number, row: (i: number) => string): string =>
  [header, ...Array.from({ length: count }, (_, i) => row(i)), ""].join("\n");

export const TASKS = {
  regression: "--label amount --ignore sold,grade",
  binary: "--label sold --ignore amount,grade",
  multiclass: "--label grade --ignore amount,sold",
};

/** Running real jobs for the tests, through the built package, and looking at what they leave. */

import {
  spawn,
  spawnSync,
  type ChildProcessWithoutNullStreams,
  type SpawnOptionsWithoutStdio,
} from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished, vi } from "vitest";
import { launch, LaunchError, type LaunchOptions } from "../dist/index.js";

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
export const SILVIC = join(PACKAGE, "bin/silvic.js");

/** A rank's way to wait until it is stopped; it ends by itself should a test fail. */
export const IDLE = "sleep 50";

export const sh = (script: string): string[] => ["sh", "-c", script];
export const node = (script: string): string[] => [process.execPath, "-e", script];

export function scratch(): string {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "launch-test-")));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

/** The stdout lines of a job that succeeds, by rank. */
export async function linesByRank(command: string[], options: LaunchOptions): Promise<Record<number, string[]>> {
  const lines: Record<number, string[]> = {};
  await launch(command, {
    ...options,
    onLine: ({ rank, stream, line }) => stream === "stdout" && (lines[rank] ??= []).push(line),
  });
  return lines;
}

export async function failureOf(command: string[], options: LaunchOptions = {}): Promise<LaunchError> {
  try {
    await launch(command, { onLine: () => {}, ...options });
  } catch (error) {
    if (error instanceof LaunchError) return error;
    throw error;
  }
  throw new Error("the job succeeded");
}

export interface Ending {
  status: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
}

export interface Started {
  child: ChildProcessWithoutNullStreams;
  ended: Promise<Ending>;
  /** Resolves to the first `count` lines of stdout. */
  lines(count: number): Promise<string[]>;
}

export function start([program, ...args]: string[], options: SpawnOptionsWithoutStdio = {}): Started {
  const child = spawn(program, args, options);
  onTestFinished(() => void child.kill("SIGKILL"));
  const text = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (chunk: string) => (text[name] += chunk));
  }
  return {
    child,
    ended: new Promise((resolve) => child.once("close", (status, signal) => resolve({ status, signal, ...text }))),
    async lines(count) {
      await until(() => text.stdout.split("\n").length > count);
      return text.stdout.split("\n").slice(0, count);
    },
  };
}

export function silvicRun(args: string[], options?: SpawnOptionsWithoutStdio): Started {
  return start([process.execPath, SILVIC, "run", ...args], options);
}

export async function until(condition: () => boolean): Promise<void> {
  await vi.waitUntil(condition, { timeout: 30_000, interval: 10 });
}

/** Those of `pids` that still run. Zombies do not. */
export function running(pids: readonly (string | number)[]): string[] {
  return pids.map(String).filter((pid) => {
    if (!/^\d+$/.test(pid)) throw new Error(`not a process id: ${pid}`);
    // Slim Linux images have no `ps`.
    if (process.platform === "linux") return /^State:\s+[^Z\s]/m.test(statusOf(pid));
    const { stdout, error } = spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" });
    if (error) throw error;
    return /^\s*[^Z\s]/.test(stdout);
  });
}

function statusOf(pid: string): string {
  try {
    return readFileSync(`/proc/${pid}/status`, "utf8");
  } catch {
    return "";
  }
}

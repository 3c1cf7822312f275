/** Real processes that run a few lines of source, report values to the test, and are stopped when it ends. */

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { afterTest, temporaryFolder } from "./cleanup.js";

/**
 * What every program can use: `ring`, `rendezvous` and `sys`; `rank` and `world`; `report(value)`; `await told()`, for
 * the test's next word; `await outcome(promise)`, which is `{ value }` or `{ error }`, with `at`, the time; and
 * `compute(milliseconds)`, which blocks the thread.
 */
const PRELUDE = `
import * as fs from "node:fs";
import * as ring from "@silvic/ring";
import * as rendezvous from "@silvic/rendezvous";
import * as sys from "@silvic/sys";
const rank = Number(process.env.TEST_RANK), world = Number(process.env.TEST_WORLD);
const report = (value = null) => fs.writeSync(1, JSON.stringify(value) + "\\n");
const told = () => new Promise((resolve) => process.stdin.ref().resume().once("data", (line) => (process.stdin.pause().unref(), resolve(JSON.parse(line)))));
const outcome = (promise) => promise.then((value) => ({ value, at: Date.now() }), (error) => ({ error: error.toJSON?.() ?? { message: error.stack }, at: Date.now() }));
const compute = (milliseconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
setTimeout(() => process.kill(process.pid, "SIGKILL"), 600_000).unref();
`;

export interface ProgramOptions {
  env?: Record<string, string | undefined>;
  /** Words before the command, such as a host's `enter`. */
  prefix?: readonly string[];
  nodeFlags?: readonly string[];
}

export class Program {
  readonly child: ChildProcessWithoutNullStreams;
  readonly exited: Promise<{ code: number | null; signal: string | null; stderr: string }>;
  stderr = "";
  private readonly lines: AsyncIterator<string>;

  constructor(source: string, { env, prefix = [], nodeFlags = [] }: ProgramOptions = {}) {
    const [command, ...words] = [
      ...prefix,
      process.execPath,
      ...nodeFlags,
      "--input-type=module",
      "-e",
      `${PRELUDE}{${source}\n}`,
    ];
    // Run from this package, whose dependencies are what the prelude imports.
    this.child = spawn(command, words, {
      cwd: fileURLToPath(new URL("..", import.meta.url)),
      env: { ...process.env, ...env },
    });
    this.child.stderr.on("data", (chunk: Buffer) => (this.stderr += chunk.toString()));
    this.child.stdin.on("error", () => {});
    this.lines = createInterface({ input: this.child.stdout })[Symbol.asyncIterator]();
    this.exited = new Promise((resolve) =>
      this.child.on("close", (code, signal) => resolve({ code, signal, stderr: this.stderr })),
    );
    afterTest(() => (this.kill("SIGKILL"), this.exited));
  }

  /** The next value that it reports. */
  async next<T = unknown>(): Promise<T> {
    const line = await this.lines.next();
    if (!line.done) return JSON.parse(line.value) as T;
    const { code, signal, stderr } = await this.exited;
    throw new Error(`the program ended (${signal ?? code}) with nothing more to report:\n${stderr}`);
  }

  tell(value: unknown = null): void {
    this.child.stdin.write(`${JSON.stringify(value)}\n`);
  }

  kill(signal: NodeJS.Signals): void {
    this.child.kill(signal);
  }
}

/** A process for each rank, with the variables that make `ring.join()` meet the others at a file. */
export function startRanks(
  world: number,
  source: string,
  options: ProgramOptions | ((rank: number) => ProgramOptions) = {},
): Program[] {
  const coordinator = `file:${join(temporaryFolder(), "coordinator")}`;
  return Array.from({ length: world }, (_, rank) => {
    const own = typeof options === "function" ? options(rank) : options;
    const place = { TEST_RANK: `${rank}`, TEST_WORLD: `${world}`, SILVIC_RANK: `${rank}`, SILVIC_WORLD: `${world}` };
    const meeting = { SILVIC_COORDINATOR: coordinator, SILVIC_LOCAL_WORLD: own.prefix ? undefined : `${world}` };
    return new Program(source, { ...own, env: { ...place, ...meeting, ...own.env } });
  });
}

/** The next report of each. */
export function reports<T = unknown>(programs: readonly Program[]): Promise<T[]> {
  return Promise.all(programs.map((program) => program.next<T>()));
}

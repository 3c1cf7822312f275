/** One rank's process on this machine, from its start until its group is empty and its output has been read. */

import { spawn, type ChildProcess, type StdioOptions } from "node:child_process";
import type { Readable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { type BlameNote, type GenerationNote, readBlameNote, readGenerationNote } from "@silvic/ring/internal/host";
import type { Failure } from "./blame.js";
import type { Cleanup } from "./cleanup.js";
import { ioError, LaunchError } from "./error.js";
import type { Input } from "./input.js";
import { LineSplitter, Tail } from "./lines.js";
import { AS_NODE } from "./node-mode.js";
import { memberFile, readExitNote, typeScriptHint } from "./notes.js";
import type { Output, StreamName } from "./output.js";
import { emptiesWithin, endGroup, HAS_GROUPS } from "./process-group.js";
import type { Command } from "./program.js";
import { rankError } from "./rank-error.js";
import type { Rank } from "./site.js";
import { atMost, machineTime } from "./time.js";

export interface RankSetup {
  rank: number;
  command: Command;
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Where the rank leaves its notes. */
  directory: string;
  cleanup: Cleanup;
  /** Without one, its stdin is empty. */
  input: Input | undefined;
  output: Pick<Output, "write">;
  grace: number;
  /** Cuts the grace period short. */
  hurry: AbortSignal;
}

type Exit = Pick<Failure, "exitCode" | "signal" | "seen">;

/** How long what a rank started, such as a `tee`, may outlive it before it is told to stop. */
const LINGER_MS = 1_000;

/** Once its group is empty a rank's pipes end at once, unless a process that left the group holds them open. */
const DRAIN_MS = 200;

export class LocalRank implements Rank {
  readonly exited: Promise<boolean>;
  readonly gone: Promise<void>;

  readonly #tails = { stdout: new Tail(), stderr: new Tail() };
  readonly #stopping = new AbortController();
  #exit: Exit | undefined;
  #stoppedAt = Infinity;
  #draining = false;

  static async start(setup: RankSetup): Promise<LocalRank> {
    const { rank, command, cwd, env, cleanup, input } = setup;
    const [program, ...args] = command;
    try {
      const stdio: StdioOptions = input
        ? [input.stdio, "pipe", "pipe", cleanup.stdin]
        : [cleanup.stdin, "pipe", "pipe"];
      // It may come after `taskset`.
      const mode = command.includes(process.execPath) && AS_NODE;
      const child = spawn(program, args, { cwd, env: { ...env, ...mode }, detached: HAS_GROUPS, stdio });
      if (child.pid !== undefined) return new LocalRank(setup, child, child.pid);
      throw await new Promise<Error>((resolve) => child.once("error", resolve));
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code !== "ENOENT") throw ioError(`start rank ${rank}`, cause);
      throw new LaunchError("config", `cannot run ${program}: it, or its interpreter, was not found`, { cause });
    }
  }

  private constructor(
    private readonly setup: RankSetup,
    private readonly child: ChildProcess,
    private readonly pid: number,
  ) {
    setup.cleanup.watch(pid);
    if (child.stdin) setup.input?.feed?.(child.stdin);
    this.exited = new Promise((resolve) => {
      child.once("exit", (exitCode, signal) => {
        this.#exit = { exitCode: exitCode ?? undefined, signal: signal ?? undefined, seen: machineTime() };
        resolve(exitCode === 0);
      });
    });
    this.gone = this.#accompany();
  }

  get rank(): number {
    return this.setup.rank;
  }

  get succeeded(): boolean | undefined {
    return this.#exit && this.#exit.exitCode === 0;
  }

  get sinceFailure(): number {
    return this.succeeded === false ? machineTime() - this.#exit!.seen : Infinity;
  }

  /** Whether it exited before it was told to stop. */
  get endedByItself(): boolean {
    return this.#exit !== undefined && this.#exit.seen <= this.#stoppedAt;
  }

  /** What to try, if the launcher knows why it failed. */
  get hint(): string | undefined {
    return typeScriptHint(this.setup.directory, this.rank);
  }

  stop(): void {
    this.#stoppedAt = Math.min(this.#stoppedAt, machineTime());
    this.#stopping.abort();
  }

  signal(name: NodeJS.Signals): void {
    this.child.kill(name);
  }

  blameNote(): BlameNote | undefined {
    return readBlameNote(this.setup.directory, this.rank);
  }

  generationNote(): GenerationNote | undefined {
    return readGenerationNote(memberFile(this.setup.directory, this.rank));
  }

  blamedFor(failure: Failure): LaunchError {
    const { rank, endedByItself, hint } = this;
    return rankError({ rank, endedByItself, hint, tails: this.#tails }, failure);
  }

  failure(): Failure | undefined {
    const exit = this.#exit;
    if (exit === undefined || exit.exitCode === 0) return undefined;
    const note = readExitNote(this.setup.directory, this.pid);
    const began = note?.began ?? exit.seen;
    // An exit that was asked for is no failure.
    if (began > this.#stoppedAt) return undefined;
    // One that was already under way keeps its own code, though the launcher's signal cut it short.
    const cutShort = exit.signal !== undefined && exit.seen > this.#stoppedAt;
    return {
      ...exit,
      ...(cutShort && { exitCode: note?.exitCode, signal: undefined }),
      rank: this.rank,
      began,
      note: this.blameNote(),
    };
  }

  async #accompany(): Promise<void> {
    const { child, pid, setup } = this;
    const stopping = this.#stopping.signal;
    const pipes = (["stdout", "stderr"] as const).map((name) => ({ name, pipe: child[name] as Readable }));
    const read = Promise.all(pipes.map(({ name, pipe }) => this.#forward(name, pipe)));

    const stopped = new Promise<false>((resolve) => stopping.addEventListener("abort", () => resolve(false)));
    const hasExited = await Promise.race([this.exited.then(() => true), stopped]);
    if (!hasExited || !(await emptiesWithin(pid, LINGER_MS, stopping))) await endGroup(pid, setup.grace, setup.hurry);
    setup.cleanup.forget(pid);

    this.#draining = true;
    for (const { pipe } of pipes) pipe.resume();
    await atMost(DRAIN_MS, Promise.all([read, this.exited]));
    // A busy thread may see the timer before the data; one more turn reads all that a pipe holds.
    await nextTurn();
    for (const { pipe } of pipes) pipe.destroy();
    await read;
  }

  /** Reads no further until the lines so far are written, so a slow reader slows the rank and fills no memory. */
  #forward(name: StreamName, pipe: Readable): Promise<void> {
    const splitter = new LineSplitter();
    const pass = (wholeLines: Buffer | undefined): void => {
      if (wholeLines === undefined) return;
      this.#tails[name].push(wholeLines);
      if (!this.#draining) pipe.pause();
      void this.setup.output.write(this.setup.rank, name, wholeLines).then(() => pipe.resume());
    };
    pipe.on("data", (chunk: Buffer) => pass(splitter.push(chunk)));
    // A pipe that fails has ended, and `close` follows.
    pipe.on("error", () => {});
    return new Promise((resolve) => {
      pipe.once("close", () => {
        pass(splitter.end());
        resolve();
      });
    });
  }
}

/** What a job must not leave behind, its process groups and its private directory, and the watchdog that sees to it. */

import { spawn, type ChildProcessByStdio } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync, rmSync, writeFileSync } from "node:fs";
import { type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Writable } from "node:stream";
import { ioError } from "./error.js";
import { AS_NODE } from "./node-mode.js";

/** The text of `watchdog.ts`, which the build puts here so that a bundle needs no file beside it. */
declare const WATCHDOG_SOURCE: string;

type Watchdog = ChildProcessByStdio<Writable, null, null>;

export class Cleanup {
  private constructor(
    readonly directory: string,
    private readonly watchdog: Watchdog,
    /** An empty file that each rank has open, mostly as its stdin. By it the watchdog knows a rank that it was not told of. */
    readonly stdin: number,
  ) {}

  /** The watchdog starts first, so that the directory is never without it. */
  static async open(grace: number): Promise<Cleanup> {
    const directory = resolve(tmpdir(), `silvic-${randomUUID()}`);
    const stdinFile = join(directory, "stdin");
    const watchdog = spawn(process.execPath, ["--eval", WATCHDOG_SOURCE, directory, stdinFile, String(grace)], {
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
      env: { ...process.env, ...AS_NODE, NODE_OPTIONS: undefined },
      windowsHide: true,
    });
    try {
      await once(watchdog, "spawn");
    } catch (error) {
      throw ioError("start the watchdog", error);
    }
    // A job can finish without its watchdog, should somebody kill it.
    watchdog.stdin.on("error", () => {});
    try {
      mkdirSync(directory, { mode: 0o700 });
      writeFileSync(stdinFile, "");
      return new Cleanup(directory, watchdog, openSync(stdinFile, "r"));
    } catch (error) {
      // At the end of its input it removes whatever was made.
      watchdog.stdin.end();
      throw ioError(`make a private directory in ${tmpdir()}`, error);
    }
  }

  /** It also leads a process group. */
  get watchdogId(): number {
    return this.watchdog.pid!;
  }

  directoryFor(name: string): string {
    const directory = join(this.directory, name);
    try {
      mkdirSync(directory, { recursive: true, mode: 0o700 });
    } catch (error) {
      throw ioError(`make a private directory in ${tmpdir()}`, error);
    }
    return directory;
  }

  watch(group: number): void {
    this.watchdog.stdin.write(`+${group}\n`);
  }

  /** The id of an empty group may be given to a stranger. */
  forget(group: number): void {
    this.watchdog.stdin.write(`-${group}\n`);
  }

  /** Lets this process end before `close`, which leaves the cleaning up to the watchdog. */
  unref(): void {
    this.watchdog.unref();
    (this.watchdog.stdin as Socket).unref();
  }

  async close(): Promise<void> {
    closeSync(this.stdin);
    try {
      rmSync(this.directory, { recursive: true, force: true });
    } catch (error) {
      process.emitWarning(ioError(`remove ${this.directory}`, error).message);
    }
    this.watchdog.ref();
    if (this.watchdog.kill("SIGKILL")) await once(this.watchdog, "exit");
    this.watchdog.stdin.destroy();
  }
}

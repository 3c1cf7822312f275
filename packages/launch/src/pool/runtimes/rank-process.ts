/** One rank of a pool as a child process. It leads a process group, which a watchdog ends should this process be killed. */

import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { closeSync, openSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import type { Socket } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { JS_RUNTIME } from "@silvic/sys/internal";
import type { Cleanup } from "../../cleanup.js";
import { AS_NODE } from "../../node-mode.js";
import { endGroup, HAS_GROUPS } from "../../process-group.js";
import type { RankConnection, Death } from "../runtime.js";
import { BEGUN, BOARD_BYTES, CANCELLED, fileBoard } from "./board.js";
import { ANSWERS_FD, ORDERS_FD, PROGRAM_FILE } from "./wiring.js";

export interface ProcessSetup {
  /** The text of the rank's program. */
  source: string;
  flags: readonly string[];
  env: NodeJS.ProcessEnv;
  cwd?: string;
  /** Where its own stdout and stderr lead. */
  output: "inherit" | "pipe";
}

/** It has no sockets if the system had no descriptors left. None of them keeps this process alive. */
export interface RankProcess extends Omit<RankConnection, "send"> {
  sockets: Record<"orders" | "answers" | "stdout" | "stderr", Socket | null | undefined>;
}

/** The flags that stand for `resourceLimits`. */
const V8_FLAG = /^--(max-(old|semi)-space|stack)-size=/;

/**
 * `deno run` would look for deno.json and for packages beside the program, which is in a temporary folder. `deno eval`
 * looks from the working directory. It has all permissions, as any child that Deno starts for Node's code has.
 */
function argumentsFor(program: string, flags: readonly string[]): string[] {
  if (JS_RUNTIME.name !== "Deno") return [...flags, program];
  const own = flags.map((flag) => (V8_FLAG.test(flag) ? `--v8-flags=${flag}` : flag));
  return ["eval", "--node-modules-dir=manual", ...own, `await import(${JSON.stringify(pathToFileURL(program))})`];
}

export function startRankProcess(cleanup: Cleanup, setup: ProcessSetup, died: (death: Death) => void): RankProcess {
  // Each rank has its own files, as the system may clear old ones away while a server runs.
  const folder = cleanup.directoryFor(randomUUID());
  const [program, boardFile] = [join(folder, PROGRAM_FILE), join(folder, "board")];
  writeFileSync(program, setup.source);
  writeFileSync(boardFile, new Uint8Array(BOARD_BYTES));
  const descriptor = openSync(boardFile, "r+");
  const board = fileBoard(descriptor);
  const child = spawn(process.execPath, argumentsFor(program, setup.flags), {
    env: { ...setup.env, ...AS_NODE },
    cwd: setup.cwd,
    detached: HAS_GROUPS,
    stdio: [cleanup.stdin, setup.output, setup.output, "ipc", "pipe", "pipe", descriptor],
  });
  const { pid } = child;
  if (pid !== undefined) cleanup.watch(pid);

  let error: Error | undefined;
  child.on("error", (thrown) => (error ??= thrown));
  // Node would keep what the module gives to `process.send` until somebody listens.
  child.on("message", () => {});
  const stdio = (child.stdio as unknown as (Socket | null)[] | undefined) ?? [];
  const sockets = { orders: stdio[ORDERS_FD], answers: stdio[ANSWERS_FD], stdout: stdio[1], stderr: stdio[2] };
  for (const socket of Object.values(sockets)) socket?.on("error", () => {}).unref();
  for (const handle of [child, child.channel]) handle?.unref();

  // A process that the rank started may hold its stdout open for ever, so only the answers are waited for.
  const answered = new Promise<unknown>((resolve) => sockets.answers?.once("close", resolve) ?? resolve(undefined));
  const exited = new Promise<unknown>((resolve) => child.once("exit", resolve).once("close", resolve));
  const gone = Promise.all([answered, exited]).then(() => {
    const { exitCode, signalCode: signal } = child;
    if (signal) died({ how: `was killed by ${signal}`, signal, error });
    else died({ how: `exited with code ${exitCode}`, exitCode: exitCode!, error });
  });
  return {
    sockets,
    begun: () => board.read(BEGUN),
    cancel: (number) => board.write(CANCELLED, number),
    async end() {
      if (pid !== undefined) {
        // Without groups, the id of a process that has ended may be a stranger's.
        const ended = !HAS_GROUPS && (child.exitCode ?? child.signalCode) !== null;
        await Promise.all([ended || endGroup(pid, 0), gone]);
        cleanup.forget(pid);
      }
      closeSync(descriptor);
      await rm(folder, { recursive: true, force: true }).catch(() => {});
    },
  };
}

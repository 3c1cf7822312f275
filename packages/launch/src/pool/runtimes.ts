/** A pool's rank as a thread or as a process, behind one interface. Neither keeps this process alive unless it is held. */

import { fork } from "node:child_process";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import type { Cleanup } from "../cleanup.js";
import { endGroup, HAS_GROUPS } from "../process-group.js";
import { flatten, type Order, type Report, type ThreadData, type Thrown } from "./orders.js";

export interface Runtime {
  /** Throws if the order cannot be cloned. */
  send(order: Order): void;
  hold(held: boolean): void;
  /** Resolves once it is gone. */
  end(): Promise<unknown>;
}

const PROGRAM = new URL("./serve.js", import.meta.url);

/** The other variables are about the job that this process may itself be a rank of. */
const KEPT = /^SILVIC_(BACKEND|ADDON|SHARED_MEMORY|STALL_TIMEOUT|JOIN_TIMEOUT|TRACE)$|^(?!SILVIC_)/;

const environment = (): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => KEPT.test(name)));

export function startThread(hear: (report: Report) => void, threadsId: string): Runtime {
  const posted = new Int32Array(new SharedArrayBuffer(4));
  // A thread inherits Node's flags, and `--input-type` refuses any program that is a file.
  const source = `data:text/javascript,${encodeURIComponent(`import ${JSON.stringify(PROGRAM.href)}`)}`;
  const worker = new Worker(new URL(source), {
    env: environment(),
    workerData: { posted, threadsId } satisfies ThreadData,
  });
  let error: Thrown | undefined;
  worker.on("message", hear);
  worker.on("error", (thrown) => (error = flatten(thrown)));
  worker.on("exit", (exitCode) => hear({ kind: "died", how: `exited with code ${exitCode}`, exitCode, error }));
  return {
    send(order) {
      worker.postMessage(order);
      Atomics.add(posted, 0, 1);
      Atomics.notify(posted, 0);
    },
    hold: (held) => (held ? worker.ref() : worker.unref()),
    end: () => worker.terminate(),
  };
}

/** Flags about this process's own program and debugger, with their values. */
const OWN_FLAG = /^(-e|-p|--eval|--print|--input-type|--inspect[\w-]*|--test|--watch)(=|$)/;
const TAKES_VALUE = /^(-e|-p|--eval|--print|--input-type|--inspect-port)$/;

export function startProcess(hear: (report: Report) => void, cleanup: Cleanup): Runtime {
  const child = fork(fileURLToPath(PROGRAM), {
    execArgv: process.execArgv.filter((flag, at, all) => !OWN_FLAG.test(flag) && !TAKES_VALUE.test(all[at - 1] ?? "")),
    env: environment(),
    serialization: "advanced",
    detached: HAS_GROUPS,
    stdio: [cleanup.stdin, "inherit", "inherit", "ipc"],
  });
  const { pid } = child;
  if (pid !== undefined) cleanup.watch(pid);
  let error: Thrown | undefined;
  child.on("message", (report: Report) => (report.kind === "crashing" ? (error = report.error) : hear(report)));
  child.on("error", (thrown) => (error ??= flatten(thrown)));
  const gone = new Promise<void>((resolve) => {
    child.on("close", (exitCode, signal) => {
      if (signal) hear({ kind: "died", how: `was killed by ${signal}`, signal, error });
      else hear({ kind: "died", how: `exited with code ${exitCode}`, exitCode: exitCode!, error });
      resolve();
    });
  });
  function hold(held: boolean): void {
    for (const handle of [child, child.channel]) handle?.[held ? "ref" : "unref"]();
  }
  return {
    send: (order) => void child.send(order, () => {}),
    hold,
    async end() {
      hold(true);
      if (pid === undefined) return;
      // Without groups, the id of a process that has ended may be a stranger's.
      const ended = !HAS_GROUPS && (child.exitCode ?? child.signalCode) !== null;
      await Promise.all([ended || endGroup(pid, 0), gone]);
      cleanup.forget(pid);
    },
  };
}

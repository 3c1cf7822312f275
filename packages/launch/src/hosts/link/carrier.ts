/**
 * The program of the thread that runs ssh for each host, and carries the bytes of the links. It has a thread of its own
 * so that the beats go on while the user's program keeps the main thread busy.
 */

import { spawn, type SpawnOptionsWithoutStdio } from "node:child_process";
import { type MessagePort, parentPort } from "node:worker_threads";
import { Tail } from "../../lines.js";
import { endGroup, HAS_GROUPS } from "../../process-group.js";
import { type Beating, startBeating } from "./beat.js";

export interface Login {
  program: string;
  args: readonly string[];
  options: SpawnOptionsWithoutStdio;
  /** Goes to its stdin at once. */
  script: string;
  /** What it prints when it is ready for `agent`. Whatever comes before is a banner. */
  greeting: string;
  agent: Uint8Array;
  timeout: number;
}

export interface Ending {
  /** Whether Node had started on the host. */
  greeted: boolean;
  timedOut: boolean;
  exitCode: number | null;
  /** The last lines of stderr, or of the banner if there are none. */
  said: string[];
}

/** A frame, or null to end the connection. The answer to that is an `Ending`. */
export type ToCarrier = Uint8Array | null;

/** The agent's time to clean up after the end of its input. Its ranks are gone by then. */
const CLOSING_MS = 2000;

/** ssh's last words follow its exit at once. Its pipes may stay open, as a shared connection's master inherits them. */
const DRAIN_MS = 100;

const LAST_LINES = 30;

function carry(port: MessagePort, login: Login): void {
  // With no terminal, ssh cannot wait at a prompt, and Ctrl-C does not end it before the ranks have stopped.
  const child = spawn(login.program, login.args, { ...login.options, detached: HAS_GROUPS, windowsHide: true });
  const [stderr, banner] = [new Tail(), new Tail()];
  let unsent: Uint8Array[] = [login.agent];
  let unmatched = Buffer.alloc(0);
  let beating: Beating | undefined;
  let [timedOut, hasExited, hasEnded] = [false, false, false];

  const write = (bytes: Uint8Array | string): void => void (child.stdin.writable && child.stdin.write(bytes));
  const kill = (): void => void (child.pid === undefined || hasExited || endGroup(child.pid, 0));
  const timeOut = (): void => ((timedOut = true), kill());
  let timer = setTimeout(timeOut, login.timeout);
  function after(ms: number, action: () => void): void {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function awaitGreeting(chunk: Buffer): void {
    banner.push(chunk);
    const bytes = Buffer.concat([unmatched, chunk]);
    unmatched = bytes.subarray(-login.greeting.length);
    if (!bytes.includes(login.greeting)) return;
    clearTimeout(timer);
    beating = startBeating(write, timeOut);
    unsent.forEach(write);
    unsent = [];
  }

  function end(): void {
    if (hasEnded) return;
    hasEnded = true;
    clearTimeout(timer);
    beating?.stop();
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
    const greeted = beating !== undefined;
    const lines = stderr.last(LAST_LINES);
    const said = lines.length > 0 || greeted ? lines : banner.last(LAST_LINES);
    port.postMessage({ greeted, timedOut, exitCode: child.exitCode, said } satisfies Ending);
    port.close();
  }

  child.on("error", (error) => stderr.push(Buffer.from(`${error.message}\n`)));
  child.on("exit", () => ((hasExited = true), after(DRAIN_MS, () => setImmediate(end)))).on("close", end);
  for (const stream of [child.stdin, child.stdout, child.stderr]) stream.on("error", () => {});
  child.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));
  child.stdout.on("data", (chunk: Buffer) => {
    if (!beating) return hasExited ? banner.push(chunk) : awaitGreeting(chunk);
    beating.heard();
    port.postMessage(chunk);
  });
  port.on("message", (frame: ToCarrier) => {
    if (hasExited) return;
    if (frame) return beating ? write(frame) : void unsent.push(frame);
    child.stdin.end();
    if (beating) after(CLOSING_MS, kill);
    else kill();
  });
  write(login.script);
}

parentPort!.on("message", ({ port, login }: { port: MessagePort; login: Login }) => {
  try {
    carry(port, login);
  } catch (error) {
    // The system is out of processes or descriptors.
    port.postMessage({ greeted: false, timedOut: false, exitCode: null, said: [String(error)] } satisfies Ending);
    port.close();
  }
});

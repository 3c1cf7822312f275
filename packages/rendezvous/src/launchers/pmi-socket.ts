/**
 * The socket on which a launcher speaks PMI-1: lines of `key=value` words, one answer to each request. A process may
 * say `init` only once, so the socket stays open for later joins. It must say `finalize` before it exits, or mpiexec
 * kills the ranks that are still at work.
 */

import { fstatSync, readSync, writeSync } from "node:fs";
import { connect, Socket } from "node:net";
import type { Address } from "@silvic/sys";
import { formatAddress } from "../address.js";

export type PmiAnswer = ReadonlyMap<string, string>;

/** The protocol's own lines are at most 1 KiB. */
const LONGEST_LINE = 16 * 1024;

/** How long an exiting process waits for the launcher to acknowledge `finalize`. */
const FINALIZE_MS = 5_000;

/** `initack` is answered by itself, and then by a line each for the size, the rank and a debugging flag. */
const INITACK_LINES = 4;

const SPENT =
  "the launcher has closed the socket, which it does once a rank's first program has used it and ended; give each program a job " +
  "of its own, or set SILVIC_COORDINATOR=HOST:29400, where HOST runs rank 0";

/** By descriptor, or by address. */
const sockets = new Map<number | string, PmiSocket>();

export class PmiSocket {
  /** How many joins have used it. */
  joins = 0;
  private socket: Socket | undefined;
  private storeName: string | undefined;
  private introduction: Promise<PmiAnswer> | undefined;
  private answered = false;
  private waiter:
    { lines: string[]; count: number; resolve(text: string): void; reject(error: Error): void } | undefined;
  private failure: Error | undefined;
  private unread = "";

  private constructor(private readonly place: number | Address) {}

  /** Undefined if the descriptor is no socket, as when a parent has passed on only the variable. */
  static at(descriptor: number): PmiSocket | undefined {
    if (!sockets.has(descriptor) && isSocket(descriptor)) sockets.set(descriptor, new PmiSocket(descriptor));
    return sockets.get(descriptor);
  }

  /** It is dialled on first use, which must be `introduce`. */
  static to(address: Address): PmiSocket {
    const name = formatAddress(address);
    if (!sockets.has(name)) sockets.set(name, new PmiSocket(address));
    return sockets.get(name)!;
  }

  /** Resolves to this process's `rank` and the job's `size`. */
  introduce(id: number): Promise<PmiAnswer> {
    return (this.introduction ??= this.ask(`cmd=initack pmiid=${id}`, "set", INITACK_LINES));
  }

  /** The name of the job's key-value store. */
  async store(): Promise<string> {
    if (this.storeName !== undefined) return this.storeName;
    await this.ask("cmd=init pmi_version=1 pmi_subversion=1", "response_to_init");
    return (this.storeName = (await this.ask("cmd=get_my_kvsname", "my_kvsname")).get("kvsname") ?? "");
  }

  /** An answer of several lines is merged, and `expected` is the command of its last. */
  async ask(request: string, expected: string, count = 1): Promise<PmiAnswer> {
    if (this.failure) throw this.failure;
    if (this.waiter) throw new Error("an earlier join of this process is still waiting there for the other ranks");
    const line = await new Promise<string>((resolve, reject) => {
      this.waiter = { lines: [], count, resolve, reject };
      (this.socket ??= this.open()).write(`${request}\n`);
    });
    const answer = parseAnswer(line);
    if (answer.get("cmd") === expected && (answer.get("rc") ?? "0") === "0") return answer;
    // Not the value, which may hold a key.
    const shown = line
      .replace(/value=\S*/, "")
      .trim()
      .slice(0, 200);
    throw new Error(`the launcher answered ${request.split(" ")[0]} with "${shown}"`);
  }

  private open(): Socket {
    const { place } = this;
    const socket = typeof place === "number" ? new Socket({ fd: place }) : connect({ ...place, noDelay: true });
    // Whoever asks waits under a deadline, and that keeps the process alive.
    socket.setEncoding("latin1").unref();
    socket.on("data", (text: string) => this.receive(text));
    const ended = (cause: Error): void =>
      this.fail(typeof place === "number" && !this.answered ? new Error(SPENT, { cause }) : cause);
    socket.on("error", ended);
    socket.on("end", () => ended(new Error("the launcher closed its socket")));
    process.once("exit", () => this.finalize());
    return socket;
  }

  private receive(text: string): void {
    this.answered = true;
    const lines = (this.unread + text).split("\n");
    this.unread = lines.pop()!;
    if (this.unread.length > LONGEST_LINE) return this.fail(new Error(`a line is longer than ${LONGEST_LINE} bytes`));
    for (const line of lines) {
      if (!this.waiter || this.waiter.lines.push(line) < this.waiter.count) continue;
      this.waiter.resolve(this.waiter.lines.join(" "));
      this.waiter = undefined;
    }
  }

  private fail(error: Error): void {
    this.failure ??= error;
    this.waiter?.reject(error);
    this.socket?.destroy();
  }

  /** The event loop has ended by now. The answer is waited for, as a launcher that cannot write it ends the job. */
  private finalize(): void {
    // Node has no public way to a dialled socket's descriptor.
    const descriptor = (this.socket as { _handle?: { fd: number } } | undefined)?._handle?.fd;
    if (this.failure || descriptor === undefined || descriptor < 0) return;
    const [bytes, pause] = [Buffer.alloc(LONGEST_LINE), new Int32Array(new SharedArrayBuffer(4))];
    const end = performance.now() + FINALIZE_MS;
    for (let sent = false, heard = ""; !/finalize_ack.*\n/.test(heard) && performance.now() < end;) {
      try {
        sent ||= writeSync(descriptor, "cmd=finalize\n") > 0;
        const length = readSync(descriptor, bytes);
        if (length === 0) return;
        heard = heard.slice(-LONGEST_LINE) + bytes.toString("latin1", 0, length);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "EAGAIN") return;
        Atomics.wait(pause, 0, 0, 1);
      }
    }
  }
}

export function parseAnswer(line: string): PmiAnswer {
  return new Map([...line.matchAll(/(?<!\S)([^\s=]+)=(\S*)/g)].map(([, key, value]) => [key!, value!]));
}

function isSocket(descriptor: number): boolean {
  try {
    return fstatSync(descriptor).isSocket();
  } catch {
    return false;
  }
}

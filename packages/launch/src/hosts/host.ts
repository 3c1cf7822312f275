/** One host of a job or a pool, over its sessions: the first, and another each time that it is lost and comes back. */

import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { LaunchError } from "../error.js";
import type { Connector } from "./link/connector.js";
import { type Opening, openSession, type HostSession } from "./session.js";

export interface HostSetup extends Pick<Opening, "workload" | "project" | "notify"> {
  connector: Connector;
  /** Aborts when the job or the pool is over. */
  closed: AbortSignal;
}

/** Between tries to reach a lost host. Short for a link that dropped; capped, so that a reboot is noticed soon. */
const PAUSE_MS = { first: 250, longest: 4000 } as const;

export class Host {
  /** Its ranks are `firstRank` and the `count - 1` that follow. The fleet sets both once all hosts have answered. */
  firstRank = 0;
  count = 0;
  /** Makes a later session fit for work. It is tried again with a new session if this rejects. */
  prepare: (session: HostSession) => Promise<void> = async () => {};
  /** Why it cannot be used now. */
  trouble = "";

  readonly #owner = randomBytes(6).toString("hex");
  #last: HostSession | undefined;
  #trying: Promise<void> | undefined;
  #pause: number = PAUSE_MS.first;

  constructor(
    readonly name: string,
    private readonly setup: HostSetup,
  ) {}

  /** Undefined while it is lost. */
  get session(): HostSession | undefined {
    return this.#last?.link.failure ? undefined : this.#last;
  }

  /** The first session. */
  async open(): Promise<HostSession> {
    return this.#adopt(await naming(this.name, this.#connect()));
  }

  /** Tries to reach it until it is back. Resolves to undefined if `giveUp` aborts first. */
  async whenBack(giveUp: AbortSignal): Promise<HostSession | undefined> {
    let wake = (): void => {};
    const onAbort = (): void => wake();
    giveUp.addEventListener("abort", onAbort);
    while (!this.session && !giveUp.aborted && !this.setup.closed.aborted) {
      this.#trying ??= this.#tryAgain().finally(() => (this.#trying = undefined));
      await new Promise<void>((resolve) => void this.#trying!.then((wake = resolve)));
    }
    giveUp.removeEventListener("abort", onAbort);
    return giveUp.aborted ? undefined : this.session;
  }

  async #tryAgain(): Promise<void> {
    const { notify, closed } = this.setup;
    let session;
    try {
      await sleep(this.#pause, undefined, { ref: false, signal: closed });
      session = await this.#connect();
      await this.prepare(session);
      this.#adopt(session);
      notify(`${this.name} is back`);
    } catch (error) {
      session?.link.end(error as LaunchError);
      this.#pause = Math.min(2 * this.#pause, PAUSE_MS.longest);
      const { message } = error as Error;
      if (message !== this.trouble && !closed.aborted) notify(`${this.name} is not back yet: ${message}`);
      this.trouble = message;
    }
  }

  async #connect(): Promise<HostSession> {
    const link = this.setup.connector.connect(this.name);
    try {
      return await openSession({
        ...this.setup,
        host: this.name,
        link,
        owner: this.#owner,
        earlier: this.#last,
      });
    } catch (error) {
      link.end(error as LaunchError);
      throw error;
    }
  }

  #adopt(session: HostSession): HostSession {
    this.#pause = PAUSE_MS.first;
    session.link.onEnd(({ message }) => (this.trouble = message));
    return (this.#last = session);
  }
}

/** A host's own errors speak of "it". This puts the host's name before them. */
export async function naming<T>(host: string, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof LaunchError) || error.host !== undefined) throw error;
    throw new LaunchError(error.code, `cannot start on ${host}: ${error.message}`, { host });
  }
}

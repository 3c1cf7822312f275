/** A rank on another host, as the launcher knows it from that host's agent. */

import { randomUUID } from "node:crypto";
import { Writable } from "node:stream";
import type { BlameNote, GenerationNote } from "@silvic/ring/internal";
import type { Failure } from "../../blame.js";
import type { LaunchError } from "../../error.js";
import type { Input } from "../../input.js";
import { Tail } from "../../lines.js";
import type { Output } from "../../output.js";
import { rankError } from "../../rank-error.js";
import type { Rank } from "../../site.js";
import { machineTime } from "../../time.js";
import type { JobService, RankEnd, RankListener, RankNotes } from "../agent/job-service.js";
import type { Host } from "../host.js";
import { SILENCE_MS } from "../link/beat.js";
import type { AgentLink, Remote } from "../link/link.js";

export interface RemoteSetup {
  rank: number;
  isNewcomer: boolean;
  host: Host;
  input: Input | undefined;
  output: Output;
}

const lost = (why: string): string => `was lost with its host: ${why}`;

/** The part of a failure that says what became of a rank whose own exit is not the cause. */
function withoutExit(how: string): Pick<Failure, "how" | "exitCode" | "signal" | "note"> {
  return { how, exitCode: undefined, signal: undefined, note: undefined };
}

export class RemoteRank implements Rank {
  readonly id = randomUUID();
  readonly rank: number;
  readonly exited: Promise<boolean>;
  readonly gone: Promise<void>;
  succeeded: boolean | undefined;

  readonly #tails = { stdout: new Tail(), stderr: new Tail() };
  readonly #stopping = new AbortController();
  #link: AgentLink | undefined;
  #job: Remote<JobService> | undefined;
  #notes: Partial<RankNotes> = {};
  #end: Partial<RankEnd> = {};
  #exitedAt = Infinity;
  #stoppedAt = Infinity;
  #announceExit!: (succeeded: boolean) => void;

  /** A newcomer starts once its host is back, which may be never. */
  constructor(private readonly setup: RemoteSetup) {
    this.rank = setup.rank;
    this.exited = new Promise((resolve) => (this.#announceExit = resolve));
    this.gone = this.#accompany().finally(() => this.#exit(false));
  }

  get sinceFailure(): number {
    return this.succeeded === false ? machineTime() - this.#exitedAt : Infinity;
  }

  get isCutOff(): boolean {
    return this.#link?.failure !== undefined;
  }

  stop(): void {
    if (this.#stopping.signal.aborted) return;
    this.#stoppedAt = machineTime();
    this.#stopping.abort();
    this.#job?.tell("stop", this.id);
  }

  signal(name: NodeJS.Signals): void {
    this.#job?.tell("signal", this.id, name);
  }

  blameNote(): BlameNote | undefined {
    return this.#notes.blame;
  }

  generationNote(): GenerationNote | undefined {
    return this.#notes.generation;
  }

  /** Returns what turns the host's times into this machine's. It is off by the time that the notes took to come. */
  takeNotes({ at, blame, generation }: RankNotes): number {
    const shift = machineTime() - at;
    this.#notes = { generation, blame: blame && { ...blame, at: blame.at + shift } };
    return shift;
  }

  failure(): Failure | undefined {
    const { failure } = this.#end;
    // A host that shuts down may kill a rank just before its agent.
    return failure?.signal && this.isCutOff
      ? { ...failure, ...withoutExit(lost(this.#link!.failure!.message)) }
      : failure;
  }

  blamedFor(failure: Failure): LaunchError {
    const { endedByItself = false, hint } = this.#end;
    return rankError({ rank: this.rank, host: this.setup.host.name, endedByItself, hint, tails: this.#tails }, failure);
  }

  async #accompany(): Promise<void> {
    const { id, setup } = this;
    const { rank, host, input, isNewcomer } = setup;
    const session = host.session ?? (isNewcomer ? await host.whenBack(this.#stopping.signal) : undefined);
    if (!session) return this.#fail(lost(host.trouble), machineTime());
    const job = (this.#job = (this.#link = session.link).remote<JobService>("job"));
    const withdraw = session.link.expose(id, this.#listener());
    const running = job.ask("run", id, rank, isNewcomer, input !== undefined);
    const feed = (bytes: Buffer | undefined, done: (error?: Error) => void): void =>
      void job.ask("feed", id, bytes).then(() => done(), done);
    const stdin = new Writable({
      write: (bytes: Buffer, _, done) => feed(bytes, done),
      final: (done) => feed(undefined, done),
    });
    input?.feed?.(stdin);
    try {
      await running;
    } catch (thrown) {
      const error = thrown as LaunchError;
      // Its last lines may be lost, so even an exit with 0 does not count as a success.
      if (!this.isCutOff) this.#fail(`could not start: ${error.message}`, machineTime());
      else this.#fail(lost(error.message), machineTime() - (error.code === "timeout" ? SILENCE_MS : 0));
    }
    stdin.destroy();
    withdraw();
  }

  #listener(): RankListener {
    return {
      output: (stream, wholeLines) => {
        this.#tails[stream].push(wholeLines);
        return this.setup.output.write(this.rank, stream, wholeLines);
      },
      // The failure comes at once, as the host may be lost while what the rank started is still being stopped.
      exited: (succeeded, end, notes) => {
        this.#takeEnd(end, notes);
        this.#exit(succeeded);
      },
      gone: (end, notes) => this.#takeEnd(end, notes),
    };
  }

  #takeEnd({ failure, ...end }: RankEnd, notes: RankNotes): void {
    const shift = this.takeNotes(notes);
    const times = failure && { seen: failure.seen + shift, began: failure.began + shift };
    this.#end = { ...end, failure: failure && { ...failure, ...times, note: this.blameNote() } };
  }

  /** As for a process, what happens after it was told to stop is no failure. */
  #fail(how: string, began: number): void {
    if (began > this.#stoppedAt) return;
    this.#end.failure ??= { ...withoutExit(how), rank: this.rank, began, seen: began };
  }

  #exit(succeeded: boolean): void {
    if (this.succeeded !== undefined) return;
    [this.succeeded, this.#exitedAt] = [succeeded, machineTime()];
    this.#announceExit(succeeded);
  }
}

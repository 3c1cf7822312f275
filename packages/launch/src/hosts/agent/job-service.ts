/** This host's share of a job. It starts and stops ranks when the launcher says so, and decides nothing. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Writable } from "node:stream";
import type { BlameNote, GenerationNote } from "@silvic/ring/internal";
import type { Failure } from "../../blame.js";
import { Cleanup } from "../../cleanup.js";
import { shareCores } from "../../cores.js";
import type { Input } from "../../input.js";
import type { LocalRank } from "../../local-rank.js";
import { Machine } from "../../machine.js";
import { coordinatorFile } from "../../notes.js";
import type { LaunchSettings } from "../../options.js";
import type { Output, StreamName } from "../../output.js";
import { type Command, resolveCommand } from "../../program.js";
import { machineTime } from "../../time.js";
import { LONGEST_GRACE_MS } from "../link/beat.js";
import type { AgentLink } from "../link/link.js";
import { CoordinatorMirror, type FileChange } from "./coordinator.js";
import type { Traces } from "./host-service.js";
import { type Surroundings, variablesIn } from "./surroundings.js";

/** The text of `preload.ts`, which the build puts here. */
declare const PRELOAD_SOURCE: string;

export interface RankNotes {
  /** This host's clock as it spoke, by which the launcher translates its other times. */
  at: number;
  blame: BlameNote | undefined;
  generation: GenerationNote | undefined;
}

export type RankEnd = Pick<LocalRank, "endedByItself" | "hint"> & { failure: Failure | undefined };

/** What the launcher exposes for each rank, under the rank's id. */
export interface RankListener {
  /** Resolves once the lines are out, so a slow reader slows the rank. */
  output(stream: StreamName, wholeLines: Buffer): Promise<void>;
  exited(succeeded: boolean, end: RankEnd, notes: RankNotes): void;
  gone(end: RankEnd, notes: RankNotes): void;
}

/** What the launcher exposes as "job". */
export interface JobListener {
  coordinatorChanged(attempt: number, change: FileChange): void;
}

/** The launcher's calls may come before the process has started. Undefined if it could not start. */
type Starting = Promise<{ rank: LocalRank; stdin: Writable | undefined } | undefined>;

export class JobService {
  readonly #ranks = new Map<string, Starting>();
  readonly #hurry = new AbortController();
  #cleanup: Cleanup | undefined;
  #machine!: Machine;
  #mirror: CoordinatorMirror | undefined;

  constructor(private readonly link: AgentLink) {}

  async prepare(
    command: Command,
    given: Omit<LaunchSettings, "env" | "cwd">,
    surroundings: Surroundings,
  ): Promise<Traces> {
    const settings = { ...given, cwd: surroundings.cwd, env: variablesIn(surroundings) };
    const coreShares = shareCores(resolveCommand(command, settings), settings);
    const cleanup = (this.#cleanup = await Cleanup.open(Math.min(settings.grace, LONGEST_GRACE_MS)));
    const preload = join(cleanup.directory, "preload.cjs");
    this.#machine = new Machine({ settings, coreShares, cleanup, preload, hurry: this.#hurry.signal });
    writeFileSync(preload, PRELOAD_SOURCE);
    return { directory: cleanup.directory, watchdog: cleanup.watchdogId };
  }

  begin(attempt: number): void {
    const job = this.link.remote<JobListener>("job");
    this.#machine.begin(attempt);
    this.#mirror?.close();
    const file = coordinatorFile(this.#machine.directory);
    this.#mirror = new CoordinatorMirror(file, (change) => job.tell("coordinatorChanged", attempt, change));
  }

  changeCoordinator(change: FileChange): void {
    this.#mirror!.apply(change);
  }

  /** Resolves once the rank is gone, and rejects if it could not start. */
  async run(id: string, number: number, isNewcomer: boolean, hasInput: boolean): Promise<void> {
    const listener = this.link.remote<RankListener>(id);
    const output: Pick<Output, "write"> = {
      write: (_, stream, wholeLines) => listener.ask("output", stream, wholeLines).catch(() => {}),
    };
    let stdin: Writable | undefined;
    const input: Input = { stdio: "pipe", feed: (pipe) => (stdin = pipe.on("error", () => {})) };
    const starting = this.#machine.start(number, isNewcomer, { input: hasInput ? input : undefined, output });
    this.#ranks.set(
      id,
      starting.then(
        (rank) => ({ rank, stdin }),
        () => undefined,
      ),
    );
    try {
      const rank = await starting;
      void rank.exited.then((succeeded) => listener.tell("exited", succeeded, endOf(rank), notesOf(rank)));
      await rank.gone;
      listener.tell("gone", endOf(rank), notesOf(rank));
    } finally {
      this.#ranks.delete(id);
    }
  }

  /** With no `bytes`, the input has ended. Rejects once the rank takes no more. */
  async feed(id: string, bytes: Buffer | undefined): Promise<void> {
    const stdin = (await this.#ranks.get(id))?.stdin;
    if (!stdin) throw new Error("the rank is gone");
    if (bytes) await new Promise((done, fail) => stdin.write(bytes, (error) => (error ? fail(error) : done(0))));
    else stdin.end();
  }

  async notes(): Promise<Map<string, RankNotes>> {
    const notes = new Map<string, RankNotes>();
    for (const [id, starting] of this.#ranks)
      await starting.then((started) => started && notes.set(id, notesOf(started.rank)));
    return notes;
  }

  async signal(id: string, name: NodeJS.Signals): Promise<void> {
    (await this.#ranks.get(id))?.rank.signal(name);
  }

  async stop(id: string): Promise<void> {
    (await this.#ranks.get(id))?.rank.stop();
  }

  /** Ends the grace period. */
  hurry(): void {
    this.#hurry.abort();
  }

  async close(): Promise<void> {
    setTimeout(() => this.hurry(), LONGEST_GRACE_MS);
    await Promise.all(
      [...this.#ranks].map(([id, starting]) => this.stop(id).then(async () => (await starting)?.rank.gone)),
    );
    await this.#cleanup?.close();
  }
}

function endOf(rank: LocalRank): RankEnd {
  return { failure: rank.failure(), endedByItself: rank.endedByItself, hint: rank.hint };
}

function notesOf(rank: LocalRank): RankNotes {
  return { blame: rank.blameNote(), generation: rank.generationNote(), at: machineTime() };
}

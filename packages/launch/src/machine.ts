/** Starting the ranks of a job that run on this machine, for the launcher or for a host's agent. */

import type { Cleanup } from "./cleanup.js";
import type { CoreShares } from "./cores.js";
import { rankEnvironment } from "./environment.js";
import { LocalRank, type RankSetup } from "./local-rank.js";
import { noteExited } from "./notes.js";
import type { LaunchSettings } from "./options.js";

export interface MachineSetup {
  settings: LaunchSettings;
  coreShares: CoreShares;
  cleanup: Cleanup;
  /** The path of the file that each Node process of the job loads first. */
  preload: string;
  hurry: AbortSignal;
}

export class Machine {
  /** Private to the current attempt. */
  directory = "";
  #attempt = 0;
  #newcomers = 0;

  constructor(private readonly setup: MachineSetup) {}

  begin(attempt: number): void {
    this.#attempt = attempt;
    this.directory = this.setup.cleanup.directoryFor(`attempt-${attempt}`);
  }

  async start(rank: number, isNewcomer: boolean, streams: Pick<RankSetup, "input" | "output">): Promise<LocalRank> {
    const { settings, coreShares, cleanup, preload, hurry } = this.setup;
    const { directory } = this;
    const notes = isNewcomer ? cleanup.directoryFor(`newcomer-${++this.#newcomers}`) : directory;
    const localRank = rank - settings.firstRank;
    const facts = { attempt: this.#attempt, directory, notes, preload, cpuCount: coreShares.cpuCount };
    const running = await LocalRank.start({
      ...{ rank, cleanup, hurry, cwd: settings.cwd, grace: settings.grace, directory: notes },
      command: coreShares.commands[localRank]!,
      env: rankEnvironment(settings, localRank, facts),
      ...streams,
    });
    void running.gone.then(() => {
      const note = settings.minWorld === undefined ? undefined : running.generationNote();
      if (note) noteExited(directory, note);
    });
    return running;
  }
}

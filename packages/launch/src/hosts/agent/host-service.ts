/** What the launcher asks about a host before it starts anything there. */

import { statSync } from "node:fs";
import { usableCores } from "@silvic/ring/internal/host";
import { LaunchError } from "../../error.js";
import { isDirectory } from "../../options.js";
import { emptiesWithin } from "../../process-group.js";
import { LONGEST_GRACE_MS, SILENCE_MS } from "../link/beat.js";
import { markFile } from "../project/marks.js";
import { Pace } from "../project/pace.js";

export interface HostFacts {
  cores: number;
  /** The path of its Node. */
  node: string;
  /** Native addons work only where this is the same, as in "Node 22 on linux x64". */
  platform: string;
}

/** What an agent has on its host for as long as any of its ranks may run. */
export interface Traces {
  directory: string;
  watchdog: number;
}

export class HostService {
  /** Waits until the job's earlier agent here has stopped its ranks, so that no rank runs beside its own replacement. */
  async outlast({ directory, watchdog }: Traces): Promise<void> {
    if (isDirectory(directory)) await emptiesWithin(watchdog, SILENCE_MS + LONGEST_GRACE_MS);
  }

  describe(): HostFacts {
    const platform = `Node ${parseInt(process.versions.node)} on ${process.platform} ${process.arch}`;
    return { cores: usableCores(), node: process.execPath, platform };
  }

  /** For a project that is not copied: checks the working directory, and resolves to the mark of the program, if it is there. */
  async inspect(cwd: string, program: string | undefined): Promise<string | undefined> {
    if (!isDirectory(cwd))
      throw new LaunchError("config", `it has no folder ${cwd}; leave out --no-copy to send the project`);
    const stats = program === undefined ? undefined : statSync(program, { throwIfNoEntry: false });
    return stats && (await markFile(program!, stats, new Pace())).mark;
  }
}

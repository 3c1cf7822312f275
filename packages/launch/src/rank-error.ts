/** The error that names the rank at fault for a job, with that rank's last lines. */

import type { Failure } from "./blame.js";
import { LaunchError, nameRank } from "./error.js";
import type { Tail } from "./lines.js";
import type { StreamName } from "./output.js";

export interface Suspect {
  rank: number;
  host?: string | undefined;
  /** Whether it exited before it was told to stop. */
  endedByItself: boolean;
  tails: Record<StreamName, Tail>;
  hint: string | undefined;
}

/** More of stderr, so that an error's message is not lost above its stack trace. */
const LAST_LINES = { stdout: 5, stderr: 30 } as const;

/** `failure` is the suspect's own, or that of a rank that it failed. */
export function rankError(suspect: Suspect, failure: Failure): LaunchError {
  const { rank, host, endedByItself, tails, hint } = suspect;
  const { exitCode, signal } = failure;
  let how = failure.how ?? (signal === undefined ? `exited with code ${exitCode}` : `was killed by ${signal}`);
  if (failure.rank !== rank)
    how = `is at fault, and ${endedByItself ? "exited with code 0" : "was stopped"} (${failure.note?.message})`;
  const output = [...tails.stdout.last(LAST_LINES.stdout), ...tails.stderr.last(LAST_LINES.stderr)].join("\n");
  return new LaunchError("failed", `${nameRank(suspect)} ${how}`, { rank, host, exitCode, signal, output, hint });
}

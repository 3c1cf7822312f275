/** This process as one worker, through every generation of its group. */

import { elastic, type Group, SilvicError } from "@silvic/ring";
import { messageOf } from "../errors";
import type { News } from "../report/news";
import { SharedError, Team } from "../team";
import { type Job, type Progress, type Trained, work } from "../worker";

export type Outcome = (Trained | { error: unknown }) & {
  /** Whether this is the rank that should tell the user of it. */
  reports: boolean;
};

export async function runRank(job: Job, send: (news: News) => void, signal?: AbortSignal): Promise<Outcome> {
  // Every worker holds all the rounds, so they outlast a loss without being copied at each commit.
  const progress: Progress = { rounds: [], members: new Set() };
  let leads = true;
  async function body(group: Group, _: undefined, commit: () => Promise<void>): Promise<Trained> {
    leads = group.rank === 0;
    try {
      return await work(job, new Team(group, commit), progress, send);
    } catch (error) {
      if (!(error instanceof SharedError || error instanceof SilvicError)) group.abort(messageOf(error));
      throw error;
    }
  }
  try {
    return { ...(await elastic(undefined, body, { minWorld: job.minWorkers, signal })), reports: leads };
  } catch (error) {
    send({ kind: "stopped" });
    const passedOn = error instanceof SilvicError && error.code === "aborted";
    return { error, reports: error instanceof SharedError ? leads : !passedOn };
  }
}

/** `train`, past its lazy import. It never boosts on the caller's thread, unless a launcher started the caller as a worker. */

import type { TrainOptions } from "../options";
import type { News } from "../report/news";
import type { TableSource } from "../tables/rows";
import type { Trained } from "../worker";
import { jobOf } from "./job";
import { runRank } from "./rank";
import { runWorkers } from "./workers";

export async function trainFromCode(data: TableSource, options: TrainOptions): Promise<Trained> {
  const { job, workers } = jobOf(data, options);
  const { onRound, onWarning, signal } = options;
  const show = (news: News): void => {
    if (news.kind === "round") onRound?.({ round: news.round, loss: news.loss });
    if (news.kind === "notice") onWarning?.(news.message);
  };
  if (workers !== undefined) return runWorkers(job, workers, show, signal);
  const outcome = await runRank(job, show, signal);
  if ("error" in outcome) throw outcome.error;
  return outcome;
}

/** `train`: a job with its progress on show. One worker, or one that a launcher has started, runs in this process. */

import type { TrainOptions } from "../options";
import { Display } from "../report/display";
import type { News } from "../report/news";
import { jobOf } from "../run/job";
import { runRank } from "../run/rank";
import { runWorkers } from "../run/workers";

export async function trainCommand(data: string, options: TrainOptions, json: boolean): Promise<void> {
  const { job, workers = 1 } = jobOf(data, options);
  const display = await Display.open(json);
  const show = (news: News): void => display.show(news);
  try {
    const outcome =
      workers > 1 ? { ...(await runWorkers(job, workers, show)), reports: true } : await runRank(job, show);
    // Were the other ranks to fail too, a launcher might end this one before it has said why.
    if (!outcome.reports) return;
    if ("error" in outcome) throw outcome.error;
    show({ kind: "done", summary: outcome.summary });
  } finally {
    display.end();
  }
}

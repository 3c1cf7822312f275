/** One worker's whole run, from files to model. Every worker does the same; only rank 0 writes files and sends news. */

import { type Data, load, type LoadRequest } from "./binning/load";
import { REPEATED_HEADER } from "./columns/decide";
import { InputError } from "./errors";
import { Booster } from "./growing/booster";
import type { Parameters } from "./growing/parameters";
import { type Checkpoint, fingerprint, loadCheckpoint, saveCheckpoint } from "./model/checkpoint";
import { checkOutputs, writeWhole } from "./model/files";
import { importance } from "./model/model";
import { writeModel } from "./model/model-text";
import type { News, Summary, WorkerTime } from "./report/news";
import { renderPage } from "./report/page";
import { nameOf } from "./tables/rows";
import type { Team } from "./team";

export interface Job extends LoadRequest {
  readonly parameters: Parameters;
  readonly out?: string | undefined;
  readonly checkpoint?: string | undefined;
  readonly report?: string | undefined;
}

/** A checkpoint is saved at most once a second, and takes at most about a twentieth of the time. */
const SAVING = { pauseMs: 1000, pausePerSave: 20 };

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Resolves to the model's text, on every rank. */
export async function work(job: Job, team: Team, send: (news: News) => void): Promise<string> {
  const { parameters, checkpoint: path } = job;
  const leads = team.rank === 0;
  const tell = leads ? send : () => {};
  const began = performance.now();

  const saved = await team.together(() => {
    if (!leads) return undefined;
    checkOutputs(
      [job.out, path, job.report],
      [job.data, job.valid].filter((each) => typeof each === "string"),
    );
    return path === undefined ? undefined : loadCheckpoint(path, parameters);
  });
  tell({ kind: "reading", path: nameOf(job.data), workers: team.world });
  const format = await team.from(0, saved?.format ?? 2);
  const data = await load({ ...job, rules: format }, parameters.bins, parameters.seed, team);
  for (const message of data.notices) tell({ kind: "notice", message });
  const booster = new Booster(data, parameters, team);
  const identity = path === undefined ? "" : await resume(path, saved, data, booster, team);
  tell({ kind: "boosting", label: data.label, rows: data.rows, from: booster.rounds.length, to: parameters.rounds });

  let [savedRounds, nextSave] = [booster.rounds.length, 0];
  const save = (): void => {
    if (!leads || path === undefined || booster.rounds.length === savedRounds) return;
    const start = performance.now();
    saveCheckpoint(path, { format, parameters, data: identity, rounds: booster.rounds });
    savedRounds = booster.rounds.length;
    nextSave = performance.now() + Math.max(SAVING.pauseMs, SAVING.pausePerSave * (performance.now() - start));
    tell({ kind: "saved", path, rounds: savedRounds });
  };
  const saveAndStop = (signal: NodeJS.Signals): void => {
    try {
      save();
    } finally {
      tell({ kind: "stopped" });
      process.off(signal, saveAndStop).kill(process.pid, signal);
    }
  };

  const [loaded, before] = [performance.now(), team.traffic()];
  for (const signal of STOP_SIGNALS) process.on(signal, saveAndStop);
  try {
    while (!booster.done) {
      const { trainLoss, validLoss } = await booster.growRound();
      if (performance.now() >= nextSave) save();
      tell({ kind: "round", round: booster.rounds.length, loss: validLoss ?? trainLoss });
    }
    save();
  } catch (error) {
    // Another worker may have been lost, or have heard Ctrl-C first.
    save();
    tell({ kind: "stopped" });
    throw error;
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, saveAndStop);
  }
  const [boosted, after] = [performance.now(), team.traffic()];

  const metrics = await booster.validate();
  const waiting = after.waiting - before.waiting;
  const workers = await team.collect<WorkerTime>({
    computing: (boosted - loaded - (after.inCalls - before.inCalls)) / 1000,
    communicating: (after.inCalls - before.inCalls - waiting) / 1000,
    waiting: waiting / 1000,
    bytesSent: after.bytesSent - before.bytesSent,
    peakMemory: process.resourceUsage().maxRSS * 1024,
  });
  const { features, label, dialect } = data;
  const model = { features, label, dialect, trees: booster.kept.flatMap(({ trees }) => trees) };
  const text = writeModel(model);
  if (!leads) return text;

  if (job.out !== undefined) writeWhole(job.out, text);
  const summary: Summary = {
    model: job.out,
    report: job.report,
    label: data.label,
    rows: data.rows,
    columns: data.notes,
    notices: data.notices,
    rounds: { grown: booster.rounds.length, kept: booster.kept.length },
    metrics,
    importance: importance(model),
    seconds: { loading: (loaded - began) / 1000, boosting: (boosted - loaded) / 1000 },
    ...team.describe(),
    workers,
  };
  if (job.report !== undefined) writeWhole(job.report, renderPage(summary, booster.rounds));
  tell({ kind: "done", summary });
  return text;
}

/** Replays the rounds of the checkpoint that rank 0 has read, if any. Returns the data's fingerprint. */
async function resume(
  path: string,
  own: Checkpoint | undefined,
  data: Data,
  booster: Booster,
  team: Team,
): Promise<string> {
  const identity = await fingerprint(data, team);
  await team.together(() => {
    if (!own || own.data === identity) return;
    const misread = own.format === 1 && data.notices.some((notice) => notice.includes(REPEATED_HEADER));
    const why = misread ? "by a release that took a repeated header for a row" : "with columns read another way";
    throw new InputError(`${path} was made from other data, or ${why}; use another checkpoint`);
  });
  for (const round of await team.from(0, own?.rounds ?? [])) booster.replay(round);
  return identity;
}

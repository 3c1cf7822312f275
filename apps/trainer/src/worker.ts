/** One worker's whole run, from files to model. Every worker does the same; only rank 0 writes files and sends news. */

import { hostname } from "node:os";
import { type Data, load, type LoadRequest } from "./binning/load";
import { REPEATED_HEADER } from "./columns/decide";
import { InputError } from "./errors";
import { Booster } from "./growing/booster";
import type { LearningParameters } from "./growing/parameters";
import { type Checkpoint, fingerprint, loadCheckpoint, saveCheckpoint } from "./model/checkpoint";
import { checkOutputs, writeWhole } from "./model/files";
import { importance, type Round } from "./model/model";
import { writeModel } from "./model/model-text";
import type { News, Summary, WorkerTime } from "./report/news";
import { renderPage } from "./report/page";
import { type Edition, LATEST_EDITION } from "./tables/edition";
import { nameOf } from "./tables/rows";
import type { Team } from "./team";

export interface Job extends LoadRequest {
  readonly parameters: LearningParameters;
  readonly out?: string | undefined;
  readonly checkpoint?: string | undefined;
  readonly report?: string | undefined;
  readonly minWorkers?: number | undefined;
  /** Whether the user's launcher started the workers, which may then be on other machines than the user. */
  readonly launched: boolean;
}

/** What a worker keeps when its group is lost. */
export interface Progress {
  rounds: readonly Round[];
  /** The edition and the data's fingerprint that the rounds go with. */
  origin?: { edition: Edition; identity: string };
  /** Every worker that has been in its group. */
  readonly members: Set<number>;
}

export interface Trained {
  /** The model. */
  readonly text: string;
  readonly summary: Summary;
}

/** A checkpoint is saved at most once a second, and takes at most about a twentieth of the time. */
const SAVING = { pauseMs: 1000, pausePerSave: 20 };

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export async function work(job: Job, team: Team, progress: Progress, send: (news: News) => void): Promise<Trained> {
  const { parameters, checkpoint: path } = job;
  const leads = team.rank === 0;
  const tell = leads ? send : () => {};
  const began = performance.now();
  const { group } = team;
  for (const id of [...group.members, ...group.lost]) progress.members.add(id);
  if (group.generation > 0) tell({ kind: "regrouped", lost: group.lost, workers: team.world });

  const saved = await team.together(() => {
    if (!leads) return undefined;
    checkOutputs(
      [job.out, path, job.report],
      [job.data, job.valid].filter((each) => typeof each === "string"),
    );
    return path === undefined ? undefined : loadCheckpoint(path, parameters);
  });
  tell({ kind: "reading", path: nameOf(job.data), workers: team.world });
  const origin = (await team.collect(progress.origin)).find(Boolean);
  const edition = origin?.edition ?? (await team.from(0, saved?.edition ?? LATEST_EDITION));
  const data = await load({ ...job, edition }, parameters.bins, parameters.seed, team);
  for (const message of data.notices) tell({ kind: "notice", message });
  const booster = new Booster(data, parameters, team);
  const identity = path === undefined && job.minWorkers === undefined ? "" : await fingerprint(data, team);
  await team.together(() => {
    if (origin && origin.identity !== identity) throw new InputError(`${nameOf(job.data)} has changed during the run`);
    if (saved) checkOrigin(path!, saved, identity, data);
  });
  progress.origin = { edition, identity };
  const own = saved && saved.rounds.length > progress.rounds.length ? saved.rounds : progress.rounds;
  for (const round of await team.longest(own)) booster.replay(round);
  progress.rounds = booster.rounds;
  tell({ kind: "boosting", label: data.label, rows: data.rows, from: booster.rounds.length, to: parameters.rounds });

  let [savedRounds, nextSave] = [booster.rounds.length, 0];
  const save = (): void => {
    if (!leads || path === undefined || booster.rounds.length === savedRounds) return;
    const start = performance.now();
    saveCheckpoint(path, { edition, parameters, data: identity, rounds: booster.rounds });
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
      await team.commit();
    }
    save();
  } catch (error) {
    // Another worker may have been lost, or have heard Ctrl-C first.
    save();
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
  const lost = [...progress.members].filter((id) => !group.members.includes(id));
  const wrote = job.launched && (job.out ?? job.report) !== undefined;
  const writtenOn = wrote && (await team.from(0, { host: hostname(), folder: process.cwd() }));
  const summary: Summary = {
    model: job.out,
    report: job.report,
    ...(writtenOn && { writtenOn }),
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
    ...(lost.length > 0 && { lost }),
  };
  await team.together(() => {
    if (leads && job.out !== undefined) writeWhole(job.out, text);
    if (leads && job.report !== undefined) writeWhole(job.report, renderPage(summary, booster.rounds));
  });
  return { text, summary };
}

function checkOrigin(path: string, saved: Checkpoint, identity: string, data: Data): void {
  if (saved.data === identity) return;
  const misread = saved.edition === 1 && data.notices.some((notice) => notice.includes(REPEATED_HEADER));
  const why = misread ? "by a release that took a repeated header for a row" : "with columns read another way";
  throw new InputError(`${path} was made from other data, or ${why}; give --checkpoint another path to start again`);
}

/** Where a job runs: as one rank under somebody's launcher, in this process alone, or in workers started from here. */

import { launch, LaunchError } from "@silvic/launch";
import { type Group, join, launcher, SilvicError } from "@silvic/ring";
import { InputError, messageOf } from "../errors";
import { Display } from "../report/display";
import type { News } from "../report/news";
import { SharedError, Team } from "../team";
import { type Job, work } from "../worker";

/** Marks a line of a worker's stdout as news. */
const NEWS = "silvic-news ";

export async function train(job: Job, workers: number, json: boolean): Promise<void> {
  const display = await Display.open(json);
  try {
    if (workers === 1 || launcher() !== undefined) await runRank(job, (news) => display.show(news));
    else await runWorkers(job, workers, display);
  } finally {
    display.end();
  }
}

/** The hidden command that each started worker runs. Its failure is news too, for the parent to report once. */
export async function runWorker(job: Job): Promise<void> {
  const send = (news: News): void => void process.stdout.write(`${NEWS}${JSON.stringify(news)}\n`);
  try {
    await runRank(job, send);
  } catch (error) {
    if (!(error instanceof SilvicError && error.code === "peer-lost"))
      send({ kind: "failed", message: messageOf(error) });
    else console.error(error.message);
    process.exitCode = 1;
  }
}

/** Rejects only on the rank that reports the failure. Were the others to fail too, a launcher might end that one first. */
async function runRank(job: Job, send: (news: News) => void): Promise<void> {
  const group: Group = await join();
  try {
    await work(job, new Team(group), send);
  } catch (error) {
    if (error instanceof SharedError) {
      if (group.rank === 0) throw error;
    } else if (error instanceof SilvicError) {
      if (error.code !== "aborted") throw error;
    } else {
      group.abort(messageOf(error));
      throw error;
    }
  } finally {
    await group.close();
  }
}

async function runWorkers(job: Job, world: number, display: Display): Promise<void> {
  const command = [process.execPath, ...process.execArgv, process.argv[1]!, "worker", JSON.stringify(job)];
  let failure: string | undefined;
  const chatter = new Set<string>();
  const onLine = ({ line }: { line: string }): void => {
    if (!line.startsWith(NEWS)) return void chatter.add(line.replace(/^\(node:\d+\) /, ""));
    const news = JSON.parse(line.slice(NEWS.length)) as News;
    if (news.kind === "failed") failure ??= news.message;
    display.show(news);
  };
  try {
    await launch(command, { world, onLine });
    for (const line of chatter) if (!line.includes("--trace-warnings")) console.error(line);
  } catch (error) {
    if (failure !== undefined) throw new InputError(failure);
    if (!(error instanceof LaunchError) || error.code !== "failed") throw error;
    const how = error.signal ? `was killed by ${error.signal}` : `exited with code ${error.exitCode}`;
    const hint = error.signal === "SIGKILL" ? ", perhaps for lack of memory" : "";
    const words = error.output.split("\n").find((line) => /Error\b|FATAL/.test(line) && !line.startsWith(NEWS));
    throw new InputError(`worker ${error.rank} ${how}${hint}${words ? `: ${words}` : ""}; no model was written`);
  }
}

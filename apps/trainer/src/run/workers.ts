/** A job in workers that are started from here. */

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { serialize } from "node:v8";
import { launch, LaunchError } from "@silvic/launch";
import { InputError } from "../errors";
import { NEWS, type News } from "../report/news";
import type { Job, Trained } from "../worker";

const PROGRAM = fileURLToPath(new URL("./rank-main.js", import.meta.url));

/** Node's flags about memory and profiles. The others are about this process's own program. */
const PASSED_ON = /^--(max[-_]|cpu-prof|heap-prof|no-warnings)\S*=|^--(cpu-prof|heap-prof|no-warnings)$/;

export async function runWorkers(
  job: Job,
  world: number,
  show: (news: News) => void,
  signal?: AbortSignal,
): Promise<Trained> {
  const folder = mkdtempSync(join(tmpdir(), "silvic-train-"));
  // The result has a folder of its own, as a busy process may remove the job only after the workers have finished.
  const resultFolder = `${folder}-result`;
  const [jobFile, resultFile] = [join(folder, "job"), join(resultFolder, "result")];
  const command = [process.execPath, ...process.execArgv.filter((flag) => PASSED_ON.test(flag)), PROGRAM];
  let failure: string | undefined;
  const chatter = new Set<string>();
  const onLine = ({ line }: { line: string }): void => {
    if (!line.startsWith(NEWS)) return void chatter.add(line.replace(/^\(node:\d+\) /, ""));
    const news = JSON.parse(line.slice(NEWS.length)) as News;
    // All have read the job by now, and Ctrl-C would end this process with the user's rows still on disk.
    if (news.kind === "reading") rmSync(folder, { recursive: true, force: true });
    if (news.kind === "failed") failure ??= news.message;
    show(news);
  };
  const onLoss = (loss: LaunchError): void => {
    show({ kind: "notice", message: failure ?? describe(loss) });
    failure = undefined;
    chatter.clear();
  };
  try {
    writeFileSync(jobFile, serialized(job));
    await launch([...command, jobFile, resultFile], { world, minWorld: job.minWorkers, onLine, onLoss, signal });
    for (const line of chatter) if (!line.includes("--trace-warnings")) console.error(line);
    return JSON.parse(readFileSync(resultFile, "utf8")) as Trained;
  } catch (error) {
    signal?.throwIfAborted();
    if (failure !== undefined) throw new InputError(failure);
    if (!(error instanceof LaunchError) || error.code !== "failed") throw error;
    throw new InputError(`${describe(error)}; no model was written`);
  } finally {
    for (const each of [folder, resultFolder]) rmSync(each, { recursive: true, force: true });
  }
}

function serialized(job: Job): Buffer {
  try {
    return serialize(job);
  } catch (error) {
    throw new InputError(`the rows cannot be copied to the workers: ${(error as Error).message}`);
  }
}

function describe({ rank, signal, exitCode, output }: LaunchError): string {
  const how = signal ? `was killed by ${signal}` : `exited with code ${exitCode}`;
  const hint = signal === "SIGKILL" ? ", perhaps for lack of memory" : "";
  const words = output.split("\n").find((line) => /Error\b|FATAL/.test(line) && !line.startsWith(NEWS));
  return `worker ${rank} ${how}${hint}${words ? `: ${words}` : ""}`;
}

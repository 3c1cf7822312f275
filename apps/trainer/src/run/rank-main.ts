/** The program of a worker that `workers.ts` has started: `rank-main JOB RESULT`. Its failure is news too, to be reported once. */

import { mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { deserialize } from "node:v8";
import { SilvicError } from "@silvic/ring";
import { messageOf } from "../errors";
import { writeWhole } from "../model/files";
import { NEWS, type News } from "../report/news";
import type { Job } from "../worker";
import { runRank } from "./rank";

const [jobFile = "", resultFile = ""] = process.argv.slice(2);
const send = (news: News): void => void process.stdout.write(`${NEWS}${JSON.stringify(news)}\n`);

const outcome = await runRank(deserialize(readFileSync(jobFile)) as Job, send);
// Any worker may be the last to live, so each leaves the result.
if ("text" in outcome) {
  mkdirSync(dirname(resultFile), { recursive: true, mode: 0o700 });
  writeWhole(resultFile, JSON.stringify(outcome));
} else if (outcome.reports) {
  const { error } = outcome;
  if (error instanceof SilvicError && error.code === "peer-lost") console.error(error.message);
  else send({ kind: "failed", message: messageOf(error) });
  process.exitCode = 1;
}

/** `silvic trace`: merges the files that ranks wrote under SILVIC_TRACE, and says whom they waited for. */

import { join, resolve } from "node:path";
import type { Command } from "commander";
import { joinsOf } from "../trace/joins.js";
import { writeMerged } from "../trace/merge.js";
import { readTraces } from "../trace/rank-trace.js";
import { summary } from "../trace/summary.js";

const EXAMPLES = `
Example:
  SILVIC_TRACE=traces silvic run -n 4 train.js
  silvic trace traces`;

export function addTrace(silvic: Command): void {
  silvic
    .command("trace")
    .description("merge the ranks' traces into one file for Perfetto, and show which rank the others waited for")
    .argument("<folder>", "the folder that SILVIC_TRACE named")
    .option("--out <file>", "the file to write (default: trace.json in the folder)")
    .addHelpText("after", EXAMPLES)
    .action(trace);
}

async function trace(folder: string, { out = join(folder, "trace.json") }, command: Command): Promise<void> {
  const refuse = (text: string): never => command.error(`error: ${text}`);
  const traces = await readTraces(folder).catch((error: Error) => refuse(`cannot read the traces: ${error.message}`));
  if (traces.length === 0) refuse(`${folder} holds no traces; run the job with SILVIC_TRACE=${folder}`);
  if (traces.some(({ path }) => resolve(path) === resolve(out))) refuse(`${out} is one of the traces`);
  const joins = joinsOf(traces);
  await writeMerged(joins, out).catch((error: Error) => refuse(`cannot write ${out}: ${error.message}`));

  const sections = joins.map((one, index) => {
    const heading = joins.length > 1 ? `Join ${index + 1} of ${joins.length}, a world` : "A world";
    return `${heading} of ${one.world}\n\n${summary(one)}`;
  });
  const empty = traces
    .filter(({ world }) => world === undefined)
    .map(({ path, rank }) => `${path} holds no trace: rank ${rank} may have been killed before it wrote one.`);
  console.log("%s", [...sections, ...empty, `Wrote ${out}; open it in Perfetto.`].join("\n\n"));
}

/** `npm run bench -- [SUITE...]`: runs the suites, and writes JSON, a table and a plot. */

import { mkdirSync, writeFileSync } from "node:fs";
import { cpus, release, type } from "node:os";
import { join } from "node:path";
import { Argument, InvalidArgumentError, program } from "commander";
import { allocAndOrdinary } from "./alloc.js";
import { calls } from "./calls/race.js";
import { type Check, type Figure, growth, lists, manners, meeting } from "./checks.js";
import { Missing, REAL_LOOP } from "./contenders.js";
import { markdownTable, rounded } from "./figures.js";
import { hosts } from "./hosts/checks.js";
import { memory, network } from "./memory.js";
import { delayed, encryption, overlap, shaped, twoHosts } from "./networks/checks.js";
import { model } from "./networks/model.js";
import { plotOf } from "./plot.js";
import { threadLinks } from "./pool/links.js";
import { pools } from "./pool/race.js";
import { programs } from "./programs/race.js";
import { type Race, race, RACES, raceTable } from "./races.js";
import { recovery } from "./recovery.js";
import type { Comparison, Report } from "./tables.js";
import { tasks } from "./tasks/race.js";
import { trainerGrowth } from "./trainer/growth.js";
import { FASHION, FLIGHTS } from "./trainer/programs.js";
import { raceTrainer, type TrainerRace, trainerTable } from "./trainer/race.js";
import { scoring } from "./trainer/scoring.js";

const GROUP_CHECKS = {
  ...{ lists, growth, manners, meeting, pools, tasks, threads: threadLinks, recovery, memory, overlap, network },
  ...{ shaped, "two-hosts": twoHosts, delayed, encryption, model, hosts },
};
const CHECKS: Record<string, Check> = { ...GROUP_CHECKS, "trainer-growth": trainerGrowth, scoring };
const COMPARISONS: Record<string, Comparison> = { programs, calls, alloc: allocAndOrdinary };
const USUAL = Object.keys({ ...RACES, ...COMPARISONS, ...GROUP_CHECKS });

interface Flags {
  runs: number;
  out: string;
  against?: string;
  only?: RegExp;
}

async function bench(suites: string[], { runs, out, against, only }: Flags): Promise<void> {
  const machine = `${cpus().length} × ${cpus()[0]?.model}, ${type()} ${release()}, Node ${process.version}`;
  const results = {
    machine,
    runs,
    races: [] as Race[],
    comparisons: {} as Record<string, Report>,
    figures: [] as Figure[],
    trainer: [] as TrainerRace[],
    skipped: [] as string[],
  };
  const tables = (): string[] => {
    const rows = results.figures.map(({ name, value, unit }) => [name, `${rounded(value)} ${unit}`.trim()]);
    return [
      `${machine}; ${runs} runs of each side.`,
      ...results.races.map(raceTable),
      ...Object.values(results.comparisons).flatMap((report) => report.tables),
      ...(results.trainer.length > 0 ? [trainerTable(results.trainer)] : []),
      ...(rows.length > 0 ? [markdownTable(["figure", "value"], rows)] : []),
      ...results.skipped,
    ];
  };
  mkdirSync(out, { recursive: true });

  for (const suite of suites.length > 0 ? suites : against ? Object.keys(RACES) : USUAL) {
    try {
      for (const job of RACES[suite] ?? []) results.races.push(await race(job, runs, out, against));
      const compare = COMPARISONS[suite];
      if (compare && !against) results.comparisons[suite] = await compare(runs, out, only);
      results.figures.push(...((await CHECKS[suite]?.(runs, out)) ?? []));
      for (const task of suite === "trainer" ? [FLIGHTS, FASHION] : [])
        results.trainer.push(...(await raceTrainer(task, runs)));
    } catch (error) {
      if (!(error instanceof Missing)) throw error;
      results.skipped.push(`Skipped ${suite}: ${error.message}`);
      console.error(results.skipped.at(-1));
    }
    // After every suite, so that an interrupted run keeps what it has.
    writeFileSync(join(out, "results.json"), `${JSON.stringify(results, null, 2)}\n`);
    writeFileSync(join(out, "results.md"), `${tables().join("\n\n")}\n`);
    const warm = results.races.filter(({ task }) => task !== REAL_LOOP);
    if (warm.length > 0) writeFileSync(join(out, "results.svg"), plotOf(warm));
  }
  console.log(`\n${tables().join("\n\n")}\n\nWritten to ${out}.`);
}

function wholeNumber(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number from 1.");
}

await program
  .name("npm run bench --")
  .description("Measures silvic beside its peers. With no suite named, all run but the trainer's.")
  .addArgument(new Argument("[suites...]").choices([...USUAL, "trainer", "trainer-growth", "scoring"]))
  .option("--runs <count>", "how often each side runs, in alternation", wholeNumber, 11)
  .option("--out <folder>", "where the results go", "bench-results")
  .option("--against <folder>", "a built checkout of silvic that takes the place of Open MPI and Gloo")
  .option(
    "--only <pattern>",
    "a regular expression for the rows of `programs` or `calls` to run",
    (text) => new RegExp(text),
  )
  .action(bench)
  .parseAsync();

/** The examples' whole programs against their twins in C and MPI, in fresh processes and with no warm-up. */

import { isDeepStrictEqual } from "node:util";
import { buildMpiProgram, resultsIn, runMpi, runRanks, type Transport } from "../contenders.js";
import { geometricMean, markdownTable, rounded } from "../figures.js";
import { bestAndMedian, type Comparison, ratioOf, selected, spell, type Summary } from "../tables.js";
import { writeTimedProgram } from "./timed.js";

interface Program {
  name: string;
  example: string;
  flags: string;
  /** How the halos move. A program with no halos counts in the mean of each way. */
  halo?: (typeof HALOS)[number];
}

const HALOS = ["sendrecv", "plain"] as const;
const MEAN_NAMES = { sendrecv: "with sendrecv", plain: "with plain send and recv" };

/** On two ranks a block of the sort holds about a quarter of the keys, and a key has four bytes. */
const PROGRAMS: Program[] = [
  ...HALOS.flatMap((halo) => [
    { name: `heat-256-${halo}`, example: "heat", flags: "--size 256 --steps 5000", halo },
    { name: `heat-1024-${halo}`, example: "heat", flags: "--size 1024 --steps 500", halo },
  ]),
  { name: "cg", example: "conjugate-gradients", flags: "--size 300" },
  { name: "sort-8KiB", example: "sample-sort", flags: "--keys 8192 --rounds 500" },
  { name: "sort-2MiB", example: "sample-sort", flags: "--keys 2097152 --rounds 8" },
];

interface Timing {
  loopMilliseconds: number;
  /** The mean of each call in a step. */
  callMicroseconds: number[];
}

type Run = Record<"ours" | "theirs", Timing>;

interface Row extends Program {
  transport: Transport;
  runs: Run[];
  /** The runs on one rank, which rows share where they differ only in how data moves. */
  alone: Run[];
}

/** The numbers in the line that the program itself prints. JavaScript and C spell the same double differently. */
function answerIn(output: string): number[] | undefined {
  const line = /^(?!result ).+$/m.exec(output)?.[0];
  return line?.match(/-?\d[\d.e+-]*/g)?.map(Number);
}

function timingIn(output: string): Timing {
  const [loopMilliseconds, ...callMicroseconds] = resultsIn(output);
  return { loopMilliseconds: loopMilliseconds!, callMicroseconds };
}

async function runBothSides(row: Row, world: number, folder: string): Promise<Run> {
  const flags = [...row.flags.split(" "), ...(row.halo === "plain" ? ["--plain"] : [])];
  const twin = buildMpiProgram(row.example, folder);
  const ours = await runRanks([process.execPath, writeTimedProgram(row.example), ...flags], world, row.transport);
  const theirs = await runMpi([twin, ...flags], world, row.transport);
  if (!answerIn(ours) || !isDeepStrictEqual(answerIn(ours), answerIn(theirs)))
    throw new Error(`${row.name} disagrees with its twin in C; they printed:\n${ours}\nand:\n${theirs}`);
  return { ours: timingIn(ours), theirs: timingIn(theirs) };
}

function microsecondsOf({ runs }: Row, side: keyof Run): Summary {
  return bestAndMedian(runs.map((run) => run[side].callMicroseconds.reduce((sum, time) => sum + time)));
}

function speedUpOf({ runs, alone }: Row, side: keyof Run): Summary {
  const loopTime = (all: Run[]): Summary => bestAndMedian(all.map((run) => run[side].loopMilliseconds));
  return ratioOf(loopTime(alone), loopTime(runs));
}

function tableOf(rows: Row[]): string {
  const ratio = (row: Row): Summary => ratioOf(microsecondsOf(row, "theirs"), microsecondsOf(row, "ours"));
  const lines = rows.map((row) => [
    row.name,
    ...[microsecondsOf(row, "ours"), microsecondsOf(row, "theirs")].map((times) => spell(times)),
    ...[ratio(row), speedUpOf(row, "ours"), speedUpOf(row, "theirs")].map((each) => spell(each, 2)),
  ]);
  const means = (rows.length === PROGRAMS.length ? HALOS : []).map((halo) => {
    const ratios = rows.filter((row) => (row.halo ?? halo) === halo).map(ratio);
    const meanOf = (kind: keyof Summary): number => geometricMean(ratios.map((each) => each[kind]));
    const mean = spell({ best: meanOf("best"), median: meanOf("median") }, 2);
    return [`geometric mean, ${MEAN_NAMES[halo]}`, "", "", mean, "", ""];
  });
  const title = `programs, 2 ranks, ${rows[0]!.transport}`;
  const head = [title, "silvic, µs a step", "Open MPI, µs a step", "ratio", "our speed-up", "Open MPI's speed-up"];
  return markdownTable(head, [...lines, ...means]);
}

export const programs: Comparison = async (runs, folder, only) => {
  const transports = ["shm", "tcp"] as const;
  const aloneRuns = new Map(PROGRAMS.map(({ flags }) => [flags, [] as Run[]]));
  const all = transports.flatMap((transport) =>
    PROGRAMS.map((program): Row => ({ ...program, transport, runs: [], alone: aloneRuns.get(program.flags)! })),
  );
  const rows = selected(all, ({ name, transport }) => `${name}/${transport}`, only);
  for (let run = 1; run <= runs; run++) {
    for (const row of rows) {
      if (row.alone.length < run) row.alone.push(await runBothSides(row, 1, folder));
      const both = await runBothSides(row, 2, folder);
      row.runs.push(both);
      const [ours, theirs] = [both.ours, both.theirs].map((side) => side.callMicroseconds.map(rounded).join(" + "));
      console.error(`${row.name}/${row.transport}: run ${run} of ${runs}: ${ours} µs; Open MPI ${theirs} µs`);
    }
  }
  const byTransport = transports.map((transport) => rows.filter((row) => row.transport === transport));
  return { tables: byTransport.filter((some) => some.length > 0).map(tableOf), rows };
};

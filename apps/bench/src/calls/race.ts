/** Every call of a group, warm, on two ranks over shared memory, beside its counterpart in Open MPI. */

import { repeat } from "../checks.js";
import { beside, buildMpiProgram, resultsIn, runMpi, runRanks } from "../contenders.js";
import { markdownTable, MiB, nameBytes } from "../figures.js";
import { bestAndMedian, type Comparison, ratioOf, selected, spell, type Summary } from "../tables.js";
import { CALLS } from "./catalogue.js";

const SMALL = 8;
const SIZES = [SMALL, MiB];

/** `ours` and `theirs` are the words that ask each side's program for the measurement. */
const ROWS = SIZES.flatMap((bytes) =>
  CALLS.filter(({ smallOnly }) => bytes === SMALL || !smallOnly).map(({ name, twin }) => ({
    ...{ name, twin, bytes },
    ours: `${name}:${bytes}`,
    theirs: twin && `${twin}:${bytes}`,
  })),
);

/** The small allreduce is the yardstick of the other small calls, so it always runs. */
const YARDSTICK = ROWS.find(({ name, bytes }) => name === "allreduce" && bytes === SMALL)!;

export const calls: Comparison = async (runs, folder, only) => {
  const rows = [...new Set([YARDSTICK, ...selected(ROWS, ({ ours }) => ours, only)])];
  const ourWords = rows.map(({ ours }) => ours);
  const theirWords = [...new Set(rows.flatMap(({ theirs }) => theirs ?? []))];
  const twins = buildMpiProgram("openmpi-calls", folder);
  const times = await repeat(runs, "calls", async () => [
    ...resultsIn(await runRanks([process.execPath, beside("ranks/calls.js"), ...ourWords], 2, "shm")),
    ...resultsIn(await runMpi([twins, ...theirWords], 2, "shm")),
  ]);
  const runsOf = (word: string): number[] => times[[...ourWords, ...theirWords].indexOf(word)]!;
  const timeOf = (word: string): Summary => bestAndMedian(runsOf(word));

  function tableOf(size: number): string {
    const title = `calls, 2 ranks, shared memory, ${nameBytes(size)} a block`;
    const head = [title, "counterpart", "silvic, µs", "Open MPI, µs", "ratio"];
    const lines = rows
      .filter(({ bytes }) => bytes === size)
      .map(({ name, twin = "", ours, theirs }) => [
        ...[name, twin, spell(timeOf(ours))],
        ...(theirs ? [spell(timeOf(theirs)), spell(ratioOf(timeOf(theirs), timeOf(ours)))] : ["", ""]),
        ...(size === SMALL ? [spell(ratioOf(timeOf(ours), timeOf(YARDSTICK.ours)), 1)] : []),
      ]);
    return markdownTable(size === SMALL ? [...head, "÷ our allreduce"] : head, lines);
  }

  return {
    tables: SIZES.filter((size) => rows.some(({ bytes }) => bytes === size)).map(tableOf),
    rows: rows.map((row) => ({ ...row, ours: runsOf(row.ours), theirs: row.theirs && runsOf(row.theirs) })),
  };
};

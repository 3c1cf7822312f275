/** An allreduce of `alloc`'s array beside one of an ordinary array, in the same processes. */

import { repeat } from "./checks.js";
import { silvic } from "./contenders.js";
import { markdownTable, nameBytes } from "./figures.js";
import { RACES } from "./races.js";
import { bestAndMedian, type Comparison, ratioOf, type Report, spell, type Summary } from "./tables.js";

/** In the order of `timeBothKinds`, which gives two figures for each. */
const USES = ["written between calls", "not written"];

export const allocAndOrdinary: Comparison = async (runs) => {
  const report: Report = { tables: [], rows: [] };
  for (const job of RACES.alloc!) {
    const title = `allreduce of alloc's and ordinary arrays, ${job.world} ranks`;
    const times = await repeat(runs, title, () => silvic.run({ ...job, task: "bothKinds" }));
    const bySize = (figure: number): Summary[] =>
      job.sizes.map((_, size) => bestAndMedian(times[2 * USES.length * size + figure]!));
    const lines = USES.flatMap((use, at) => {
      const [allocated, ordinary] = [bySize(2 * at), bySize(2 * at + 1)];
      report.rows.push({ world: job.world, sizes: job.sizes, use, allocated, ordinary });
      return [
        [`${use}: alloc's, µs`, ...allocated.map((time) => spell(time))],
        [`${use}: ordinary, µs`, ...ordinary.map((time) => spell(time))],
        [`${use}: ordinary ÷ alloc's`, ...ordinary.map((time, size) => spell(ratioOf(time, allocated[size]!), 2))],
      ];
    });
    report.tables.push(markdownTable([title, ...job.sizes.map(nameBytes)], lines));
  }
  return report;
};

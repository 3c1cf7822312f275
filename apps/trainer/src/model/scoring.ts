/** A model run over one row, or over a file a batch at a time, and what its scores mean. */

import type { ReadyTable } from "../columns/convert";
import { ALL_ROWS, type Batch, pickShare } from "../tables/table";
import { goesLeft, type Label, type Model, treesPerRound } from "./model";

/** `extra` are more columns that the caller will ask each batch for. */
export async function* scoreBatches(
  model: Model,
  source: ReadyTable,
  extra: readonly number[],
): AsyncGenerator<{ batch: Batch; scores: Float64Array[] }> {
  for await (const batch of source.table.batches([...source.columns, ...extra])) {
    if (batch.length === 0) continue;
    const columns = source.features.map((convert) => {
      const values = new Float64Array(batch.length);
      convert(batch, pickShare(batch, ALL_ROWS), values);
      return values;
    });
    yield { batch, scores: score(model, columns, batch.length) };
  }
}

/** The raw scores of `rows` rows, given each feature's values: one array for each tree of a round. */
function score(model: Model, columns: readonly Float64Array[], rows: number): Float64Array[] {
  const scores = Array.from({ length: treesPerRound(model.label) }, () => new Float64Array(rows));
  model.trees.forEach(({ nodes, leaves }, index) => {
    const into = scores[index % scores.length]!;
    for (let row = 0; row < rows; row++) {
      let at = nodes.length > 0 ? 0 : ~0;
      while (at >= 0) {
        const node = nodes[at]!;
        at = goesLeft(node, columns[node.feature]![row]!) ? node.left : node.right;
      }
      into[row]! += leaves[~at]!.value;
    }
  });
  return scores;
}

/** The raw scores of one row, in `raw`. */
export function scoreRow({ trees }: Model, values: Float64Array, raw: number[]): number[] {
  raw.fill(0);
  for (let index = 0; index < trees.length; index++) {
    const { nodes, leaves } = trees[index]!;
    let at = nodes.length > 0 ? 0 : ~0;
    while (at >= 0) {
      const node = nodes[at]!;
      at = goesLeft(node, values[node.feature]!) ? node.left : node.right;
    }
    raw[index % raw.length]! += leaves[~at]!.value;
  }
  return raw;
}

export function outputNames({ objective, classes = [] }: Label): string[] {
  const chances = classes.map((name) => `p_${name}`);
  return objective === "binary" ? chances.slice(1) : ["prediction", ...chances];
}

export function outputs({ objective, classes }: Label, raw: number[]): unknown[] {
  if (objective === "regression") return raw;
  if (objective === "binary") return [1 / (1 + Math.exp(-raw[0]!))];
  const top = Math.max(...raw);
  const odds = raw.map((value) => Math.exp(value - top));
  const total = odds.reduce((a, b) => a + b);
  return [classes![raw.indexOf(top)], ...odds.map((value) => value / total)];
}

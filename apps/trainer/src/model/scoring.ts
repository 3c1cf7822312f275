/** A model run over a file, a batch at a time. */

import type { Source } from "../columns/convert";
import { ALL_ROWS, type Batch, pickShare } from "../tables/table";
import { goesLeft, type Model, treesPerRound } from "./model";

/** `extra` are more columns that the caller will ask each batch for. */
export async function* scoreBatches(
  model: Model,
  source: Source,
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

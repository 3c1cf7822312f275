/** How good some scores are, over all workers' rows. Every worker gets the same figures, so all stop together. */

import type { ObjectiveName } from "../model/model";
import type { Team } from "../team";

export interface Scored {
  readonly objective: ObjectiveName;
  /** One array for each tree of a round. */
  readonly scores: readonly Float64Array[];
  readonly labels: Float64Array;
  readonly weights: Float64Array | undefined;
  /** The rows to measure, on this worker, and how many there are at most on all. */
  readonly rows: Int32Array;
  readonly allRows: number;
}

/**
 * How good a model is. A regression has `rmse` (root mean squared error) and `mae` (mean absolute error). A classifier has
 * `accuracy` and `logLoss`, and a binary one also has `auc` (the area under the ROC curve).
 */
export type Metrics = Partial<Record<"auc" | "accuracy" | "logLoss" | "rmse" | "mae", number>>;

/** Log loss, or for regression the root of the mean squared error. */
export async function loss(scored: Scored, team: Team): Promise<number> {
  const { objective, scores, labels } = scored;
  const first = scores[0]!;
  if (objective === "regression")
    return Math.sqrt(await mean(scored, team, (row) => (first[row]! - labels[row]!) ** 2));
  if (objective === "binary") {
    return mean(scored, team, (row) => {
      const against = first[row]! * (1 - 2 * labels[row]!);
      return against > 36 ? against : Math.log(1 + Math.exp(against));
    });
  }
  return mean(scored, team, (row) => {
    const top = scores[topClass(scores, row)]![row]!;
    let total = 0;
    for (const each of scores) total += Math.exp(each[row]! - top);
    return Math.log(total) + top - scores[labels[row]!]![row]!;
  });
}

export async function measure(scored: Scored, team: Team): Promise<Metrics> {
  const { objective, scores, labels } = scored;
  const first = scores[0]!;
  const main = await loss(scored, team);
  if (objective === "regression") {
    return { rmse: main, mae: await mean(scored, team, (row) => Math.abs(first[row]! - labels[row]!)) };
  }
  const guess = (row: number): number => (objective === "binary" ? +(first[row]! > 0) : topClass(scores, row));
  const accuracy = await mean(scored, team, (row) => +(guess(row) === labels[row]));
  const area = objective === "binary" ? await auc(scored, team) : NaN;
  return { ...(Number.isNaN(area) ? {} : { auc: area }), accuracy, logLoss: main };
}

function topClass(scores: readonly Float64Array[], row: number): number {
  let top = 0;
  for (let k = 1; k < scores.length; k++) if (scores[k]![row]! > scores[top]![row]!) top = k;
  return top;
}

async function mean({ rows, weights, allRows }: Scored, team: Team, term: (row: number) => number): Promise<number> {
  const terms = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) terms[i] = term(rows[i]!) * (weights ? weights[rows[i]!]! : 1);
  const total = await team.sum(terms, allRows);
  if (!weights) return total / (await team.sumIntegers(Float64Array.of(rows.length)))[0]!;
  for (let i = 0; i < rows.length; i++) terms[i] = weights[rows[i]!]!;
  return total / (await team.sum(terms, allRows));
}

/**
 * The chance that a positive row outscores a negative one, ties counting half; NaN without both. Each worker in turn
 * shows its negatives to the rest, so none ever holds all the scores.
 */
async function auc(scored: Scored, team: Team): Promise<number> {
  const { labels, weights, rows } = scored;
  const scores = scored.scores[0]!;
  const negatives = rows.filter((row) => labels[row] === 0);
  const sorted = Float64Array.from(negatives, (row) => scores[row]!).sort();
  const below = new Float64Array(sorted.length + 1);
  for (const row of negatives) below[countBelow(sorted, scores[row]!, false) + 1]! += weights ? weights[row]! : 1;
  for (let i = 1; i < below.length; i++) below[i]! += below[i - 1]!;

  const positives = rows.filter((row) => labels[row] === 1);
  const beaten = new Float64Array(labels.length);
  let total = 0;
  for (let root = 0; root < team.world; root++) {
    const shown = await team.from(root, root === team.rank ? { sorted, below } : undefined);
    total += shown.below.at(-1)!;
    for (const row of positives) {
      const [under, upTo] = [
        countBelow(shown.sorted, scores[row]!, false),
        countBelow(shown.sorted, scores[row]!, true),
      ];
      beaten[row]! += (shown.below[under]! + shown.below[upTo]!) / 2;
    }
  }
  return (await mean({ ...scored, rows: positives }, team, (row) => beaten[row]!)) / total;
}

function countBelow(sorted: Float64Array, value: number, orEqual: boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! < value || (orEqual && sorted[middle] === value)) low = middle + 1;
    else high = middle;
  }
  return low;
}

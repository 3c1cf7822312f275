/** Each row's gradient and hessian, as 30-bit integers side by side, so that their sums are exact in any order. */

import type { Data } from "../binning/load";
import { integerScale, type Team } from "../team";
import { EXP, kernels, region, ROUNDER } from "./kernels";
import { TILE } from "./rows";

const BITS = 30;

export interface Gradients {
  readonly pairs: Int32Array;
  /** What the true values were multiplied by. */
  gradientScale: number;
  hessianScale: number;
}

/** Where each class's score starts: the label's mean, or the log of the class's odds or share. */
export async function initialScores({ train, label, rows }: Data, team: Team): Promise<number[]> {
  const { labels, weights } = train;
  const terms = new Float64Array(train.rows);
  const sum = (term: (label: number) => number): Promise<number> => {
    for (let row = 0; row < terms.length; row++) terms[row] = term(labels[row]!) * (weights ? weights[row]! : 1);
    return team.sum(terms, rows.train);
  };
  const total = await sum(() => 1);
  if (!label.classes) return [(await sum((value) => value)) / total];
  const logShares: number[] = [];
  for (let k = 0; k < label.classes.length; k++) {
    logShares.push(Math.log(Math.max(1e-15, (await sum((value) => +(value === k))) / total)));
  }
  return label.objective === "binary" ? [logShares[1]! - logShares[0]!] : logShares;
}

/** Returns a function that brings the gradients of all classes up to date with `scores`. */
export async function prepareGradients(
  { train, label, rows }: Data,
  scores: readonly Float64Array[],
  team: Team,
): Promise<() => Promise<Gradients[]>> {
  const { labels, weights } = train;
  const heaviest = await team.largest(weights ? weights.reduce((a, b) => Math.max(a, b), 0) : 1);
  const scale = integerScale(heaviest, rows.train, BITS);
  const all = scores.map(() => ({ pairs: new Int32Array(2 * train.rows), gradientScale: scale, hessianScale: scale }));
  const [first, own] = [all[0]!, scores[0]!];
  return async () => {
    if (label.objective === "binary") logistic(own, labels, weights, scale, first.pairs);
    else if (label.objective === "multiclass") softmax(scores, labels, weights, scale, all);
    else {
      const largest = await team.largest(largestResidual(own, labels, weights));
      first.gradientScale = integerScale(largest, rows.train, BITS);
      squared(own, labels, weights, first);
    }
    return all;
  };
}

type Weights = Float64Array | undefined;

function largestResidual(scores: Float64Array, labels: Float64Array, weights: Weights): number {
  let largest = 0;
  for (let row = 0; row < scores.length; row++) {
    const size = Math.abs((scores[row]! - labels[row]!) * (weights ? weights[row]! : 1));
    if (size > largest) largest = size;
  }
  return largest;
}

function squared(scores: Float64Array, labels: Float64Array, weights: Weights, into: Gradients): void {
  const { pairs, gradientScale, hessianScale } = into;
  for (let row = 0; row < scores.length; row++) {
    const weight = weights ? weights[row]! : 1;
    pairs[2 * row] = (scores[row]! - labels[row]!) * weight * gradientScale;
    pairs[2 * row + 1] = weight * hessianScale;
  }
}

const powers = region("powers", Float64Array);
for (let step = 0; step < powers.length; step++) powers[step] = Math.exp((step - EXP.middle) / EXP.steps);

/**
 * Good to about 30 bits from -32 to 32, past which a probability is 0 or 1 to as many, and several times as fast as
 * `Math.exp`. The logistic kernel does the same.
 */
function exp(x: number): number {
  let steps = x * EXP.steps + EXP.middle;
  if (steps < 0) steps = 0;
  if (steps > 2 * EXP.middle - 1) steps = 2 * EXP.middle - 1;
  const step = steps + ROUNDER - ROUNDER;
  const rest = (steps - step) * (1 / EXP.steps);
  return powers[step & (2 * EXP.middle - 1)]! * (1 + rest + rest * rest * (0.5 + rest * (1 / 6)));
}

const tile = {
  scores: region("scores", Float64Array),
  labels: region("labels", Float64Array),
  weights: region("weights", Float64Array),
  pairs: region("tilePairs", Int32Array),
};

function logistic(scores: Float64Array, labels: Float64Array, weights: Weights, scale: number, out: Int32Array): void {
  tile.weights.fill(1);
  for (let from = 0; from < scores.length; from += TILE) {
    const to = Math.min(from + TILE, scores.length);
    tile.scores.set(scores.subarray(from, to));
    tile.labels.set(labels.subarray(from, to));
    if (weights) tile.weights.set(weights.subarray(from, to));
    kernels.logistic(scale);
    out.set(tile.pairs.subarray(0, 2 * (to - from)), 2 * from);
  }
}

function softmax(
  scores: readonly Float64Array[],
  labels: Float64Array,
  weights: Weights,
  scale: number,
  into: readonly Gradients[],
): void {
  const classes = scores.length;
  // Friedman's correction: the scores have one degree of freedom too many.
  const factor = classes / (classes - 1);
  const odds = new Float64Array(classes);
  for (let row = 0; row < labels.length; row++) {
    let top = -Infinity;
    for (let k = 0; k < classes; k++) top = Math.max(top, scores[k]![row]!);
    let total = 0;
    for (let k = 0; k < classes; k++) total += odds[k] = exp(scores[k]![row]! - top);
    const weight = weights ? weights[row]! * scale : scale;
    for (let k = 0; k < classes; k++) {
      const p = odds[k]! / total;
      const { pairs } = into[k]!;
      pairs[2 * row] = (p - +(labels[row] === k)) * weight;
      pairs[2 * row + 1] = factor * p * (1 - p) * weight;
    }
  }
}

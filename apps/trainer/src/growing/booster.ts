/** Boosting: each round adds a tree for each class, fitted to the gradients of the scores so far. */

import { setImmediate } from "node:timers/promises";
import type { Dataset } from "../binning/dataset";
import type { Data } from "../binning/load";
import type { Round, Tree } from "../model/model";
import { draw, keyFor } from "../random";
import type { Team } from "../team";
import { type Gradients, initialScores, prepareGradients } from "./gradients";
import { Grower } from "./grower";
import { loss, measure, type Metrics, type Scored } from "./metrics";
import type { LearningParameters } from "./parameters";
import { Partition } from "./partition";
import { allRows, divideRows, everyRow, listRows, type Rows } from "./rows";

/** The training curve is only looked at, so it is measured on about this many rows. */
const CURVE_ROWS = 20_000;

export class Booster {
  readonly rounds: Round[] = [];
  private best = 0;
  private readonly grower: Grower;
  private readonly train: Scored;
  private readonly valid: (Scored & { partition: Partition; all: Rows }) | undefined;
  private readonly all: Rows;
  private gradients: (() => Promise<Gradients[]>) | undefined;

  constructor(
    private readonly data: Data,
    private readonly parameters: LearningParameters,
    private readonly team: Team,
  ) {
    const { train, valid, label, rows, binnings } = data;
    const { objective } = label;
    const trees = objective === "multiclass" ? label.classes!.length : 1;
    const scored = ({ labels, weights }: Dataset, own: Int32Array, total: number): Scored => {
      const scores = Array.from({ length: trees }, () => new Float64Array(labels.length));
      return { objective, scores, labels, weights, rows: own, allRows: total };
    };
    this.grower = new Grower(data, parameters, team);
    this.all = allRows(train.rows);
    this.train = scored(train, listRows(drawRows(train, keyFor("curve"), CURVE_ROWS / rows.train)[0]), rows.train);
    this.valid = valid && {
      ...scored(valid, everyRow(valid.rows), rows.valid),
      partition: new Partition(valid, binnings),
      all: allRows(valid.rows),
    };
  }

  get done(): boolean {
    const { rounds, earlyStopping } = this.parameters;
    return this.rounds.length >= rounds || (earlyStopping > 0 && this.rounds.length - 1 - this.best >= earlyStopping);
  }

  /** The rounds that go in the model: with early stopping, those up to the best. */
  get kept(): Round[] {
    return this.parameters.earlyStopping > 0 ? this.rounds.slice(0, this.best + 1) : this.rounds;
  }

  /** Takes over a round from a checkpoint. The scores get the same additions as when it was grown. */
  replay(round: Round): void {
    round.trees.forEach((tree, k) => {
      apply(this.grower.partition, tree, this.all, this.train.scores[k]!);
      this.applyToValid(tree, k);
    });
    this.record(round);
  }

  async growRound(): Promise<Round> {
    const { data, parameters, team, grower } = this;
    const { scores } = this.train;
    const round = this.rounds.length;
    // The first round's trees carry the initial scores in their leaves.
    const biases = round === 0 ? await initialScores(data, team) : undefined;
    biases?.forEach((bias, k) => scores[k]!.fill(bias));
    this.gradients ??= await prepareGradients(data, scores, team);
    const gradients = await this.gradients();
    if (biases) for (const each of scores) each.fill(0);

    const { rowFraction, resampleEvery, seed } = parameters;
    const [seen, unseen] =
      rowFraction < 1 && resampleEvery > 0
        ? drawRows(data.train, keyFor("rows", seed, Math.floor(round / resampleEvery)), rowFraction)
        : [this.all];
    const trees: Tree[] = [];
    for (const [k, each] of scores.entries()) {
      const tree = await grower.grow(
        gradients[k]!,
        seen,
        this.drawFeatures(round * scores.length + k),
        biases?.[k] ?? 0,
      );
      trees.push(tree);
      grower.partition.addLeafValues(tree, each);
      if (unseen) apply(grower.partition, tree, unseen, each);
      this.applyToValid(tree, k);
      // Signals are heard only when the event loop turns.
      await setImmediate();
    }
    const trainLoss = await loss(this.train, team);
    return this.record({ trees, trainLoss, validLoss: this.valid && (await loss(this.valid, team)) });
  }

  /** The finished model's metrics on the validation rows. */
  async validate(): Promise<Metrics | undefined> {
    if (!this.valid) return undefined;
    if (this.kept.length < this.rounds.length) {
      for (const scores of this.valid.scores) scores.fill(0);
      for (const { trees } of this.kept) trees.forEach((tree, k) => this.applyToValid(tree, k));
    }
    return measure(this.valid, this.team);
  }

  private record(round: Round): Round {
    this.rounds.push(round);
    if (round.validLoss! < this.rounds[this.best]!.validLoss!) this.best = this.rounds.length - 1;
    return round;
  }

  private applyToValid(tree: Tree, k: number): void {
    if (this.valid) apply(this.valid.partition, tree, this.valid.all, this.valid.scores[k]!);
  }

  private drawFeatures(tree: number): number[] {
    const { featureFraction, seed } = this.parameters;
    const all = this.data.binnings.map((_, feature) => feature);
    if (featureFraction === 1) return all;
    const key = keyFor("features", seed, tree);
    all.sort((a, b) => draw(key, a) - draw(key, b));
    return all.slice(0, Math.max(1, Math.round(all.length * featureFraction))).sort((a, b) => a - b);
  }
}

function apply(partition: Partition, tree: Tree, rows: Rows, scores: Float64Array): void {
  partition.follow(tree, rows);
  partition.addLeafValues(tree, scores);
}

/** The rows that are drawn, and the others. */
function drawRows({ places }: Dataset, key: number, fraction: number): [Rows, Rows] {
  return divideRows(places.length, (row) => draw(key, places[row]!) < fraction);
}

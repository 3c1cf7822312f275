import { localGroups } from "@silvic/ring";
import { expect, test, vi } from "vitest";
import { binWriter, emptyDataset } from "../src/binning/dataset";
import { Booster } from "../src/growing/booster";
import { prepareGradients } from "../src/growing/gradients";
import { PARAMETERS } from "../src/growing/parameters";
import { digest } from "../src/model/files";
import { draw } from "../src/random";
import { Team } from "../src/team";

const DEFAULTS = Object.fromEntries(Object.entries(PARAMETERS).map(([name, { fallback }]) => [name, fallback]));
const NUMBER = { missing: 200, edges: Array.from({ length: 200 }, (_, bin) => (bin < 199 ? bin : Infinity)) };
const category = (count) => ({ missing: count, edges: undefined });

/** A worker's share of a seeded table, whose label depends on its first and last features. */
function dataOf(binnings, rows, classes, { rank, world }) {
  const places = Int32Array.from({ length: Math.ceil((rows - rank) / world) }, (_, row) => rank + row * world);
  const valueOf = (feature, place) => Math.floor(draw(feature, place) * binnings[feature].missing);
  const [train, write] = [emptyDataset(places.length, binnings, false), binWriter(binnings)];
  for (const feature of binnings.keys()) {
    const values = Float64Array.from(places, (place) => (draw(~feature, place) < 0.05 ? NaN : valueOf(feature, place)));
    write(train, feature, 0, values, values.length);
  }
  train.places.set(places);
  const signal = (place) => valueOf(0, place) / 200 + draw(-7, valueOf(binnings.length - 1, place)) + draw(-8, place);
  train.labels.set(Array.from(places, (place) => Math.floor((signal(place) * classes) / 3)));
  const label = { objective: classes > 2 ? "multiclass" : "binary", classes: [...new Array(classes).keys()] };
  return { binnings, train, label, rows: { train: rows, valid: 0 } };
}

async function inTeams(world, work) {
  const groups = await localGroups(world);
  try {
    return (await Promise.all(groups.map((group) => work(new Team(group)))))[0];
  } finally {
    await Promise.all(groups.map((group) => group.close()));
  }
}

const boost = (world, binnings, rows, classes, parameters) =>
  inTeams(world, async (team) => {
    const booster = new Booster(dataOf(binnings, rows, classes, team), { ...DEFAULTS, rounds: 3, ...parameters }, team);
    while (!booster.done) await booster.growRound();
    return booster.rounds;
  });

test.each([
  [2, {}, "327bfb39f47035cf"],
  [3, { rowFraction: 0.6, featureFraction: 0.7 }, "212796474ad27e94"],
])(
  "the trees for %i classes are those that release 0.1.0 grew, so its checkpoints resume",
  async (classes, parameters, wanted) => {
    const rounds = await boost(1, [NUMBER, NUMBER, category(3), category(255)], 70_000, classes, parameters);
    expect(digest(JSON.stringify(rounds)).slice(0, 16)).toBe(wanted);
  },
);

test.each([
  ["numbers", [...new Array(100).fill(NUMBER), category(9)], { featureFraction: 0.8 }],
  ["few features of many categories", [NUMBER, category(4096), category(4096), category(300)], {}],
])("small leaves of a wide table of %s travel as rows, and the trees are the same", async (_, binnings, parameters) => {
  const [gather, scatter] = [vi.spyOn(Team.prototype, "gatherRows"), vi.spyOn(Team.prototype, "scatterHistogram")];
  const trees = (world) => boost(world, binnings, 14_000, 2, { rounds: 2, leaves: 12, ...parameters });
  const alone = await trees(1);
  expect(alone[0].trees[0].nodes.some(({ feature }) => feature === binnings.length - 1)).toBe(true);
  for (const world of [2, 5]) {
    expect(await trees(world)).toEqual(alone);
    expect(Math.min(gather.mock.calls.length, scatter.mock.calls.length)).toBeGreaterThan(0);
    vi.clearAllMocks();
  }
  vi.restoreAllMocks();
});

test("with no rounds between draws, every row is seen, as in LightGBM", async () => {
  const trees = (parameters) => boost(1, [NUMBER, category(9)], 500, 2, parameters);
  expect(await trees({ rowFraction: 0.5, resampleEvery: 0 })).toEqual(await trees({}));
  expect(await trees({ rowFraction: 0.5 })).not.toEqual(await trees({}));
});

test("logistic gradients are right to a few parts in 2³⁰, for any score and weight", () =>
  inTeams(1, async (team) => {
    const data = dataOf([NUMBER], 2501, 2, team);
    const weights = (data.train.weights = data.train.labels.map((_, row) => draw(1, row) * 3));
    const scores = weights.map((_, row) => (draw(2, row) - 0.5) * (row % 9 ? 12 : 2000));
    const [{ pairs, gradientScale }] = await (await prepareGradients(data, [scores], team))();
    const errors = scores.map((score, row) => {
      const [p, weight] = [1 / (1 + Math.exp(-score)), weights[row] * gradientScale];
      const gradient = (p - data.train.labels[row]) * weight;
      return Math.abs(pairs[2 * row] - gradient) + Math.abs(pairs[2 * row + 1] - p * (1 - p) * weight);
    });
    expect(Math.max(...errors)).toBeLessThan(3);
  }));

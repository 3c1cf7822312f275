import fc from "fast-check";
import { expect, test } from "vitest";
import { BAND, binWriter, emptyDataset } from "../src/binning/dataset";
import { HistogramBuilder } from "../src/growing/histogram";
import { Layout } from "../src/growing/layout";
import { Partition } from "../src/growing/partition";
import { allRows, BLOCK, divideRows, listRows, TILE } from "../src/growing/rows";
import { shrink, SPLIT, SPLIT_LENGTH, SplitSearch } from "../src/growing/split";
import { draw } from "../src/random";

/** Seeded rows. A feature's value is its bin, and its last bin is for missing values. Past 255, bins are categories. */
function table(seed, rows, features, bins) {
  const binOf = (row, feature) => Math.floor(draw(seed + feature, row) ** 2 * (bins + 1));
  const edges = bins > 255 ? undefined : Array.from({ length: bins }, (_, bin) => (bin + 1 < bins ? bin : Infinity));
  const binnings = Array.from({ length: features }, () => ({ missing: bins, edges }));
  const [dataset, write] = [emptyDataset(rows, binnings, false), binWriter(binnings)];
  for (const feature of binnings.keys()) {
    const values = new Float64Array(rows).map((_, row) => (binOf(row, feature) < bins ? binOf(row, feature) : NaN));
    write(dataset, feature, 0, values, rows);
  }
  const pairs = Int32Array.from({ length: 2 * rows }, (_, at) => {
    const signal = binOf(at >> 1, 0) < bins / 3 ? 0.6 : 0.5;
    return (draw(~seed, at) - (at % 2 === 0 ? signal : 0)) * 2 ** 30;
  });
  const layout = new Layout(binnings, [...binnings.keys()], 0, 1);
  const histogramOf = (leaf) => {
    const sums = new Float64Array(layout.length).fill(NaN);
    sums.set(new HistogramBuilder(binnings).build([{ bands: dataset.bands, pairs, rows: leaf }], layout.offsets, sums));
    return sums;
  };
  return { dataset, binnings, pairs, layout, binOf, histogramOf };
}

const seeds = fc.nat(1e6);
const sizes = fc.oneof(fc.nat(9), fc.integer({ min: TILE - 5, max: TILE + 5 }), fc.nat(3 * TILE));
const binCounts = fc.oneof(fc.constant(255), fc.integer({ min: 1, max: 255 }));
const someRows = (seed, rows, share) => divideRows(rows, (row) => draw(seed - 1, row) < share)[0];
const shares = fc.constantFrom(1, 0.999, 0.3);

test("a histogram holds the plain sums, for any number of rows and features", () => {
  const anyBins = fc.oneof(binCounts, binCounts, fc.constantFrom(256, 700));
  const widths = fc.integer({ min: 1, max: 2 * BAND + 9 });
  const property = fc.property(seeds, sizes, widths, anyBins, shares, (seed, rows, features, bins, share) => {
    const { pairs, layout, binOf, histogramOf } = table(seed, rows, features, bins);
    const leaf = someRows(seed, rows, share);
    const wanted = new Float64Array(layout.length);
    wanted[0] = leaf.length;
    for (const row of listRows(leaf)) {
      for (const at of [1, ...layout.offsets.map((offset, feature) => offset + 2 * binOf(row, feature))]) {
        wanted[at] += pairs[2 * row];
        wanted[at + 1] += pairs[2 * row + 1];
      }
    }
    return histogramOf(leaf).every((sum, at) => sum === wanted[at]);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("splits send each row to its side, in order, and leave the given rows alone", () => {
  const cuts = fc.array(fc.tuple(fc.nat(), fc.nat(39), fc.nat(20), fc.boolean()), { maxLength: 24, size: "max" });
  const property = fc.property(seeds, sizes, shares, cuts, (seed, rows, share, splits) => {
    const { dataset, binnings, binOf } = table(seed, rows, 40, 20);
    const [given, partition] = [someRows(seed, rows, share), new Partition(dataset, binnings)];
    const wanted = [[...listRows(given)]];
    partition.reset(given);
    for (const [pick, feature, bin, missingLeft] of splits) {
      const [leaf, threshold] = [pick % wanted.length, binnings[0].edges[bin] ?? -1];
      const isLeft = (row) => (binOf(row, feature) === 20 ? missingLeft : binOf(row, feature) <= threshold);
      wanted.push(wanted[leaf].filter((row) => !isLeft(row)));
      wanted[leaf] = wanted[leaf].filter(isLeft);
      partition.split(leaf, { feature, threshold, missingLeft });
    }
    expect(partition.leaves.map((leaf) => listRows(leaf).join())).toEqual(wanted.map((leaf) => leaf.join()));
    expect(listRows(given).join()).toBe(listRows(someRows(seed, rows, share)).join());
  });
  fc.assert(property, { seed: 2, numRuns: 60 });
});

test("a split on one of many categories tells those with the same low byte apart", () => {
  const { dataset, binnings, binOf } = table(5, BLOCK + 99, 2, 600);
  const partition = new Partition(dataset, binnings);
  partition.reset(allRows(dataset.rows));
  partition.split(0, { feature: 1, missingLeft: false, members: new Array(19).fill(0).with(0, 0b10).with(8, 0b100) });
  const wanted = [...new Array(dataset.rows).keys()].filter((row) => [1, 258].includes(binOf(row, 1)));
  expect([...listRows(partition.leaves[0])]).toEqual(wanted);
});

test("drawn rows and the others are each in order, across blocks", () => {
  const every = [...new Array(2 * BLOCK + 5).keys()];
  const isTaken = (row) => draw(1, row) < 0.3;
  const lists = divideRows(every.length, isTaken).map((rows) => listRows(rows).join());
  expect(lists).toEqual([every.filter(isTaken).join(), every.filter((row) => !isTaken(row)).join()]);
});

test("every row gets its leaf's value once, however long the table", () => {
  const { dataset, binnings, binOf } = table(3, 70_001, 1, 20);
  const [partition, scores] = [new Partition(dataset, binnings), new Float64Array(dataset.rows).fill(10)];
  partition.reset(allRows(dataset.rows));
  partition.split(0, { feature: 0, threshold: 4, missingLeft: false });
  partition.addLeafValues({ leaves: [{ value: 1 }, { value: 2 }] }, scores);
  expect(scores.findIndex((score, row) => score !== (binOf(row, 0) <= 4 ? 11 : 12))).toBe(-1);
});

test("the search's bounds never hide the best threshold", () => {
  const penalties = fc.constantFrom(0, 0, 0.5, 30);
  const property = fc.property(seeds, sizes, binCounts, penalties, penalties, (seed, rows, bins, l1, l2) => {
    const { binnings, layout, histogramOf } = table(seed, rows, 5, bins);
    const [sums, scale, out] = [histogramOf(allRows(rows)), 2 ** 30, new Float64Array(SPLIT_LENGTH)];
    const parameters = { l1, l2, minHessian: 2, minRows: 0, minGain: 0 };
    new SplitSearch(sums, parameters, { gradientScale: scale, hessianScale: scale }, out).search(binnings, layout);

    const side = (g, h) => (h < 2 * scale ? NaN : shrink(g, l1 * scale) ** 2 / (h + l2 * scale));
    let [best, wanted] = [side(sums[1], sums[2]) * (1 + 1e-12), [0, 0, 0]];
    layout.offsets.forEach((at, feature) => {
      for (let [g, h] of [[0, 0], sums.subarray(at + 2 * bins)]) {
        for (let bin = 0; bin < bins; bin++) {
          [g, h] = [g + sums[at + 2 * bin], h + sums[at + 2 * bin + 1]];
          const score = side(g, h) + side(sums[1] - g, sums[2] - h);
          if (score > best) [best, wanted] = [score, [score, feature, bin]];
        }
      }
    });
    expect([out[SPLIT.gain], out[SPLIT.feature], out[SPLIT.bin]]).toEqual(wanted);
  });
  fc.assert(property, { seed: 4, numRuns: 400 });
});

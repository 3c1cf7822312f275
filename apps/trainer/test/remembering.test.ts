/** A model reads the rows that it scores as it read its training table, whether they come from a file or from code. */

import { expect, test } from "vitest";
import { loadModel, train } from "../dist/index.js";
import { readModel, writeModel } from "../src/model/model-text";
import { get, put, start, succeed, table } from "./harness";

const QUICK = { label: "y", objective: "regression", workers: 1, rounds: 1, learningRate: 1, minRows: 1 } as const;
const rounded = (values: unknown[]): number[] => values.map((value) => Math.round(Number(value)));
const printed = (csv: string): number[] => rounded(csv.trim().split("\n").slice(1));

test.concurrent("a decimal comma that training saw decides 7.500, unless the new table proves a point", async () => {
  const data = put(
    "german.csv",
    table("price;y", 40, (i) => (i % 2 ? "7,50;1" : "7.500,00;9")),
  );
  const { model } = await train(data, { ...QUICK, out: put("german.txt", "") });
  expect(rounded(model.predict([{ price: "7.500" }, { price: 7.5 }]).map((each) => each.prediction))).toEqual([9, 1]);
  put("german.tsv", "id\tprice\n1\t7.500\n");
  put("english.tsv", "id\tprice\n1\t7.500\n2\t7.5\n");
  expect(printed(await succeed("predict german.txt german.tsv"))).toEqual([9]);
  expect(printed(await succeed("predict german.txt english.tsv"))).toEqual([1, 1]);
});

test.concurrent("in a table with both decimal marks, each column keeps its own", async () => {
  const row = (i: number): string =>
    `${i % 2 ? "7,50" : "7.500,00"};${i % 4 < 2 ? "52.52" : "60.1"};${(i % 2 ? 0 : 10) + (i % 4 < 2 ? 1 : 5)}`;
  const { model } = await train(put("both.csv", table("price;latitude;y", 40, row)), {
    ...QUICK,
    out: put("both.txt", ""),
  });
  expect(model.predict([{ price: "7.500", latitude: "52.520" }])[0].prediction).toBeCloseTo(11);
  put("both.tsv", "price\tlatitude\n7.500\t52.52\n");
  expect(printed(await succeed("predict both.txt both.tsv"))).toEqual([11]);
});

/** The price has decimal commas, and adds 10 to the label if it is large. The label and `lat` are fractions. */
const PLACES = Array.from({ length: 40 }, (_, i) => ({
  price: i % 2 ? "7,50" : "7.500,00",
  lat: i % 4 < 2 ? 48.137 : 60.125,
  y: (i % 2 ? 0 : 10) + (i % 4 < 2 ? 1.125 : 5.125),
}));

const evaluate = async (words: string): Promise<{ rmse: number; stderr: string }> => {
  const { stdout, stderr } = await start(`evaluate ${words} --json`).ended;
  return { rmse: JSON.parse(stdout).metrics.rmse, stderr };
};

test.concurrent.each([undefined, "comma"])(
  "stored fractions stay fractions beside commas, with decimal %s",
  async (decimal) => {
    const { model } = await train(PLACES, { ...QUICK, decimal, out: put(`places-${decimal}.txt`, "") });
    const predictions = model.predict(["48.137", "48,137"].map((lat) => ({ price: "7.500", lat })));
    expect(rounded(predictions.map((each) => each.prediction))).toEqual([11, 11]);
    put(`places-${decimal}.csv`, 'price,lat,y\n"7.500,00",48.137,11.125\n');
    expect(await evaluate(`places-${decimal}.txt places-${decimal}.csv`)).toEqual({
      rmse: expect.closeTo(0),
      stderr: "",
    });
  },
);

test.concurrent(
  "an older model expects commas only where it splits in the thousands, and warns that it guesses",
  async () => {
    // The release before edition 3 grew the same trees, but stored no marks.
    await train(PLACES, { ...QUICK, out: put("newer.txt", "") });
    const stored = readModel(get("newer.txt"), "newer.txt");
    const older = put(
      "older.txt",
      writeModel({ ...stored, dialect: { ...stored.dialect, rules: 2, marks: undefined } }),
    );
    const heard: string[] = [];
    const rows = [
      { price: 7500, lat: "48.1" },
      { price: "7.500", lat: "48.137" },
      { price: "8.500", lat: 48 },
    ];
    const predictions = (await loadModel(older)).predict(rows, { onWarning: (message) => heard.push(message) });
    expect(rounded(predictions.map((each) => each.prediction))).toEqual([11, 11, 11]);
    expect(heard).toEqual([
      expect.stringMatching(/^column "price": "7.500" was read as 7500, .*--decimal.*a number.*train the model again/),
      expect.stringMatching(/^column "lat": "48.137" was read as 48.137, /),
    ]);

    put("open.csv", "price,lat,y\n7.500,48.137,11.125\n");
    put("euros.csv", 'price,lat,y\n"7.500,00 €",48.137,11.125\n');
    put("pointed.csv", "price,lat,y\n7.500,48.1,1.125\n");
    const results = await Promise.all(["open", "euros", "pointed"].map((name) => evaluate(`older.txt ${name}.csv`)));
    for (const { rmse } of results) expect(rmse).toBeCloseTo(0);
    expect(results[0].stderr).toMatch(/^warning: open.csv, line 2, column 1 \("price"\): "7.500" was read as 7500, /);
    expect(results[2].stderr).toBe("");
  },
);

test.concurrent("a flag matches the one category that spells it, beside other categories", async () => {
  const rows = Array.from({ length: 1000 }, (_, i) => ({
    f: ["True", "False", "0", "unknown", null][i % 5],
    y: i % 5,
  }));
  const { model } = await train(rows, { ...QUICK, rounds: 20, categorical: ["f"] });
  const predictions = model.predict([true, 1, "False", 0, false].map((f) => ({ f })));
  expect(rounded(predictions.map((each) => each.prediction + 1))).toEqual([1, 1, 2, 3, 5]);
});

test.concurrent("a missing number matches its value from a Float32Array, unless that value is whole", async () => {
  const rows = Array.from(Float32Array.of(-999.9, 99999999, 1, 2), (x, y) => ({ x, y }));
  const { model, summary } = await train(rows, { ...QUICK, missing: ["-999.9", "99999999"] });
  expect(summary.columns[0].missing).toBe(1);
  expect(model.predict([rows[0]])).toEqual(model.predict([{ x: null }]));
});

test.concurrent.each([
  ["True", "False", [1, 0, "1.0", "0"]],
  ["1", "0", [true, false, "TRUE", "false"]],
])("the categories %s and %s match %j", async (yes, no, values) => {
  const data = put(
    `flag-${yes}.csv`,
    table("f,y", 600, (i) => [`${yes},9`, `${no},1`, ",5"][i % 3]!),
  );
  const { model } = await train(data, { ...QUICK, rounds: 20, categorical: ["f"] });
  const predictions = model.predict([...values, 2].map((f) => ({ f })));
  expect(rounded(predictions.map((each) => each.prediction))).toEqual([9, 1, 9, 1, 5]);
});

test.concurrent("values from a Float32Array match the categories that they stand for", async () => {
  const rows = Array.from({ length: 600 }, (_, i) => ({ dose: [0.1, 0.2, null][i % 3]!, y: [9, 1, 5][i % 3]! }));
  const { model } = await train(rows, { ...QUICK, rounds: 20, categorical: ["dose"] });
  const [scored, heard] = [[...Float32Array.of(0.1, 0.2, 0.3)].map((dose) => ({ dose })), [] as string[]];
  const predictions = model.predict(scored, { onWarning: (message) => heard.push(message) });
  expect([rounded(predictions.map((each) => each.prediction)), heard]).toEqual([[9, 1, 5], []]);
});

test.concurrent("code gets the warnings that the commands print", async () => {
  const data = put(
    "towns.csv",
    table("id,town,y", 40, (i) => `u${i},${i % 2 ? "York" : "Hull"},${i}`),
  );
  const heard: string[] = [];
  const onWarning = (message: string): number => heard.push(message);
  const { model, summary } = await train(data, { ...QUICK, onWarning, out: put("towns.txt", "") });
  expect(heard.splice(0)).toEqual(summary.notices);
  expect(summary.notices).toEqual([expect.stringContaining('"id" is left out')]);

  model.predict([{ town: "York" }, { town: null }, { town: null }], { onWarning });
  expect(heard).toEqual([]);
  model.predict([{ Town: "Cork" }], { onWarning });
  put("cork.csv", "town\nCork\n");
  expect((await start("predict towns.txt cork.csv").ended).stderr).toBe(`warning: cork.csv: ${heard[0]}\n`);
});

test.concurrent("predict names an empty row that it skips, and --keep-empty-rows predicts for it", async () => {
  const data = put(
    "ab.csv",
    table("a,y", 30, (i) => ["1,1", "2,2", ",7"][i % 3]!),
  );
  await train(data, { ...QUICK, out: put("ab.txt", "") });
  put("gap.csv", "id,a\n1,1\n\n,\n3,2\n\n");
  put("single.csv", 'a\n1\n""\n\n2\n');
  put("clean.csv", "id,a\n1,1\n\n3,2\n\n");
  const [skipped, kept, single, clean] = await Promise.all(
    ["gap.csv", "gap.csv --keep-empty-rows", "single.csv --keep-empty-rows", "clean.csv"].map(
      (words) => start(`predict ab.txt ${words}`).ended,
    ),
  );
  expect(skipped.stderr).toMatch(/^warning: gap.csv, line 4: .*--keep-empty-rows/);
  expect([skipped, kept, single].map(({ stdout }) => printed(stdout))).toEqual([
    [1, 2],
    [1, 7, 2],
    [1, 7, 7, 2],
  ]);
  expect(kept.stderr + clean.stderr).toBe("");
});

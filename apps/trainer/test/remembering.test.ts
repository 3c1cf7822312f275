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

  // The release before edition 3 grew the same trees, but stored no marks.
  const stored = readModel(get("both.txt"), "both.txt");
  const older = put("older.txt", writeModel({ ...stored, dialect: { ...stored.dialect, rules: 2, marks: undefined } }));
  expect((await loadModel(older)).predict([{ price: "7.500", latitude: "52.520" }])[0].prediction).toBeCloseTo(11);
  put("older.tsv", "price\tlatitude\n7.500\t52.520\n");
  expect(printed(await succeed("predict older.txt older.tsv"))).toEqual([11]);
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

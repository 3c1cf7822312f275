import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { draw } from "../src/random";
import { fixture, folder, get, put, sampleRows, succeed, table, TASKS, toCsv } from "./harness";

const python = process.env.SILVIC_TEST_PYTHON;
const REASON = "SILVIC_TEST_PYTHON does not name a Python with lightgbm, pandas and pyarrow";

const run = (script: string): string => execFileSync(python!, ["-c", script], { cwd: folder, encoding: "utf8" });

const [, RECIPE] = /```python\n([^]*?)```/.exec(
  readFileSync(new URL("../../../docs/model-format.md", import.meta.url), "utf8"),
)!;

// More categories than fit in a byte, and infinities.
const rows = sampleRows(20_000).map((row, i) => {
  const shop = Math.floor(draw(9, i) * 150) + (row[6] === "yes" && i % 3 === 0 ? 150 : 0);
  return [...row, i ? `s${shop}` : "shop name", i ? ["inf", "-inf", "0", "1.5"][shop % 4]! : "ratio"];
});
put("data.csv", toCsv(rows));
put("new.csv", toCsv(rows.slice(0, 3000).map((row, i) => (i % 7 === 1 ? row.with(0, "").with(2, "Atlantis") : row))));

test.for(Object.values(TASKS))("LightGBM loads the model of %s and predicts the same", async (task, { skip }) => {
  skip(!python, REASON);
  await succeed(`train data.csv ${task} --rounds 30 --workers 2`);
  await succeed("predict model.txt new.csv --out ours.csv");
  expect(get("model.txt")).toContain("cat_threshold=");
  const difference = run(`
import lightgbm, numpy, pandas
table = pandas.read_csv("new.csv", dtype={"town": "category", "shop name": "category"}, float_precision="round_trip")
table["day"] = (pandas.to_datetime(table["day"]) - pandas.Timestamp(0)) / pandas.Timedelta(days=1)
theirs = lightgbm.Booster(model_file="model.txt").predict(table.drop(columns=["amount", "sold", "grade"]))
ours = pandas.read_csv("ours.csv", float_precision="round_trip").select_dtypes("number").to_numpy()
print(numpy.abs(ours - theirs.reshape(ours.shape)).max())`);
  expect(parseFloat(difference)).toBeLessThan(1e-9);
});

test.for(["snappy", "zstd"])("Parquet with %s gives the model that CSV gives", async (compression, { skip }) => {
  skip(!python, REASON);
  run(`
import pandas
table = pandas.read_csv("data.csv", parse_dates=["day"], dtype={"age": "Int64"}, float_precision="round_trip")
table.to_parquet("data.parquet", compression="${compression}", row_group_size=9000)`);
  await succeed(`train data.csv ${TASKS.binary} --rounds 5 --workers 1 --out csv.txt`);
  await succeed(`train data.parquet ${TASKS.binary} --rounds 5 --workers 2 --out parquet.txt`);
  expect(get("parquet.txt")).toBe(get("csv.txt"));
});

test("the documented recipe is right for every kind of column, and LightGBM can dump the model", async ({ skip }) => {
  skip(!python, REASON);
  const kinds = [
    ["3", "7", "12"],
    ["01", "1", "001"],
    ["None", "Köln", "NA"],
    ["true", "FALSE", ""],
    ["1.1", "1.10", "2"],
    ["2024-01-05", "2024-03-01", ""],
    ["08:00:00", "14:30:00", "23:00:00"],
    ["1.5", "NA", "3"],
    ["05.03.2024", "04.05.2024", "03.07.2024 10:00"],
    ["14:30", "09:00", "23:15"],
    ["New\u00a0 York", "Leeds", "null"],
    ["-999.0", "?", "4"],
    ["0.5", "1.0", "2.25"],
    ["True", "False", "unknown"],
  ];
  const body = Array.from({ length: 3000 }, (_, row) => {
    const picks = kinds.map((_, column) => Math.floor(3 * draw(column, row)));
    return [
      ...picks.map((pick, column) => kinds[column]![pick]!),
      `${picks.reduce((sum, pick, at) => sum + pick * (at + 1), 0)}`,
    ];
  });
  put(
    "new.csv",
    toCsv([
      [
        "store",
        "padded",
        "town",
        "open",
        "section",
        "day",
        "clock",
        '"size 5"" a\\b"',
        "dotted",
        "short",
        "city",
        "gap",
        "dose",
        "paid",
        "y",
      ],
      ...body,
    ]),
  );
  await succeed(
    "train new.csv --label y --categorical store,padded,section,open,dose,paid --missing=?,-999,-9.9 --not-missing null --workers 1",
  );
  put(
    "new.csv",
    get("new.csv")
      .replaceAll(",True,", ",1,")
      .replaceAll(",False,", ",false,")
      .replaceAll(",?,", `,${Math.fround(-9.9)},`),
  );
  await succeed("predict model.txt new.csv --out ours.csv");
  const difference = run(`${RECIPE}
assert all(lightgbm.Booster(model_file="model.txt").feature_importance()) and lightgbm.Booster(model_file="model.txt").dump_model()
print(abs(pandas.read_csv("ours.csv")["prediction"] - predictions).max())`);
  expect(parseFloat(difference)).toBeLessThan(1e-9);
});

test("the documented recipe refuses the models and the cells that it could misread", async ({ skip }) => {
  skip(!python, REASON);
  put(
    "slashes/new.csv",
    table("day,y", 60, (i) => `0${1 + (i % 9)}/03/2024,${i}`),
  );
  await succeed("train slashes/new.csv --label y --date-order dmy --rounds 1 --workers 1 --out slashes/model.txt");
  for (const format of [1, 2]) put(`format-${format}/model.txt`, readFileSync(fixture(`format-${format}.model`)));
  const unread = { empty: ",", repeat: "day,y", control: "\x1f2024-03-01,1" };
  for (const [name, row] of Object.entries(unread)) {
    put(`${name}/model.txt`, get("slashes/model.txt"));
    put(`${name}/new.csv`, `day,y\n2024-03-01,1\n${row}\n`);
  }
  const refusals = run(`
import os
for name in "empty", "repeat", "control", "slashes", "format-1", "format-2":
    os.chdir(name)
    try: exec(${JSON.stringify(RECIPE)}, {})
    except SystemExit as refusal: print(refusal)
    os.chdir("..")`);
  expect(refusals).toMatch(/^(.*an empty row or a repeated header.*\n){2}.*cannot read '\\x1f/);
  expect(refusals).toMatch(/\n.*cannot read '0\d\/03\/2024'.*\n(.*edition 1, or expects decimal commas.*\n){2}$/);
});

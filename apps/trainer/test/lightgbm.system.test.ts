import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { draw } from "../src/random";
import { folder, get, put, sampleRows, succeed, TASKS, toCsv } from "./harness";

const python = process.env.SILVIC_TEST_PYTHON;
const REASON = "SILVIC_TEST_PYTHON does not name a Python with lightgbm, pandas and pyarrow";

const run = (script: string): string => execFileSync(python!, ["-c", script], { cwd: folder, encoding: "utf8" });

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

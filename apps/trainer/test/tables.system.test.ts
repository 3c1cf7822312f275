/** Tables that are easy to misread, through the commands. */

import { expect, test } from "vitest";
import { draw } from "../src/random";
import { get, put, soleError, start, succeed, table } from "./harness";

async function train(name: string, content: string, flags = "") {
  put(`${name}.csv`, content);
  const command = `train ${name}.csv --label y --workers 1 --learning-rate 0.5 --out ${name}.txt --json ${flags}`;
  const summary = JSON.parse(await succeed(command.trim()));
  return { ...summary, readAs: summary.columns.map(({ readAs }) => readAs) };
}

const rmse = async (model: string, data = model, flags = ""): Promise<number> =>
  JSON.parse(await succeed(`evaluate ${model}.txt ${data}.csv --json${flags}`)).metrics.rmse;

test.concurrent("a model remembers how its table was read, and a flag overrides that", async () => {
  const content = table(
    "x;day;z;y",
    300,
    (i) => `${i % 3 ? i : -999};0${1 + (i % 2)}/03/2024;1.${i % 2}00;${i % 3 ? 0 : 90}`,
  );
  await train("told", content, "--objective regression --missing=-999 --date-order dmy --decimal comma");
  expect(await rmse("told")).toBeLessThan(0.01);
  expect(await rmse("told", "told", " --missing=?")).toBeGreaterThan(10);
});

test.concurrent.each([
  ["no header", table("1.5,2.5,ham", 99, (i) => `${i}.5,2.5,${i > 60 ? "y" : "ham"}`), "", /line 1: .*needs a header/],
  [
    "numbers among more placeholders",
    table("x,y", 300, (i) => `${i % 5 < 3 ? "?" : i / 8},${i}`),
    "",
    /"\?" is not a number.*--missing/,
  ],
  [
    "a class called NA",
    table("x,y", 60, (i) => `${i},${i % 2 ? "NA" : "EU"}`),
    "",
    /"NA" counts as missing.*--not-missing "NA"/,
  ],
  ["spaces between cells", table('"x" "y"', 60, (i) => `"${i}" 0.5 1.5`), "", /separated by spaces/],
  ["two validation files", "x,y\n1,2\n", " --valid a.csv --valid b.csv", /Give it once/],
  ["an objective that it lacks", "x,y\n1,2\n", " --objective poisson", /regression, binary, multiclass/],
])("a table with %s ends in an error that names the cause", async (name, content, flags, message) => {
  const file = `${name.replaceAll(" ", "-")}.csv`;
  put(file, content);
  expect(await soleError(start(`train ${file} --label y --workers 1${flags}`).ended)).toMatch(message);
});

test.concurrent("a repeated header is skipped with a notice, and NA can be kept as a class", async () => {
  const { label, rows, notices } = await train(
    "twice",
    table("x,y", 101, (i) => (i === 50 ? "x,y" : `${"abc"[i % 3]},${i % 2 ? "NA" : "EU"}`)),
    "--not-missing NA",
  );
  expect([label.classes, rows.train, notices]).toEqual([
    ["EU", "NA"],
    100,
    [expect.stringContaining("line 52: the header is repeated")],
  ]);
});

test.concurrent("codes keep their spelling, and 1.0 is 1 where the table has only one of them", async () => {
  const codes = ["1.1", "1.10", "01", "1"];
  expect(
    (
      await train(
        "codes",
        table("x,y", 200, (i) => `${codes[i % 4]},${10 * (i % 4)}`),
        "--categorical x",
      )
    ).readAs[0],
  ).toBe("category (4)");
  expect(await rmse("codes")).toBeLessThan(0.01);
  await train(
    "stores",
    table("x,y", 200, (i) => `${i % 4},${10 * (i % 4)}`),
    "--categorical x",
  );
  put(
    "floats.csv",
    table("x,y", 4, (i) => `${i}.0,${10 * i}`),
  );
  expect(await rmse("stores", "floats")).toBeLessThan(0.01);
});

test.concurrent("months, clocks and JavaScript's dates are times", async () => {
  const row = (i: number): string =>
    `${2000 + i}-03,${i % 24}:30:00,Mon Jan 01 2024 ${10 + (i % 9)}:00:00 GMT+0100 (Central European Standard Time),${i}`;
  expect((await train("times", table("a,b,c,y", 90, row))).readAs).toEqual(["date", "time", "date", "label"]);
});

test.concurrent("600 categories are all learnt, and a table of unknown ones gets a warning", async () => {
  const shops = (prefix: string): string =>
    table("shop,y", 18_000, (i) => `${prefix}${i % 600},${(3 * draw(1, i % 600)).toFixed(3)}`);
  expect((await train("shops", shops("s"))).readAs[0]).toBe("category (600)");
  expect(await rmse("shops")).toBeLessThan(0.1);
  put("others.csv", shops("t"));
  expect((await start("predict shops.txt others.csv").ended).stderr).toMatch(
    /warning: .*100% of the values in column "shop" are not among/,
  );
});

test.concurrent("identifiers stay out of the model, and LightGBM's spellings of flags work", async () => {
  const content = table("email,x,y", 200, (i) => `user${i}@example.com,${i},${i % 2}`);
  const { notices, label } = await train(
    "ids",
    content,
    "--objective regression_l2 --bagging_fraction 0.5 --bagging_freq 0",
  );
  expect([notices, label.objective]).toEqual([[expect.stringContaining('"email" is left out')], "regression"]);
  expect(get("ids.txt")).not.toContain("example.com");
  await train("unsampled", content, "--objective regression");
  expect(get("ids.txt")).toBe(get("unsampled.txt"));
});

/** Tables that are read, but perhaps not as their writers meant. */

import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { DataRequest } from "../src/columns/discover";
import { draw } from "../src/random";
import { folder, put, sampleRows, table, toCsv } from "./harness";
import { discoverOn } from "./in-process";

let tables = 0;

/** The warnings about a file, or about a folder of parts. They must be the same for one worker and for three. */
async function warnings(content: string | string[], request: Partial<DataRequest> = {}): Promise<string> {
  const name = `table-${tables++}`;
  if (typeof content === "string") put(name, content);
  else content.forEach((part, i) => put(`${name}/${i}.csv`, part));
  const notices = async (world: number) => (await discoverOn(world, join(folder, name), request)).source.notices;
  const alone = await notices(1);
  expect(await notices(3)).toEqual(alone);
  return alone.join("\n");
}

describe("one value in two spellings", () => {
  const parts = (a: string[], b: string[]): string[] =>
    [a, b].map((each) => table("x,y", 30, (i) => `${each[i % each.length]},${each[i % each.length]}`));

  test("is shown for classes", async () => {
    const found = await warnings(parts(["0", "1", "2"], ["0.0", "1.0", "2.0"]), { objective: "multiclass" });
    expect(found).toMatch(/the label "y" has both "0" and "0.0"/);
  });

  test.each([
    [["1", "2", "3"], ["1.0", "2.0", "3.0"], /column "x" has both "1" and "1.0"/],
    [["True", "False"], ["1", "0"], /column "x" has both "0" and "False"/],
  ])("is shown for the categories %j and %j", async (a, b, message) => {
    expect(await warnings(parts(a, b), { categorical: ["x"] })).toMatch(message);
  });

  test("is not found in codes", async () => {
    expect(await warnings(parts(["1.1", "01"], ["1.10", "1"]), { categorical: ["x"], objective: "multiclass" })).toBe(
      "",
    );
  });
});

describe("a row of totals", () => {
  const sum = (cell: (i: number) => number): number =>
    Array.from({ length: 100 }, (_, i) => cell(i)).reduce((a, b) => a + b);
  const [quantity, amount] = [(i: number) => 1 + (i % 17), (i: number) => 100 * draw(1, i)];
  const rows = table("shop,quantity,y", 100, (i) => `${"abc"[i % 3]},${quantity(i)},${amount(i).toFixed(1)}`);
  const totals = `Summe,${sum(quantity)},${sum(amount).toFixed(1)}\n`;
  const profit = (i: number): number => Math.round(100 * draw(2, i)) - 45;

  test.each<[string, string | string[], RegExp]>([
    ["at the bottom", `${rows}${totals},,\n`, /, line 102: this looks like a row of totals.*"y", "quantity"/],
    ["at the top", rows.replace("\n", `\n${totals}`), /, line 2: this looks like a row of totals/],
    ["in the middle", rows.replace(/(.*\n){50}/, `$&${totals}`), /, line 51: .*if it is one, remove it$/],
    [
      "above a row of means",
      `${rows}${totals}Mittel,${sum(quantity) / 100},${sum(amount) / 100}\n`,
      /line 102: .*"y", "quantity"/,
    ],
    [
      "only in the label",
      table("a,b,c,d,e,y", 101, (i) => `1,2,3,4,5,${i < 100 ? quantity(i) : sum(quantity)}`),
      /line 102: .* in "y";/,
    ],
    ["with no title, and a mean", `${rows},9,${sum(amount).toFixed(1)}\n`, /line 102: .* in "y";/],
    ["with decimal commas", (rows + totals).replaceAll(",", ";").replaceAll(".", ","), /line 102: .*"y", "quantity"/],
    ["of gains and losses", `${table("x,y", 100, (i) => `a,${profit(i)}`)},${sum(profit)}\n`, /line 102: /],
    ["in some parts", [rows, rows + totals, rows + totals, rows], /1\.csv, line 102: .* and 1 more like it/],
  ])("is named when it is %s", async (_, content, message) => {
    expect(await warnings(content)).toMatch(message);
  });

  test.each<[string, string]>([
    ["no such row", rows],
    ["an outlier", `${rows}a,5000,90000\n`],
    ["a rare flag", table("x,y", 100, (i) => `a,${i === 99 ? 3 : +(i < 3)}`)],
    ["signs that happen to add up", table("x,y", 100, (i) => `a,${i % 2 && i < 99 ? -1 : 1}`)],
    [
      "one chance sum among many columns",
      table("a,b,c,d,e,y", 100, (i) => `${i === 99 ? 6 : +(i < 6)},${i},${i},${i},${i},${i}`),
    ],
  ])("is not found in a table with %s", async (_, content) => {
    expect(await warnings(content)).toBe("");
  });
});

describe("numbers that are written as text", () => {
  const column = (cell: (i: number) => string): string => table("x,z,y", 120, (i) => `${cell(i)},${i},${i}`);

  test.each<[string, (i: number) => string, RegExp]>([
    [
      "a unit",
      (i) => `${40 + (i % 30)} kg`,
      /column "x" looks like numbers, but a cell such as "40 kg".*remove the unit/,
    ],
    ["two units", (i) => `${40 + (i % 30)}${i % 7 ? "kg" : "lb"}`, /looks like numbers/],
    ["a currency code", (i) => `CHF ${i % 30}.50`, /looks like numbers.*"CHF 0.50"/],
    ...["R$ #", "Rs. #", "kr #", "USD#", '#"', "#C", "# m2", "# l/100km"].map(
      (form): [string, (i: number) => string, RegExp] => [
        `the form ${form}`,
        (i) => form.replace("#", `${i % 30}`),
        /looks like numbers.*remove the unit/,
      ],
    ),
    ["a last minus", (i) => `${i}.50-`, /column "x" is left out: it looks like numbers.*"0.50-".*put the minus first/],
    ["a last minus on most", (i) => `${i % 40}.50${i % 4 ? "-" : ""}`, /looks like numbers.*put the minus first/],
  ])("are quoted when they have %s", async (_, cell, message) => {
    expect(await warnings(column(cell))).toMatch(message);
  });

  test("are quoted in a label", async () => {
    expect(await warnings(table("x,y", 120, (i) => `${i},${40 + (i % 30)} kg`))).toMatch(
      /the label "y" looks like numbers/,
    );
  });

  test("are left alone in a column that --categorical names", async () => {
    expect(
      await warnings(
        column((i) => `${i % 30} kg`),
        { categorical: ["x"] },
      ),
    ).toBe("");
  });

  test.each<[string, (i: number) => string]>([
    ["a few terms", (i) => `${12 * (1 + (i % 5))} months`],
    ["flats", (i) => `${i % 15}${"AB"[i % 2]}`],
    ["addresses", (i) => `${i % 30} ${["High St", "Mill Rd", "Elm Ave", "Park Ln", "Bay Way"][i % 5]}`],
    ["stock codes", (i) => `SKU ${i % 30}`],
    ["stock codes with no space", (i) => `SKU${i % 30}`],
    ["rooms", (i) => `A${i % 30}`],
    ["seats", (i) => `${i % 20}${"ABC"[i % 3]}`],
    ["half years", (i) => `${2000 + (i % 15)}H${1 + (i % 2)}`],
    ["age bands", (i) => `${5 * (i % 15)}-${5 * (i % 15) + 4}`],
  ])("are not found in %s", async (_, cell) => {
    expect(await warnings(column(cell))).toBe("");
  });
});

test("a clean table gets no warning", async () => {
  expect(await warnings(toCsv(sampleRows(300)), { label: "amount" })).toBe("");
});

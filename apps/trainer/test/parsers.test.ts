import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { binOf, cutEdges, padEdges } from "../src/binning/edges";
import { DAY_MS, parseDate } from "../src/tables/dates";
import { shortestDecimal } from "../src/tables/float32";
import { parseNumber } from "../src/tables/numbers";
import { openTable } from "../src/tables/open";
import { Records } from "../src/tables/records";
import { ALL_ROWS, pickShare } from "../src/tables/table";
import { cellText } from "../src/tables/cell-text";
import { tidy } from "../src/tables/text";
import { integerScale } from "../src/team";
import { put } from "./harness";

fc.configureGlobal({ seed: 1, numRuns: 300 });

test("records come back as Papa Parse wrote them, wherever the bytes are cut", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a1é ,"\n\r;'), maxLength: 5 });
  const table = fc.array(
    fc.array(cell, { maxLength: 3 }).map((row) => [...row, "x"]),
    { minLength: 1 },
  );
  fc.assert(
    fc.property(table, fc.constantFrom("\n", "\r\n", "\r"), fc.nat(), (rows, newline, at) => {
      const bytes = Buffer.from(rows.map((row) => Papa.unparse([row])).join(newline));
      const records = new Records(44);
      const found: string[][] = [];
      const scan = (part: Buffer, final: boolean): number => {
        const taken = records.scan(part, final);
        for (let r = 0; r < records.count; r++) {
          found.push(
            Array.from({ length: records.width(r) }, (_, c) => cellText(part, records.start(r, c), records.end(r, c))),
          );
        }
        return taken;
      };
      scan(bytes.subarray(scan(bytes.subarray(0, at % bytes.length), false)), true);
      expect(found).toEqual(rows.map((row) => row.map(tidy)));
    }),
  );
});

test("the fast path and the slow path read a number as JavaScript does", async () => {
  const texts = fc
    .sample(fc.tuple(fc.double({ min: -1e12, max: 1e12, noNaN: true }), fc.nat(12)), 3000)
    .map(([x, digits]) => x.toFixed(digits));
  const table = await openTable(put("numbers.csv", `x\n${texts.join("\n")}`), ["x"]);
  const values = new Float64Array(texts.length);
  for await (const batch of table.batches([0]))
    batch.plain(0, pickShare(batch, ALL_ROWS), true, values.subarray(batch.start));
  const expected = texts.map((text) => Number(text) + 0);
  expect([...values]).toEqual(expected);
  expect(texts.map((text) => parseNumber(text.replace(".", ","), "comma"))).toEqual(expected);
});

test.each([
  ["1,234.5", 1234.5, NaN],
  ["1.234,5", NaN, 1234.5],
  ["1,234", 1234, 1.234],
  ["0,234", NaN, 0.234],
  ["1 234", 1234, 1234],
  ["($12)", -12, -12],
  ["7 %", 0.07, 0.07],
  ["−1e-3", -0.001, -0.001],
  ["0x10", NaN, NaN],
  ["-", NaN, NaN],
])("%s is %d with a decimal point and %d with a comma", (text, point, comma) => {
  expect([parseNumber(text, "point"), parseNumber(text, "comma")]).toEqual([point, comma]);
});

test("dates are days since 1970", () => {
  const date = fc.date({ min: new Date("1000-01-01"), max: new Date("9999-01-01"), noInvalidDate: true });
  fc.assert(fc.property(date, (each) => parseDate(each.toISOString(), "dmy") === each.getTime() / DAY_MS));
  for (const text of ["2024-03-05 14:00", "5 Mar 2024 2:00 pm", "March 5, 2024 15:00+01:00", "05.03.24 14:00"]) {
    expect(parseDate(text, "mdy"), text).toBe(Date.UTC(2024, 2, 5, 14) / DAY_MS);
  }
  for (const text of ["2023-02-29", "1.2.10", "2024-01-01 25:00"]) expect(parseDate(text, "dmy"), text).toBeNaN();
});

test("a value's bin is the first whose edge it does not pass", () => {
  fc.assert(
    fc.property(fc.float64Array({ maxLength: 600, size: "max" }), fc.integer({ min: 2, max: 255 }), (values, bins) => {
      const edges = cutEdges([values], bins);
      const padded = padEdges(edges);
      const right = (value: number): boolean =>
        value !== value || binOf(padded, value) === edges.findIndex((edge) => value <= edge);
      return edges.length <= bins && edges.every((edge, i) => i === 0 || edge > edges[i - 1]!) && values.every(right);
    }),
    { numRuns: 60 },
  );
});

test("the integer scale keeps sums exact, and wastes few bits", () => {
  fc.assert(
    fc.property(
      fc.double({ min: 1e-100, max: 1e100, noNaN: true }),
      fc.integer({ min: 1, max: 2 ** 30 }),
      (largest, rows) => {
        const most = largest * integerScale(largest, rows) * rows;
        return most <= 2 ** 52 && most > 2 ** 49;
      },
    ),
  );
});

test("a float32 made from a decimal of up to six digits gives that decimal back", () => {
  fc.assert(
    fc.property(fc.integer({ min: -999_999, max: 999_999 }), fc.integer({ min: -30, max: 30 }), (digits, power) => {
      const decimal = Number(`${digits}e${power}`);
      return shortestDecimal(Math.fround(decimal)) === decimal;
    }),
  );
});

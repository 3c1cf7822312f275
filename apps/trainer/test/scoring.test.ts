import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { draw } from "../src/random";
import { readModelFile, readModel, writeModel } from "../src/model/model-text";
import { fixture, get, put, sampleRows, soleError, start, succeed, toCsv } from "./harness";

const pinned = readFileSync(fixture("format-1.model"), "utf8");
put("pinned.txt", pinned);

const column = (csv: string, index: number): string[] =>
  Papa.parse<string[]>(csv.trimEnd(), { delimiter: "," })
    .data.slice(1)
    .map((row) => row[index]!);

test("a model of format 1 opens, and is written back as it was", () => {
  expect(writeModel(readModelFile(put("crlf.txt", pinned.replaceAll("\n", "\r\n"))))).toBe(pinned);
});

test("a model that is cut, changed or too new is refused", () => {
  for (let at = 0; at < pinned.length - 1; at += 7) {
    expect(() => readModel(pinned.slice(0, at), "m")).toThrow(/^m is /);
    expect(() => readModel(`${pinned.slice(0, at)}#${pinned.slice(at + 1)}`, "m")).toThrow(/^m is /);
  }
  expect(() => readModel(pinned.replace("silvic_format=1", "silvic_format=3"), "m")).toThrow(/format 3/);
});

test("leaves have the values that the penalties give", async () => {
  put("steps.csv", "x,y\n1,0\n1,0\n1,3\n2,9\n2,9\n2,9\n");
  await succeed(
    "train steps.csv --label y --rounds 1 --learning-rate 0.5 --min-rows 3 --l1 2 --l2 1 --workers 1 --out steps.txt",
  );
  // The mean is 5, and each side's residuals add up to 12: 0.5 × (12 − 2) ÷ (3 + 1).
  expect(column(await succeed("predict steps.txt steps.csv"), 0).map(Number)).toEqual([
    3.75, 3.75, 3.75, 6.25, 6.25, 6.25,
  ]);
});

test("any feature of a wide file can be learnt from", async () => {
  const rows = Array.from({ length: 5000 }, (_, row) =>
    Array.from({ length: 53 }, (_, x) => +(draw(x * 7919, row) < 0.5)),
  );
  const lines = rows.map((row) => [...row, row.reduce((a, b) => a + b)].map(String));
  put("wide.csv", toCsv([[...rows[0]!.map((_, x) => `x${x}`), "y"], ...lines]));
  await succeed("train wide.csv --label y --rounds 150 --leaves 3 --eta 1 --workers 1 --out wide.txt");
  expect(JSON.parse(await succeed("evaluate wide.txt wide.csv --json")).metrics.rmse).toBeLessThan(1);
});

test("predict matches columns by name, takes an unseen category as missing, and writes no formula", async () => {
  put(
    "new.csv",
    "id,weight,day,town,age,size\n=1+1,1,2024-05-05,Atlantis,9,30\n-5,1,2024-05-05,,9,30\n@a,1,2024-05-05,Köln,9,79\n",
  );
  await succeed("predict pinned.txt new.csv --keep id --out predicted.csv");
  expect(get("predicted.csv")).toMatch(/^id,p_yes\n/);
  expect(column(get("predicted.csv"), 0)).toEqual(["'=1+1", "-5", "'@a"]);
  const [unseen, missing, large] = column(get("predicted.csv"), 1).map(Number);
  expect(unseen).toBe(missing);
  expect(large).toBeGreaterThan(missing!);
  expect(await soleError(start("predict pinned.txt new.csv --out new.csv").ended)).toContain("cannot write new.csv");
});

test("evaluate's weighted AUC is the share of pairs in the right order", async () => {
  const [, ...rows] = sampleRows(300);
  put("rows.csv", toCsv(sampleRows(300)));
  const chances = column(await succeed("predict pinned.txt rows.csv"), 0).map(Number);
  let [won, all] = [0, 0];
  for (const [i, a] of rows.entries()) {
    for (const [j, b] of rows.entries()) {
      if (a[6] !== "yes" || b[6] !== "no") continue;
      all += Number(a[4]) * Number(b[4]);
      won += (Number(a[4]) * Number(b[4]) * (1 + Math.sign(chances[i]! - chances[j]!))) / 2;
    }
  }
  expect(JSON.parse(await succeed("evaluate pinned.txt rows.csv --weight weight --json")).metrics.auc).toBeCloseTo(
    won / all,
    10,
  );
});

test("a column's name stays text in the report", async () => {
  put("names.csv", toCsv(sampleRows(100)).replace("size", "<script>alert(1)</script>"));
  await succeed("train names.csv --label amount --rounds 2 --workers 1 --report report.html");
  expect(get("report.html")).toContain("&#60;script&#62;alert(1)");
  expect(get("report.html")).not.toContain("<script");
});

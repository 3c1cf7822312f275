import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { readDatasets } from "../src/binning/read";
import { cutEdges } from "../src/binning/edges";
import { type DataRequest, discover } from "../src/columns/discover";
import { LIMITS } from "../src/limits";
import { ALONE } from "../src/tables/table";
import { put, sampleRows, toCsv } from "./harness";

/** All that boosting sees of a file. */
async function read(content: string | Uint8Array, request: Partial<DataRequest> = {}): Promise<unknown> {
  const data = put("in.csv", content);
  const found = await discover({ data, label: "sold", categorical: [], ignore: [], missing: [], ...request }, ALONE);
  const binnings = found.features.map((feature, i) => {
    const edges = feature.kind === "category" ? undefined : cutEdges([found.samples[i]!], 255);
    return { edges, missing: feature.kind === "category" ? feature.categories.length : edges!.length };
  });
  return {
    features: found.features,
    label: found.label,
    binnings,
    rows: await readDatasets(found.source, binnings, ALONE),
  };
}

const rows = sampleRows(200);
const clean = toCsv(rows);
const each = (change: (cell: string) => string): string[][] => rows.map((row) => row.map(change));
const dates = (form: string): string => clean.replace(/(\d{4})-(\d\d)-(\d\d)/g, form);

describe("reads as the clean file does", () => {
  test.each<[string, string | Uint8Array, Partial<DataRequest>?]>([
    ["tabs", toCsv(rows, "\t")],
    [
      "semicolons and decimal commas",
      toCsv(
        each((cell) => cell.replace(/(\d)\.(\d)/, "$1,$2")),
        ";",
      ),
    ],
    ["gzip", gzipSync(clean)],
    ["a BOM and CRLF", `\ufeff${toCsv(rows, ",", "\r\n")}`],
    ["a label in capitals", clean.replace("sold", "SOLD")],
    ["CR alone", toCsv(rows, ",", "\r")],
    ["UTF-16", Buffer.from(`\ufeff${clean}`, "utf16le")],
    ["big-endian UTF-16 with no BOM", Buffer.from(clean, "utf16le").swap16()],
    ["Windows-1252", Buffer.from(clean.replaceAll("Š", "\x8a"), "latin1")],
    ["decomposed accents", clean.normalize("NFD")],
    ["quotes everywhere", toCsv(each((cell) => `"${cell}"`))],
    ["spaces round cells", toCsv(each((cell) => ` ${cell} `))],
    ["a title, blank lines and empty rows", `Sales, 2024\n\n${toCsv(rows, ",", "\n\n")},,,,,,,\n`],
    ["NA", toCsv(each((cell) => cell || "NA"))],
    ["a number for missing", toCsv(each((cell) => cell || "-999")), { missing: ["-999"] }],
    ["an unnamed index", toCsv(rows.map((row, i) => [i ? String(i) : "", ...row]))],
    [
      "quoted newlines in an ignored column",
      toCsv(rows.map((row, i) => [i ? '"a\n""b"",\r\nc"' : "note", ...row])),
      { ignore: ["note"] },
    ],
    ["the day first", dates("$3/$2/$1")],
    ["the month first", dates("$2/$3/$1")],
  ])("with %s", async (_, content, request) => {
    expect(await read(content, request)).toEqual(await read(clean));
  });
});

const many = (count: number, row: (i: number) => string): string =>
  Array.from({ length: count }, (_, i) => row(i)).join("");

test.each<[string, string | Uint8Array, RegExp]>([
  ["an empty file", "", /is empty/],
  ["a header alone", "x,sold\n", /no rows/],
  ["a short row", "x,sold\n1,a\n2\n", /line 3, column 2: the row has 1 cell/],
  ["a long row", "x,sold\n1,a\n2,b,c\n", /line 3, column 3: the row has 3 cells/],
  ["an open quote", 'x,sold\n1,"a\n2,b\n', /line 2, column 2: the quote/],
  ["two stray quotes", 'x,sold\n1,"a\n2,"b\n', /line 2, column 2: the quote/],
  ["a repeated name", "x,x,sold\n1,2,a\n", /columns 1 and 2 are both named "x"/],
  ["an ambiguous date", "x,sold\n01/02/2024,a\n03/04/2024,b\n", /line 2, column 1.*--date-order/],
  ["an ambiguous number", "x;sold\n7;a\n1.234;b\n", /line 3, column 1.*--decimal/],
  ["both decimal marks", 'x,sold\n1.5,a\n2.5,b\n"3,5",a\n', /line 4, column 1.*"3,5" is not a number/],
  ["a stray word in the label", "x,sold\n1,0\n2,1\n3,one\n", /line 4, column 2.*"one" is not a number/],
  ["a few numbers with the minus last", "x,sold\n1,a\n2,b\n3-,a\n", /"3-" is not a number.*put the minus first/],
  ["one class", "x,sold\n1,a\n2,a\n", /nothing to learn/],
  ["a cut gzip file", gzipSync(clean).subarray(0, 900), /damaged or cut short/],
  ["a cut Parquet file", "PAR1 and no more", /Parquet/],
  ["too long a line", `x,sold\n${"1".repeat(LIMITS.lineBytes + 1)},a\n`, /line 2: the row is longer than the limit/],
  ["too many columns", `sold${many(LIMITS.columns, (i) => `,c${i}`)}\n`, /more than 10,000 columns/],
  ["too many classes", `x,sold\n${many(LIMITS.classes + 1, (i) => `1,c${i}\n`)}`, /more than 1,000 classes/],
  [
    "too many categories",
    `x,sold\n${many(LIMITS.categories + 1, (i) => `c${i},0\nc${i},1\n`)}`,
    /more than 65,536 different/,
  ],
])("refuses %s", async (_, content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

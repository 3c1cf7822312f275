/** Folders whose parts are not all alike. */

import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { DataRequest } from "../src/columns/discover";
import { folder, put, table } from "./harness";
import { discoverOn } from "./in-process";

const plain = table("x,y", 30, (i) => `${i % 7},${i}`);
const noted = table("note,y,x", 30, (i) => `n${i % 2},${i},${i % 7}`);
let tables = 0;

describe.each([1, 3])("with %i workers", (world) => {
  /** The number of rows, and the names of the features. */
  async function read(files: Record<string, string>, request: Partial<DataRequest> = {}): Promise<unknown[]> {
    const name = `table-${tables++}`;
    for (const [path, content] of Object.entries(files)) put(`${name}/${path}`, content);
    const { source, features } = await discoverOn(world, join(folder, name), request);
    return [source.rows, ...features.map((each) => each.name)];
  }

  test.each<[string, Record<string, string>, Partial<DataRequest>?]>([
    ["an ignored column in the first part only", { a: noted, b: plain }, { ignore: ["note"] }],
    ["an ignored column in the last part only", { a: plain, b: noted }, { ignore: ["note"] }],
    ["an unnamed column in the first part only", { a: noted.replace("note", ""), b: plain }],
    ["an unnamed column in the last part only", { a: plain, b: noted.replace("note", "") }],
    ["pandas's empty frames", { a: '""\n', b: plain, c: '""\n', d: plain }],
  ])("a folder is read with %s", async (_, files, request) => {
    expect(await read(files, request)).toEqual([60, "x"]);
  });

  test("a folder's column may start with an underscore", async () => {
    const files = { "_year=2023/a": plain, "_year=2024/a": plain, "_temporary/a": plain, _SUCCESS: "x" };
    expect(await read(files)).toEqual([60, "x", "_year"]);
  });

  test("a run of edition 2 still skips such a folder beside its parts", async () => {
    expect(await read({ a: plain, "_year=2024/a": plain }, { edition: 2 })).toEqual([30, "x"]);
  });

  test("a comma in a later part's text casts no doubt on the decimal points", async () => {
    const part = (tags: string): string => table("x,tags,y", 9, (i) => `47.67${i},${i ? "none" : tags},${i}`);
    expect(await read({ a: part("none"), b: part('"3,4"') })).toEqual([18, "x", "tags"]);
  });

  test.each<[string, Record<string, string>, RegExp]>([
    ["a feature that the first part lacks", { a: plain, b: noted }, /a lacks "note", which another part has.*--ignore/],
    ["a feature that the last part lacks", { a: noted, b: plain }, /b lacks "note"/],
    ["a feature that differs from another only in case", { a: plain, b: noted.replace("note", "X") }, /a lacks "X"/],
    ["a part with no header", { a: plain, b: "1,1\n2,2\n" }, /b has none of the columns of .*needs a header/],
    ["only hidden files", { _a: plain }, /no file to read; names that start with "." or "_" are skipped/],
    [
      "a quote that Spark escaped",
      { a: table("x,y", 30, (i) => `"TV 32\\"",${i}`) },
      /line 2, .*writes a quote as \\"/,
    ],
    ["such a quote before a comma", { a: `${plain}"a \\"b\\", c",1\n` }, /line 32, .*writes a quote as \\"/],
    ["a quote that is only left open", { a: `${plain}"a,1\n` }, /is not closed$/],
  ])("the error names the cause for %s", async (_, files, message) => {
    await expect(read(files)).rejects.toThrow(message);
  });
});

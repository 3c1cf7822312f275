/** Parquet as Arrow writes it. */

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { shortestDecimal } from "../src/tables/float32";
import { folder, get, put, soleError, start, succeed, table } from "./harness";
import { discoverOn } from "./in-process";

const python = process.env.SILVIC_TEST_PYTHON;
beforeEach(({ skip }) => skip(!python, "SILVIC_TEST_PYTHON does not name a Python with pyarrow"));

function write(name: string, columns: string, options = ""): void {
  const script = `import numpy, os, pyarrow as a, pyarrow.parquet as p
n = numpy.arange(400, dtype="int32")
os.makedirs(os.path.dirname("./${name}"), exist_ok=True)
p.write_table(a.table(${columns}), "${name}", ${options})`;
  execFileSync(python!, ["-c", script], { cwd: folder });
}

const train = async (data: string, flags = "--workers 1") =>
  JSON.parse(await succeed(`train ${data} --label y --learning-rate 0.5 --json ${flags}`));
const rmse = async (data: string): Promise<number> =>
  JSON.parse(await succeed(`evaluate model.txt ${data} --json`)).metrics.rmse;

test("a string is text, whatever it spells", async () => {
  write("codes.parquet", '{"x": ["01", "1"] * 200, "y": n % 2 * 9.5 + n % 3 * 1e-9}');
  expect((await train("codes.parquet")).columns[0].readAs).toBe("category (2)");
});

test.each([
  ['a.array(n * 1000, a.time32("ms"))', 'a.array(n.astype("int64") * 10**6, a.time64("us"))'],
  ['a.array(n.astype("int64"), a.duration("s"))', 'a.array(n.astype("int64") * 10**9, a.duration("ns"))'],
])("%s means what another unit does", async (first, second) => {
  write("first.parquet", `{"x": ${first}, "y": n}`);
  write("second.parquet", `{"x": ${second}, "y": n}`);
  await train("first.parquet");
  expect(await rmse("first.parquet")).toBeLessThan(10);
  expect(await rmse("second.parquet")).toBe(await rmse("first.parquet"));
});

test("a column of nulls is read under LZ4, and a type that no model can use is named", async () => {
  write(
    "nulls.parquet",
    '{"x": n, "empty": a.nulls(400, a.float64()), "y": n}',
    'compression="lz4", data_page_version="2.0"',
  );
  expect((await train("nulls.parquet")).columns[1]).toMatchObject({ name: "empty", missing: 400 });
  write("lists.parquet", '{"x": [[1]] * 400, "y": n}');
  expect(await soleError(start("train lists.parquet --label y --workers 1").ended)).toMatch(/"x".* nested \(a list/);
});

test("a folder of parts gives the model of one file", async () => {
  write("whole.parquet", '{"x": n % 37, "y": n}', "row_group_size=90");
  for (const part of [0, 1])
    write(`parts/${part}.parquet`, `{"x": n[${200 * part}:][:200] % 37, "y": n[${200 * part}:][:200]}`);
  await train("whole.parquet", "--workers 2 --out whole.txt");
  await train("parts", "--workers 3 --out parts.txt");
  expect(get("parts.txt")).toBe(get("whole.txt"));
});

test("one large row group takes a few times its values' bytes, and 4,000 columns are read", async () => {
  const peak = async (data: string): Promise<number> =>
    (await train(data, "--workers 1 --rounds 1")).workers[0].peakMemory;
  write("small.parquet", '{"x": n, "y": n}');
  write(
    "tall.parquet",
    '{name: numpy.arange(10**6) % 251 / 2 for name in "abcdefghijklmnopqrsy"}',
    "row_group_size=10**6",
  );
  expect((await peak("tall.parquet")) - (await peak("small.parquet"))).toBeLessThan(2 * 20 * 8e6);
  write("wide.parquet", '{**{f"c{i}": n % (i + 2) for i in range(3999)}, "y": n}');
  expect((await train("wide.parquet", "--workers 1 --rounds 1")).columns).toHaveLength(4000);
});

test("a float32 is the decimal that it was made from, as a missing value and as a category", async () => {
  put(
    "decimals.csv",
    table("temp,dose,y", 400, (i) => `${i % 4 ? i % 4 : -999.9},0.${1 + (i % 3)},${(i % 4 || 9) + (i % 3)}`),
  );
  write(
    "floats.parquet",
    '{"temp": numpy.where(n % 4, n % 4, -999.9).astype("f"), "dose": ((1 + n % 3) / 10).astype("f"), "y": numpy.where(n % 4, n % 4, 9) + n % 3}',
  );
  const flags = "--workers 1 --missing=-999.9 --categorical dose";
  await train("decimals.csv", flags);
  expect(await rmse("floats.parquet")).toBeLessThan(0.01);
  await train("floats.parquet", `${flags} --out floats.txt`);
  expect(get("floats.txt")).toBe(get("model.txt"));
  const { notes } = await discoverOn(1, join(folder, "floats.parquet"), { missing: [String(Math.fround(-999.9))] });
  expect(notes[0]!.missing).toBe(100);
});

test("a float32 has the digits that NumPy prints", () => {
  const script = `import numpy
random = numpy.random.default_rng(1)
for x in numpy.concatenate([random.normal(size=9000) * 10.0 ** random.integers(-13, 6, 9000), 65536 + numpy.arange(999) / 128]).astype("f"): print(str(x))`;
  const decimals = execFileSync(python!, ["-c", script], { encoding: "utf8" }).trim().split("\n").map(Number);
  expect(decimals.map((each) => shortestDecimal(Math.fround(each)))).toEqual(decimals);
});

test("a column's type comes from all the parts that have values in it", async () => {
  write("typed/a.parquet", '{"code": a.nulls(400), "x": a.nulls(400, a.string()), "y": n}');
  write("typed/b.parquet", '{"code": ["01", "1"] * 200, "x": n % 9, "y": n}');
  write("typed/c.parquet", '{"code": n % 2 + 7, "x": a.nulls(400, a.string()), "y": n}');
  for (const world of [1, 3]) {
    const { notes } = await discoverOn(world, join(folder, "typed"));
    expect(notes.map(({ readAs }) => readAs)).toEqual(["category (4)", "number", "label"]);
  }
});

test("pandas's index, an ignored column and an empty frame need not match the other parts", async () => {
  write("unlike/a.parquet", '{"x": n, "y": n, "__index_level_0__": n}');
  write("unlike/b.parquet", '{"x": n, "y": n, "note": ["a"] * 400}');
  write("unlike/c.parquet", "{}");
  const { source, features } = await discoverOn(2, join(folder, "unlike"), { ignore: ["note"] });
  expect([source.rows, features]).toEqual([800, [{ name: "x", kind: "number" }]]);
});

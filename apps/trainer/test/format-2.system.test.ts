/** Files that the release before edition 3 wrote, from the tables that are made here. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { loadModel } from "../dist/index.js";
import { digest } from "../src/model/files";
import { fixture, folder, get, put, start, succeed, table } from "./harness";

const pinned = (name: string): string => readFileSync(fixture(name), "utf8");

/** Resumes from the first `rounds` of a pinned checkpoint, and expects the pinned model. */
async function expectResumes(name: string, command: string, rounds: number): Promise<void> {
  const [title, , body] = pinned(`${name}.checkpoint`).split("\n");
  const stored = JSON.parse(body!);
  const cut = JSON.stringify({ ...stored, rounds: stored.rounds.slice(0, rounds) });
  const saved = put(`${name}-${rounds}.ckpt`, `${title}\n${digest(cut)}\n${cut}\n`);
  const { stderr } = await start(
    `${command} --workers ${rounds === 1 ? 2 : 1} --checkpoint ${saved} --out ${name}-${rounds}.txt`,
  ).ended;
  expect(stderr).toContain(`resuming after round ${rounds}`);
  expect(get(`${name}-${rounds}.txt`)).toBe(pinned(`${name}.model`));
  expect(readFileSync(saved, "utf8")).toBe(pinned(`${name}.checkpoint`));
}

describe("from text with categories, dates, decimal commas and words for missing", () => {
  const row = (i: number): string => {
    const [region, day, price] = [["NA", "EU", "?"][i % 3], 1 + (i % 28), i % 7 ? `${1 + (i % 9)}.250,50` : "-999"];
    const y = 10 * (i % 3) + day + (i % 7 ? 4 * (i % 9) : 50) + 20 * (i % 2);
    return `${region};${day}/03/2024;${price};${i % 2 ? "True" : "False"};${y}`;
  };
  put("shop.csv", table("region;day;price;open;y", 300, row));
  // That release read 7.500 here as 7.5, and 1 and 0 as missing. Its checkpoint holds a fingerprint of those values.
  put(
    "valid.csv",
    table("region,day,price,open,y", 20, (i) => `EU,2024-03-09,${1 + (i % 9)}.500,${i % 2},${40 + i}`),
  );
  const command =
    "train shop.csv --label y --valid valid.csv --categorical open --missing=?,-999 --not-missing NA --rounds 3 --leaves 8 --eta 0.5";

  test.concurrent.each([1, 3])("the checkpoint resumes after round %i", (rounds) =>
    expectResumes("format-2", command, rounds),
  );

  test.concurrent("the model predicts what it did, but for a misread number", async () => {
    const expected = [34.45667835315972, 66.70552783072353, 59.58914305367628];
    put(
      "new.csv",
      "region;day;price;open\nNA;05/03/2024;1.250,50;True\n?;02/03/2024;-999;False\nEU;12/03/2024;7.500;True\n",
    );
    expect(await succeed(`predict ${fixture("format-2.model")} new.csv`)).toBe(`prediction\n${expected.join("\n")}\n`);
    const model = await loadModel(fixture("format-2.model"));
    const rows = [
      { region: "NA", day: "05/03/2024", price: "1.250,50", open: true },
      { region: "?", day: "02/03/2024", price: -999, open: false },
      { region: "EU", day: "12/03/2024", price: "7.500", open: 1 },
    ];
    expect(model.predict(rows).map((each) => each.prediction)).toEqual(expected);
  });
});

const python = process.env.SILVIC_TEST_PYTHON;

test("from Parquet with float32s and a first part of nulls, the files resume and predict as they did", async ({
  skip,
}) => {
  skip(!python, "SILVIC_TEST_PYTHON does not name a Python with pyarrow");
  const script = `import numpy, os, pyarrow as a, pyarrow.parquet as p
n = numpy.arange(300)
os.mkdir("parts")
for name, code in ("a", a.nulls(300)), ("b", ["01", "1", "2"] * 100):
  dose, temp = ((1 + n % 2) / 10).astype("f"), numpy.where(n % 5, n % 7 / 10, -999.9).astype("f")
  p.write_table(a.table({"code": code, "dose": dose, "temp": temp, "y": n % 2 * 9 + n % 3 + n % 7}), f"parts/{name}.parquet")`;
  execFileSync(python!, ["-c", script], { cwd: folder });
  const command = "train parts --label y --categorical dose --missing=-999.9 --rounds 2 --leaves 5 --eta 0.5";
  await expectResumes("format-2-parquet", command, 1);
  const { stdout, stderr } = await start(`evaluate ${fixture("format-2-parquet.model")} parts --json`).ended;
  expect(JSON.parse(stdout).metrics.rmse).toBe(1.9078943743721466);
  expect(stderr).toMatch(/"temp" holds float32 values.* cannot match with -999.9; train the model again/);
});

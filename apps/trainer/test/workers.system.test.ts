import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { launch } from "@silvic/launch";
import { expect, test } from "vitest";
import { BIN, folder, get, put, sampleRows, soleError, start, succeed, TASKS, toCsv, whenPrinted } from "./harness";

put("data.csv", toCsv(sampleRows(1500)));

const SAMPLED =
  "--weight weight --row-fraction 0.7 --feature-fraction 0.8 --l1 0.1 --lambda_l2 1 --valid-fraction 0.2 --seed 3";

test.each(Object.entries(TASKS))("one, two and three workers write the same %s model", async (objective, task) => {
  const summaries = await Promise.all(
    [1, 2, 3].map(async (workers) => {
      const flags = `${SAMPLED} --rounds 200 --leaves 8 --eta 0.7 --early-stopping 2 --workers ${workers} --json`;
      const env = workers === 3 ? { SILVIC_BACKEND: "portable" } : {};
      return JSON.parse(await succeed(`train data.csv ${task} ${flags} --out ${workers}.txt`, env));
    }),
  );
  expect(get("2.txt")).toBe(get("1.txt"));
  expect(get("3.txt")).toBe(get("1.txt"));
  const [{ label, metrics, rounds }, , three] = summaries;
  expect(label.objective).toBe(objective);
  expect(rounds.grown).toBe(rounds.kept + 2);
  expect(three).toMatchObject({ backend: "portable", rounds, workers: { length: 3 } });
  for (const name of Object.keys(metrics)) expect(three.metrics[name]).toBeCloseTo(metrics[name], 9);
  if (objective === "regression") expect(metrics.rmse).toBeLessThan(12);
  else expect(metrics.accuracy).toBeGreaterThan(0.8);
});

test("workers with no rows, or none of a class or category, change nothing", async () => {
  put("tiny.csv", "x,c,y\n1,a,p\n2,b,q\n3,7,r\n");
  const command = "train tiny.csv --label y --min-rows 1 --rounds 3";
  await Promise.all([1, 4].map((workers) => succeed(`${command} --workers ${workers} --out tiny${workers}.txt`)));
  expect(get("tiny4.txt")).toBe(get("tiny1.txt"));
  expect(get("tiny1.txt")).toContain("num_leaves=2");
});

test("under a launcher, each process is one rank", async () => {
  const command = `train data.csv ${TASKS.binary} --rounds 3 --json`;
  const lines: string[] = [];
  await launch([process.execPath, BIN, ...command.split(" "), "--out", "launched.txt"], {
    world: 3,
    cwd: folder,
    onLine: ({ stream, line }) => void (stream === "stdout" && lines.push(line)),
  });
  await succeed(`${command} --workers 1 --out alone.txt`);
  expect(lines.map((line) => JSON.parse(line).workers.length)).toEqual([3]);
  expect(JSON.parse(lines[0]!).writtenOn).toEqual({ host: hostname(), folder: realpathSync(folder) });
  expect(get("launched.txt")).toBe(get("alone.txt"));
});

const spoil = (name: string, row: number, column: number, text: string): string => {
  const rows = sampleRows(50);
  rows[row]![column] = text;
  put(name, toCsv(rows));
  return name;
};

test.concurrent.each([
  ["absent.csv --label sold", "cannot read absent.csv: no such file"],
  ["data.csv --label price", 'no column "price" for --label; its columns are "size", "age"'],
  [`${spoil("word.csv", 12, 0, "oops")} --label sold`, 'word.csv, line 13, column 1 ("size"): "oops" is not a number'],
  [`${spoil("gap.csv", 12, 6, "")} --label sold`, 'gap.csv, line 13, column 7 ("sold"): the label is missing'],
])("train %s ends in one error and no model", async (flags, message) => {
  expect(await soleError(start(`train ${flags} --workers 2 --out none.txt`).ended)).toContain(message);
  expect(existsSync(join(folder, "none.txt"))).toBe(false);
});

test.skipIf(!existsSync(`/proc/self/task/${process.pid}/children`))(
  "a killed worker ends the run in one error",
  async () => {
    put("earlier.txt", "an earlier model");
    const { child, ended } = start(`train data.csv ${TASKS.binary} --rounds 100000 --workers 2 --out earlier.txt`);
    await whenPrinted(child, /round 1\//);
    const read = (path: string): string => readFileSync(path, "utf8");
    const children = read(`/proc/${child.pid}/task/${child.pid}/children`).trim().split(" ");
    process.kill(Number(children.findLast((pid) => read(`/proc/${pid}/cmdline`).includes("rank-main"))), "SIGKILL");
    expect(await soleError(ended)).toMatch(/^error: worker \d was killed by SIGKILL/);
    expect(get("earlier.txt")).toBe("an earlier model");
    expect(readdirSync(folder).filter((name) => name.endsWith(".tmp"))).toEqual([]);
  },
);

test.skipIf(!existsSync(`/proc/self/task/${process.pid}/children`)).each([0, 2])(
  "with --min-workers, the others finish the same model after worker %i is killed",
  async (victim) => {
    const command = `train data.csv ${TASKS.multiclass} ${SAMPLED} --rounds 300 --leaves 6`;
    const { child, ended } = start(`${command} --workers 3 --min-workers 2 --out survived.txt`);
    await whenPrinted(child, /round 30\//);
    const read = (path: string): string => readFileSync(path, "utf8");
    const children = read(`/proc/${child.pid}/task/${child.pid}/children`).trim().split(" ");
    process.kill(
      Number(children.find((pid) => read(`/proc/${pid}/environ`).includes(`SILVIC_RANK=${victim}\0`))),
      "SIGKILL",
    );
    const { code, stdout, stderr } = await ended;
    expect(code, stderr).toBe(0);
    expect(stderr).toMatch(
      new RegExp(`Lost worker ${victim}. Going on with 2 workers\n[^]*resuming after round \\d\\d`),
    );
    expect(stdout).toMatch(new RegExp(`^Lost +worker ${victim};`, "m"));
    await succeed(`${command} --workers 1 --out unbroken.txt`);
    expect(get("survived.txt")).toBe(get("unbroken.txt"));
  },
);

test("a folder of parts gives the model of the parts joined, on any number of workers", async () => {
  const [header, ...rows] = sampleRows(1500);
  mkdirSync(join(folder, "parts"));
  [0, 10, 10, 900, 1500].reduce(
    (from, to, at) => (put(`parts/part-${at}.csv`, toCsv([header!, ...rows.slice(from, to)])), to),
  );
  for (const name of ["_SUCCESS", ".part-1.csv.crc"]) put(`parts/${name}`, "not a table");
  const train = (data: string, workers: number) =>
    succeed(
      `train ${data} ${TASKS.binary} ${SAMPLED} --rounds 5 --workers ${workers} --out ${data}${workers}.txt`,
    ).then(() => get(`${data}${workers}.txt`));
  expect(new Set(await Promise.all([train("data.csv", 1), train("parts", 1), train("parts", 3)])).size).toBe(1);
});

test("ranks that find different files at one path are named", async () => {
  for (const rank of [0, 1, 2]) {
    mkdirSync(join(folder, `host${rank}`));
    put(`host${rank}/data.csv`, `x,y\n1,2\n3,${rank === 2 ? 5 : 4}\n`);
  }
  const command = [
    "sh",
    "-c",
    'cd host$SILVIC_RANK && exec "$@"',
    "sh",
    process.execPath,
    BIN,
    "train",
    "data.csv",
    "--label",
    "y",
  ];
  await expect(launch(command, { world: 3, cwd: folder, onLine() {} })).rejects.toMatchObject({
    output: expect.stringContaining("differs between ranks 0 and 1, and rank 2"),
  });
});

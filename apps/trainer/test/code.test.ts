import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { loadModel, train } from "../dist/index.js";
import { fixture, folder, get, put, sampleRows, succeed, TASKS, toCsv } from "./harness";

const [header, ...cells] = sampleRows(600);
const data = put("data.csv", toCsv([header!, ...cells]));
const valueOf = (text: string, name: string) =>
  text === "" ? null : name === "day" ? new Date(text) : Number.isNaN(Number(text)) ? text : Number(text);
const rows = cells.map((row) => Object.fromEntries(header!.map((name, at) => [name, valueOf(row[at]!, name)])));

test.concurrent.each(Object.entries(TASKS))(
  "from rows, the %s model and its predictions are the commands'",
  async (name, flags) => {
    const [, label, , ignore] = flags.split(" ");
    const rounds = [];
    const { model, summary } = await train(rows, {
      label,
      ignore: ignore.split(","),
      rounds: 4,
      workers: 2,
      onRound: ({ round }) => rounds.push(round),
    });
    expect([rounds, summary.rows.train, summary.model]).toEqual([[1, 2, 3, 4], 600, undefined]);
    await model.save(join(folder, `${name}-code.txt`));
    await succeed(`train data.csv ${flags} --rounds 4 --workers 1 --out ${name}.txt`);
    expect(get(`${name}-code.txt`)).toBe(get(`${name}.txt`));

    const predictions = (await loadModel(join(folder, `${name}.txt`))).predict(rows);
    const lines = [Object.keys(predictions[0]), ...predictions.map(Object.values)];
    expect(toCsv(lines)).toBe(await succeed(`predict ${name}.txt data.csv`));
  },
);

test.each([
  [{ label: "price" }, 'no column "price"'],
  [{ label: "sold", round: 3 }, 'no option "round"'],
  [{ label: "sold", leaves: 1 }, "leaves must be a whole number from 2"],
  [{ label: "sold", ignore: "town" }, "ignore must be an array"],
  [undefined, "label must be a string"],
])("train refuses %j", async (options, message) => {
  await expect(train(data, options)).rejects.toThrow(message);
});

test("a signal stops the training", async () => {
  const stop = new AbortController();
  const training = train(data, {
    label: "sold",
    rounds: 1e6,
    workers: 1,
    signal: stop.signal,
    onRound: () => stop.abort(new Error("enough")),
  });
  await expect(training).rejects.toThrow("enough");
});

test("predict refuses what it would misread", async () => {
  const model = await loadModel(fixture("format-1.model"));
  expect(() => model.predict([rows[0], { ...rows[0], size: "big" }])).toThrow(
    'index 1, column "size": "big" is not a number',
  );
  expect(() => model.predict([{ size: 1 }])).toThrow('no row has the key "age"');
  expect(() => model.predict(rows[0])).toThrow("an array of rows");
});

test("scoring starts no process and loads no addon", () => {
  const source = `const model = await (await import("@silvic/trainer")).loadModel(process.argv[1]);
    console.log(model.predict([${JSON.stringify(rows[0])}])[0].p_yes)`;
  const permission = process.allowedNodeEnvironmentFlags.has("--permission")
    ? "--permission"
    : "--experimental-permission";
  const words = [permission, "--allow-fs-read=*", "--input-type=module", "-e", source, fixture("format-1.model")];
  const env = { ...process.env, SILVIC_BACKEND: "native" };
  const output = execFileSync(process.execPath, words, {
    env,
    cwd: fileURLToPath(new URL("..", import.meta.url)),
    stdio: "pipe",
  });
  expect(Number(output)).toBeGreaterThan(0);
});

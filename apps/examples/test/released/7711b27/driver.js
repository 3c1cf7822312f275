// Pools, the launcher and the trainer from code, as a program of the release 7711b27 uses them. Never edit this file.

import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { launch, LaunchError, startPool } from "@silvic/launch";
import { loadModel, train } from "@silvic/trainer";

for (const runtime of ["thread", "process"]) {
  const pool = await startPool(new URL("./work.js", import.meta.url), { world: 2, runtime, grace: 1000 });
  assert.deepEqual(
    [pool.world, await pool.call("count", [1]), await pool.call("count", [2], { timeout: 30_000 })],
    [2, [2, 2], [6, 6]],
  );
  const error = await pool.call("fail").catch((thrown) => thrown);
  assert.ok(error instanceof LaunchError);
  assert.deepEqual([error.code, error.rank, error.cause.message], ["failed", 1, "no good"]);
  await assert.rejects(pool.call("stall", [], { timeout: 100 }), { code: "timeout" });
  await pool.close();
  await assert.rejects(pool.call("count", [1]), { code: "closed" });
}

const [program, losses] = [fileURLToPath(new URL("./calls.js", import.meta.url)), []];
for (const [part, survivors] of Object.entries({ plain: 3, encrypt: 3, elastic: 2 })) {
  const lines = [];
  await launch([program, part], {
    ...{
      world: 3,
      minWorld: 2,
      stdin: false,
      forwardSignals: false,
      env: { ...process.env, SILVIC_KEY: "a key of some length" },
    },
    onLine: ({ stream, line }) => (stream === "stdout" ? lines.push(line) : console.error(line)),
    onLoss: (failure, replaced) => losses.push([failure.rank, replaced]),
  });
  assert.deepEqual(lines, Array(survivors).fill("done"));
}
assert.deepEqual(losses, [[2, false]]);

const rows = Array.from({ length: 400 }, (_, id) => ({ id, x: id % 10, shop: id % 3, y: id % 10 < 4 }));
const rounds = [];
const { model, summary } = await train(rows, {
  ...{ label: "y", objective: "binary", positive: true, categorical: ["shop"], ignore: ["id"], missing: [-1] },
  ...{ notMissing: ["NA"], validFraction: 0.2, rounds: 30, leaves: 4, learningRate: 0.2, workers: 2, minWorkers: 1 },
  onRound: ({ round }) => rounds.push(round),
});
assert.deepEqual(
  [model.features, summary.metrics.accuracy, summary.workers.length, rounds.at(-1)],
  [["x", "shop"], 1, 2, 30],
);
await model.save("model.txt");
const predictions = (await loadModel("model.txt")).predict([rows[1], rows[8]]);
assert.deepEqual(
  predictions.map(({ p_true }) => Math.round(p_true)),
  [1, 0],
);
console.log("done");

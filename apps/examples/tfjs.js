// Data-parallel training of a TensorFlow.js model. Each rank computes gradients on its share of the batch, and one
// allreduce a step adds them up. All ranks end with equal weights: up to rounding, those of one process.
//
//   npx silvic run -n 3 tfjs.js

import "@tensorflow/tfjs-backend-cpu";
import * as tf from "@tensorflow/tfjs-core";
import { initializers, layers, sequential } from "@tensorflow/tfjs-layers";
import { join } from "silvic";

const BATCH = 100;
const STEPS = 60;

// Skips the checks, and the advice to install a faster back end, that every rank would print.
tf.enableProdMode();

const group = await join();

const { start, end } = group.shard(BATCH);
const points = Array.from({ length: BATCH }, (_, row) => [Math.sin(row), Math.cos(3 * row)]).slice(start, end);
const inputs = tf.tensor2d(points, [points.length, 2]);
const targets = tf.tensor2d(
  points.map(([x, y]) => [x * y]),
  [points.length, 1],
);

// With one seed, all ranks start from the same weights.
const kernelInitializer = initializers.glorotUniform({ seed: 1 });
const model = sequential({
  layers: [
    layers.dense({ inputShape: [2], units: 8, activation: "tanh", kernelInitializer }),
    layers.dense({ units: 1, kernelInitializer }),
  ],
});
const optimizer = tf.train.momentum(0.2, 0.9);

// Divided by the whole batch, so that the ranks' parts add up to its mean even where their shares differ in size.
const partOfLoss = () => tf.div(tf.sum(tf.squaredDifference(model.apply(inputs), targets)), BATCH);

for (let step = 1; step <= STEPS; step++) {
  const { value, grads } = tf.variableGrads(partOfLoss);
  const names = Object.keys(grads);

  // Copied, as an allreduce works in place. A list of arrays is one call.
  const parts = [value, ...names.map((name) => grads[name])].map((tensor) => tensor.dataSync().slice());
  const [[loss], ...sums] = await group.allreduce(parts);

  tf.tidy(() => {
    optimizer.applyGradients(names.map((name, i) => ({ name, tensor: tf.tensor(sums[i], grads[name].shape) })));
  });
  tf.dispose([value, grads]);
  if (group.rank === 0 && (step === 1 || step % 20 === 0)) console.log(`step ${step}: loss ${loss.toFixed(5)}`);
}

console.log(`weights ${JSON.stringify(model.getWeights().flatMap((weights) => [...weights.dataSync()]))}`);
await group.close();

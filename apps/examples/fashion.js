// A neural network on Fashion-MNIST (Xiao, Rasul and Vollgraf, Zalando Research), with jax-js for the gradients.
// Kill any rank and the others go on; stop them all and the same command resumes from the last epoch.
//
//   apt-get install dataset-fashion-mnist
//   npx silvic run -n 2 --min-world 1 fashion.js

import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { deserialize, serialize } from "node:v8";
import { gunzipSync } from "node:zlib";
import { grad, jit, nn, numpy as np, tree } from "@jax-js/jax";
import { elastic } from "silvic";

const { values: flags } = parseArgs({
  options: {
    data: { type: "string", default: "/usr/share/datasets/fashion-mnist" },
    checkpoint: { type: "string", default: "fashion.checkpoint" },
    epochs: { type: "string", default: "4" },
  },
});
const [PIXELS, HIDDEN, CLASSES] = [784, 128, 10];
// Every rank updates all weights at each step. A large batch keeps that work small beside the work they divide.
const BATCH = 1500;

function read(name) {
  const bytes = (file, header) => gunzipSync(readFileSync(`${flags.data}/${name}-${file}-ubyte.gz`)).subarray(header);
  return { images: bytes("images-idx3", 16), labels: bytes("labels-idx1", 8) };
}
const [train, test] = [read("train"), read("t10k")];

function batchOf({ images, labels }, rows) {
  const [x, y] = [new Float32Array(rows.length * PIXELS), new Float32Array(rows.length * CLASSES)];
  rows.forEach((row, at) => {
    for (let pixel = 0; pixel < PIXELS; pixel++) x[at * PIXELS + pixel] = images[row * PIXELS + pixel] / 255 - 0.3;
    y[at * CLASSES + labels[row]] = 1;
  });
  return [np.array(x, { shape: [rows.length, PIXELS] }), np.array(y, { shape: [rows.length, CLASSES] })];
}

// The same numbers on every rank, so all agree on an epoch's order without a word.
const randomFrom = (seed) => () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
function shuffled(length, random) {
  const rows = Int32Array.from({ length }, (_, row) => row);
  for (let at = length - 1, other; at > 0; at--) {
    other = Math.floor(random() * (at + 1));
    [rows[at], rows[other]] = [rows[other], rows[at]];
  }
  return rows;
}

// A layer is one array: its weights, then its biases.
const SHAPES = [
  [PIXELS, HIDDEN],
  [HIDDEN, CLASSES],
];
const layersOf = (weights) =>
  SHAPES.map(([rows, columns], at) => ({
    w: np.array(weights[at].subarray(0, rows * columns), { shape: [rows, columns] }),
    b: np.array(weights[at].subarray(rows * columns)),
  }));
const dense = ({ w, b }, x) => np.dot(x, w).add(b);
// Divided by the whole batch, so that the ranks' parts add up to its mean.
const loss = ([layer, sums], y) =>
  nn
    .logSoftmax(dense(layer, nn.relu(sums)))
    .mul(y)
    .sum()
    .div(-BATCH);

// The backward pass is in two parts, so that the last layer's gradient can leave while the first's is computed.
const lastGradient = jit(([first, last], x, y) => grad(loss)([last, dense(first, x)], y));
const firstGradient = jit((x, errors) => ({ w: np.dot(x.transpose(), errors.ref), b: errors.sum(0) }));
const guesses = jit(([first, last], x) => np.argmax(dense(last, nn.relu(dense(first, x))), 1));

// Nesterov's momentum stays stable at the high rate that a large batch needs.
function update({ weights, velocities, epoch }, gradients) {
  const rate = 0.3 * 0.7 ** epoch;
  for (const [at, gradient] of gradients.entries()) {
    const [weight, velocity] = [weights[at], velocities[at]];
    for (let i = 0; i < weight.length; i++) {
      velocity[i] = 0.9 * velocity[i] + gradient[i];
      weight[i] -= rate * (0.9 * velocity[i] + gradient[i]);
    }
  }
}

async function trainEpoch(group, state, commit, gradients) {
  const order = shuffled(train.labels.length, randomFrom(1_000_003 * (state.epoch + 1)));
  const { start, end } = group.shard(BATCH);
  const steps = Math.floor(order.length / BATCH);
  const shardAt = (step) => batchOf(train, order.subarray(step * BATCH + start, step * BATCH + end));
  function reduce({ w, b }, into) {
    into.set(b.dataSync(), w.size);
    into.set(w.dataSync());
    return group.allreduce(into, { background: true });
  }

  let batch = shardAt(state.step % steps);
  while (state.step < steps) {
    const [x, y] = batch;
    const [last, errors] = lastGradient(layersOf(state.weights), x.ref, y);
    const sums = [reduce(last, gradients[1]), reduce(firstGradient(x, errors), gradients[0])];
    batch = shardAt((state.step + 1) % steps);
    await Promise.all(sums);
    update(state, gradients);
    if (++state.step % 10 === 0) await commit();
  }
  tree.dispose(batch);
}

async function accuracy(group, weights) {
  const { start, end } = group.shard(test.labels.length);
  const rows = Int32Array.from({ length: end - start }, (_, at) => start + at);
  const [x, y] = batchOf(test, rows);
  y.dispose();
  const right = guesses(layersOf(weights), x)
    .dataSync()
    .filter((guess, at) => guess === test.labels[start + at]);
  return (await group.allreduce(right.length)) / test.labels.length;
}

function firstState() {
  if (existsSync(flags.checkpoint)) return deserialize(readFileSync(flags.checkpoint));
  const random = randomFrom(20_170_825);
  const weights = SHAPES.map(([rows, columns]) =>
    Float32Array.from({ length: (rows + 1) * columns }, () => (2 * random() - 1) * Math.sqrt(3 / rows)),
  );
  return { weights, velocities: weights.map(({ length }) => new Float32Array(length)), epoch: 0, step: 0 };
}

await elastic(firstState(), async (group, state, commit) => {
  const gradients = await Promise.all(state.weights.map(({ length }) => group.alloc(Float32Array, length)));
  while (state.epoch < Number(flags.epochs)) {
    const [began, from] = [performance.now(), state.step];
    await trainEpoch(group, state, commit, gradients);
    const speed = Math.round((1000 * BATCH * (state.step - from)) / (performance.now() - began));
    const percent = (100 * (await accuracy(group, state.weights))).toFixed(1);
    Object.assign(state, { epoch: state.epoch + 1, step: 0 });
    if (group.rank === 0) {
      writeFileSync(`${flags.checkpoint}.new`, serialize(state));
      renameSync(`${flags.checkpoint}.new`, flags.checkpoint);
      console.log(`epoch ${state.epoch}: ${percent}% of the test set, ${speed} examples a second on ${group.world}`);
    }
    await commit();
  }
});

import { evenChunks } from "@silvic/testkit";
import { expect, test } from "vitest";
import { algorithmFor, CHOICES } from "../src/schedules/choice.js";
import { prove, schedulesOf } from "./proofs.js";

const cases = [100, 257, 1024].flatMap((world) =>
  Object.keys(CHOICES).flatMap((pattern) => ["small", "large"].map((size) => [pattern, size, world])),
);

// A ring's proof grows with the square of the world, so at 1,024 only the allreduce stands for its kind.
const affordable = ([pattern, size, world]) =>
  world < 1024 ||
  (pattern !== "alltoall" && (size === "small" || ["allreduce", "broadcast", "gather", "scatter"].includes(pattern)));

test.each(cases.filter(affordable))("%s of %s arrays is right on %i ranks", (pattern, size, world) => {
  const counts = { broadcast: [5], barrier: [] }[pattern] ?? evenChunks(size === "small" ? 2 : 5, world);
  const matrix = pattern === "alltoall" ? counts.map((_, from) => counts.map((_, to) => (from + to) % 2)) : undefined;
  const task = {
    world,
    counts,
    matrix,
    widest: 1,
    segment: 2,
    root: world - 3,
    ordered: false,
    average: false,
    inPlace: false,
  };
  const algorithm = algorithmFor(pattern, task, size === "small" ? 0 : 1e9);
  const opensCall = !/^direct|rollCall/.test(algorithm.name);
  expect(() => prove(pattern, schedulesOf(algorithm, task), task, opensCall)).not.toThrow();
});

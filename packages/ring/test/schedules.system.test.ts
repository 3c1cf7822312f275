import { evenChunks } from "@silvic/testkit";
import { expect, test } from "vitest";
import { algorithmFor, CHOICES } from "../src/schedules/choice.js";
import { plainPattern, prove, schedulesOf } from "./proofs.js";

const cases = [100, 257, 1024].flatMap((world) =>
  Object.keys(CHOICES)
    .filter((pattern) => pattern === plainPattern(pattern))
    .flatMap((pattern) => ["small", "large"].map((size) => [pattern, size, world])),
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

test.each([
  ["middle", 1500, "halvingAllreduce"],
  ["large", 1e9, "hostRingAllreduce"],
])("a reordered allreduce of %s arrays is right on 250 ranks, dealt out to 64 hosts", (_, elementBytes, name) => {
  const hosts = Array.from({ length: 64 }, (_, host) =>
    [0, 64, 128, 192].map((at) => at + host).filter((rank) => rank < 250),
  );
  const task = { world: 250, counts: evenChunks(70, 250), segment: 4, hosts, reorder: true, average: true };
  const algorithm = algorithmFor("allreduce", task, elementBytes);
  expect(algorithm.name).toBe(name);
  expect(() => prove("allreduce", schedulesOf(algorithm, task), task, true)).not.toThrow();
});

/** Jobs across three hosts, each started by its own `silvic run`: the trainer's model, and doctor's eye for a slow link. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type Cluster, makeCluster } from "./cluster.js";
import { type Ending, SILVIC } from "./jobs.js";
import { train, writeTable } from "./table.js";

const NAMES = ["a", "b", "c"];
const KEY = "sixteen or more bytes";

function runAcross(
  { nodes }: Cluster,
  coordinator: string,
  command: string[],
  keyOf: (index: number) => string = () => KEY,
): Promise<Ending>[] {
  return nodes.map((node, index) => {
    const flags = ["-n", "3", "--nodes", "3", "--node-rank", `${index}`, "--coordinator", coordinator, "--no-prefix"];
    return node.run([process.execPath, SILVIC, "run", ...flags, ...command], { SILVIC_KEY: keyOf(index) });
  });
}

async function outputOf(jobs: Promise<Ending>[]): Promise<string> {
  const endings = await Promise.all(jobs);
  for (const { status, stderr } of endings) expect(status, stderr).toBe(0);
  return endings.map(({ stdout }) => stdout).join("");
}

test.for(["10.77.0.1:29400", "file:coordinator"])(
  "the trainer, meeting at %s, writes the model of one host",
  async (coordinator, context) => {
    const cluster = makeCluster(context, NAMES);
    writeTable(cluster.folder);
    await outputOf([cluster.nodes[0]!.run(train("one.txt", "--workers", "1"))]);
    const summary = JSON.parse(await outputOf(runAcross(cluster, coordinator, train("three.txt", "--json"))));
    expect(summary).toMatchObject({ workers: { length: 3 }, transports: ["tcp"] });
    const [one, three] = ["one.txt", "three.txt"].map((name) => readFileSync(join(cluster.folder, name), "utf8"));
    expect(one).toContain("Tree=4");
    expect(three).toBe(one);
  },
);

test("doctor points at the link that was shaped", async (context) => {
  const cluster = makeCluster(context, NAMES);
  // Hundreds of times slower than the others, so that no load on this machine can hide it.
  cluster.nodes[1]!.host.shape("16mbit");
  const output = await outputOf(runAcross(cluster, "a:29400", [process.execPath, SILVIC, "doctor", "--json"]));
  const { ranks, links, findings, allreduce } = JSON.parse(output);
  expect(ranks).toMatchObject(
    cluster.nodes.map(({ name, host }) => ({ host: name, address: expect.stringContaining(`${host.address}:`) })),
  );
  expect(links.map(({ transport }: { transport: string }) => transport)).toEqual(["tcp", "tcp", "tcp"]);
  expect(findings).toContainEqual(expect.stringMatching(/^The link from rank 1 \(b, .*\) to rank 2 \(c, .*\) is slow/));
  expect(allreduce.wrongOn).toEqual([]);
});

test("doctor tells a rank with another key what to check", async (context) => {
  const doctor = [process.execPath, SILVIC, "doctor"];
  const jobs = runAcross(makeCluster(context, NAMES), "a:29400", doctor, (index) => (index === 2 ? `${KEY}?` : KEY));
  const { status, stderr } = await jobs[2]!;
  expect(stderr).toMatch(/silvic: rank 2: .*key.*\nCheck that all ranks have the same SILVIC_KEY/);
  expect(status).toBe(1);
});

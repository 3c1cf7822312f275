/** The exchanger and the star between real processes on several hosts, each of which calls itself 127.0.1.1. */

import { writeFileSync } from "node:fs";
import { BACKENDS, makeHosts, Program, reports, whyNoHosts } from "@silvic/testkit";
import { beforeEach, expect, test } from "vitest";
import { KEY, vacantFile } from "@silvic/testkit/places";

const why = whyNoHosts();
beforeEach(({ skip }) => skip(why !== undefined, why));

const RANK = `
  const nodes = await rendezvous.readNetwork(process.env.NETWORK);
  const values = await rendezvous.exchange("from " + rank, { rank, nodes });
  const star = await rendezvous.Star.connect({ rank, world: 3, coordinator: "node0:5001", key: "${KEY}" });
  report({ values, ranks: [...(await star.allgather(Uint8Array.of(rank)))] });`;

test("ranks on both back ends meet by a network file and round rank 0, and end without closing", async () => {
  const [hosts, path] = [makeHosts(3), vacantFile()];
  const nodes = hosts.map((_, rankid) => ({ hostname: `node${rankid}`, port: 5000, rankid }));
  writeFileSync(path, JSON.stringify({ hosts: nodes }));
  const ranks = hosts.map((host, rank) => {
    const lines = hosts.map(({ address }, other) => `${other === rank ? "127.0.1.1" : address} node${other}\n`);
    host.writeEtc("hosts", lines.join(""));
    const env = { TEST_RANK: `${rank}`, NETWORK: path, SILVIC_BACKEND: BACKENDS[rank % BACKENDS.length] };
    return new Program(RANK, { prefix: host.enter, env });
  });
  expect(await reports(ranks)).toEqual(Array(3).fill({ values: ["from 0", "from 1", "from 2"], ranks: [0, 1, 2] }));
  for (const rank of ranks) expect(await rank.exited).toMatchObject({ code: 0, stderr: "" });
});

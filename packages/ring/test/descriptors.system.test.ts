/** A rank that runs out of descriptors is named on every rank, with its limit and the remedy. */

import { BACKENDS, reports, startRanks } from "@silvic/testkit";
import { describe, expect, test } from "vitest";

const LIMITED = ["sh", "-c", 'ulimit -n 80; exec "$0" "$@"'];
const useAllBut = (free) => `{
  const held = [];
  try { for (;;) held.push(fs.openSync("/dev/null")); } catch {}
  for (const fd of held.slice(0, ${free})) fs.closeSync(fd);
}`;

describe.skipIf(process.platform !== "linux").each(BACKENDS)("on the %s back end", (backend) => {
  const start = (world, source) =>
    startRanks(world, source, { prefix: LIMITED, env: { SILVIC_BACKEND: backend, SILVIC_HOST: "127.0.0.1" } });
  const blaming = (victim) => ({
    code: "io",
    peers: [victim],
    message: expect.stringMatching(new RegExp(`(^rank ${victim}:|: rank ${victim}) cannot .*limit of 80 .*ulimit -n`)),
  });

  test.each([
    ["accept", 2, 1],
    ["dial", 0, 0],
  ])("in a call, when it cannot %s", async (_, victim, free) => {
    const source = `
      const group = await ring.join();
      report(); await told();
      if (rank === ${victim}) ${useAllBut(free)}
      report(); await told();
      const blocks = Array.from({ length: world }, () => new Uint8Array(100_000));
      report(await outcome(group.alltoall(blocks).then(() => group.barrier())));`;
    const ranks = start(4, source);
    // No rank may dial before the victim has run out, or the victim could still be in the join and accept it.
    for (let pause = 0; pause < 2; pause++) {
      await reports(ranks);
      for (const rank of ranks) rank.tell();
    }
    for (const { error } of await reports(ranks)) expect(error).toMatchObject(blaming(victim));
  });

  test("in the join, when it cannot accept all who come", async () => {
    const source = `
      await ring.localGroups(2).then((groups) => Promise.all(groups.map((group) => group.close())));
      report(); await told();
      if (rank === 0) ${useAllBut(3)}
      report(await outcome(ring.join()));`;
    const ranks = start(5, source);
    await reports(ranks);
    for (const rank of ranks) rank.tell();
    for (const { error } of await reports(ranks)) expect(error).toMatchObject(blaming(0));
  });
});

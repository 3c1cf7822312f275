import { Program, reports, startRanks, TRANSPORTS } from "@silvic/testkit";
import { describe, expect, test } from "vitest";

const JOIN = "const group = await ring.join(); await group.barrier();";
const without = (ranks, ...gone) => ranks.filter((_, rank) => !gone.includes(rank));

describe.each(TRANSPORTS)("over $name", ({ env }) => {
  test.each([
    ["is killed", 0, 'process.kill(process.pid, "SIGKILL")', /no goodbye/],
    ["throws", 2, 'throw new Error("oops")', /exited with code 1 after call \d+/],
    ["exits", 1, "process.exit(0)", /it exited after call \d+/],
  ])("when a rank %s mid-call, all name it, and can join again", async (_, victim, ending, text) => {
    // A slow rank may hear of the loss while it is still in the barrier.
    const source = `
      const [group, array] = [await ring.join(), new Float32Array(2 ** 20)];
      report(await outcome((async () => {
        await group.barrier();
        if (rank === ${victim}) setTimeout(() => { ${ending} }, 20);
        for (;;) await group.allreduce(array);
      })()));
      const again = await ring.join({ rank: rank - (rank > ${victim}), world: 3, host: "127.0.0.1", coordinator: process.env.SILVIC_COORDINATOR });
      report(await again.allreduce(1));`;
    const survivors = without(startRanks(4, source, { env }), victim);
    for (const { error } of await reports(survivors)) {
      expect(error).toMatchObject({ code: "peer-lost", peers: [victim], message: expect.stringMatching(text) });
    }
    expect(await reports(survivors)).toEqual([3, 3, 3]);
  });

  test("a rank that is computing, even rank 0, delays nobody else's news", async () => {
    const source = `${JOIN} report();
      if (rank === 0) compute(Infinity);
      report(await outcome(group.barrier()));`;
    const ranks = startRanks(4, source, { env });
    await reports(ranks);
    ranks[1].kill("SIGKILL");
    for (const { error } of await reports(ranks.slice(2)))
      expect(error).toMatchObject({ code: "peer-lost", peers: [1] });
  });

  test("ranks that exit straight after their last call do not fail the others, and need no close", async () => {
    const source = `
      const group = await ring.join();
      const array = await group.broadcast(new Uint8Array(5_000_000).fill(rank === 0 ? 7 : 0));
      report(array.at(-1));
      if (rank < 2) process.exit(0);`;
    const ranks = startRanks(3, source, { env });
    expect(await reports(ranks)).toEqual([7, 7, 7]);
    for (const { exited } of ranks) expect(await exited).toMatchObject({ code: 0, stderr: "" });
  });
});

describe.each([TRANSPORTS[0], TRANSPORTS.at(-1)].slice(0, TRANSPORTS.length))("over $name", ({ env }) => {
  test.skipIf(process.platform === "win32")("a stopped rank is named in a warning, and then in a timeout", async () => {
    const source = `${JOIN} report(); await told(); report(await outcome(group.allreduce(new Float32Array(2 ** 22))));`;
    const ranks = startRanks(3, source, { env: { ...env, SILVIC_STALL_TIMEOUT: "3s" } });
    await reports(ranks);
    ranks[1].kill("SIGSTOP");
    for (const rank of ranks) rank.tell();
    for (const { error } of await reports(without(ranks, 1))) {
      expect(error).toMatchObject({
        code: "timeout",
        peers: [1],
        message: expect.stringMatching(/no progress for 3 s: waiting for rank 1 \(not answering/),
      });
    }
    expect((await ranks[0].exited).stderr).toMatch(
      /SilvicWarning: rank 0: .*no progress for 1.5 s: waiting for rank 1/,
    );
  });

  test("a rank whose loop was blocked past its timeout looks at its streams before it gives up", async () => {
    const source = `${JOIN}
      await Promise.all([group.send(new Int8Array(1), { to: 1 - rank }), group.recv(new Int8Array(1), { from: 1 - rank })]);
      if (rank === 1) report(await told().then(() => group.send(new Int8Array(3), { to: 0 })));
      else {
        const call = outcome(group.recv(new Int8Array(3), { from: 1, timeout: 100 }));
        report();
        fs.readSync(0, Buffer.alloc(1));
        compute(150);
        report(await call);
      }`;
    const ranks = startRanks(2, source, { env });
    await ranks[0].next();
    ranks[1].tell();
    await ranks[1].next();
    ranks[0].tell();
    expect((await ranks[0].next()).value).toEqual({ from: 1, length: 3 });
  });
});

describe("one failure is no storm of unhandled rejections", () => {
  const run = (body) =>
    new Program(`
      let unhandled = 0;
      process.on("unhandledRejection", () => unhandled++).on("exit", () => report(unhandled));
      const [group, other] = await ring.localGroups(2);
      const calls = Array.from({ length: 50 }, () => group.allreduce(1));
      other.abort();
      ${body}
      for (let more = 0; more < 50; more++) group.barrier();`).next();

  test("none, if the first call is awaited", async () => expect(await run("await outcome(calls[0]);")).toBe(0));
  test("none, if the last is", async () => expect(await run("try { await calls.at(-1); } catch {}")).toBe(0));
  test("one, if none is", async () => expect(await run("await group.close();")).toBe(1));
});

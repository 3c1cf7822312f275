/** Every way into a group, within one thread: who gets in, and what is said of a rank that never comes. */

import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { inspect } from "node:util";
import { bindListener } from "@silvic/rendezvous/internal";
import type { Network } from "@silvic/sys/internal";
import { afterTest, closing, temporaryFolder } from "@silvic/testkit";
import { describe, expect, test } from "vitest";
import { allOpen, error, failure, KEY, NETWORKS, ownAllgather, patient, SOON } from "@silvic/testkit/places";
import { upTo, vacantAddress, vacantFile, watchingConnects, withClock } from "@silvic/testkit/places";
import { CONTROL, DATA, hello, Peer, scriptedServer, verdict, WRONG_KEY } from "@silvic/testkit/scripted-peer";
import { ACCEPTED, message, u32 } from "@silvic/testkit/scripted-peer";
import { type Group, join, type JoinOptions, localGroups } from "../src/index.js";
import { joinOver, localGroupsOver } from "../src/internal.js";

type Way = (world: number, network: Network) => Promise<(rank: number) => JoinOptions>;

const WAYS = {
  "a coordinator's address": async (world) => {
    const coordinator = await vacantAddress();
    return (rank) => ({ rank, world, coordinator });
  },
  "a coordinator file": async (world) => {
    const coordinator = `file:${vacantFile()}`;
    return (rank) => ({ rank, world, coordinator, host: "127.0.0.1" });
  },
  "addresses and a listener": async (world, network) => {
    const listeners = await allOpen(world, () => bindListener(network, {}));
    return (rank) => ({ rank, addresses: listeners.map(({ address }) => address), listener: listeners[rank]! });
  },
  "the caller's allgather": async (world) => {
    const own = ownAllgather(world);
    return (rank) => ({ rank, world, allgather: own(rank) });
  },
} satisfies Record<string, Way>;

async function expectWhole(groups: Group[]): Promise<void> {
  const all = await Promise.all(groups.map((group) => group.allgather(Int32Array.of(group.rank))));
  expect(all).toEqual(Array(groups.length).fill(Int32Array.from(groups.keys())));
}

describe.each(NETWORKS)("$name", (network) => {
  describe.each(Object.entries<Way>(WAYS))("by %s", (_, way) => {
    test.each([
      [1, undefined],
      [2, undefined],
      [5, KEY],
    ])("%i ranks form a group, whatever the environment says (key: %s)", async (world, key) => {
      const optionsOf = await way(world, network);
      const env = { SILVIC_RANK: "7", SILVIC_WORLD: "9", SILVIC_COORDINATOR: "nonsense" };
      const groups = await allOpen(world, (rank) => joinOver(network, { ...optionsOf(rank), key }, env));
      expect(groups).toMatchObject(upTo(world).map((rank) => ({ rank, world, localRank: rank, localWorld: world })));
      await expectWhole(groups);
    });

    test("a signal ends the wait for a rank that never starts", async () => {
      const [optionsOf, controller] = [await way(2, network), new AbortController()];
      const failed = failure(joinOver(network, { ...optionsOf(1), signal: controller.signal, timeout: Infinity }, {}));
      await network.turn();
      controller.abort("enough");
      expect(await failed).toMatchObject(error("aborted", "enough"));
    });
  });

  test.each(["a coordinator's address", "a coordinator file"] as const)(
    "by %s, ranks that never start are named on every rank that did",
    async (name) => {
      // A rank arms keepalive once rank 0 has let it in, and sends its part of the join in the same turn.
      const [optionsOf, waiting] = [await WAYS[name](5), new Set<unknown>()];
      const clock = withClock({
        ...network,
        async connect(address, options) {
          const stream = await network.connect(address, options);
          const keepAlive = stream.keepAlive.bind(stream);
          return Object.assign(stream, { keepAlive: () => (waiting.add(stream), keepAlive()) });
        },
      });
      const failures = [0, 1, 3].map((rank) => failure(joinOver(rank ? clock.network : network, optionsOf(rank), {})));
      await expect.poll(() => waiting.size, SOON).toBe(2);
      clock.advance(60_000);
      const named = error("timeout", "ranks 2 and 4 did not join within 60 s", [2, 4]);
      expect(await Promise.all(failures)).toMatchObject(Array(3).fill(named));
    },
  );

  test.each(["a coordinator's address", "a coordinator file"] as const)(
    "by %s, a rank 0 that never starts is named",
    async (name) => {
      const joining = joinOver(network, { ...(await WAYS[name](3))(1), timeout: 20 }, {});
      await expect(joining).rejects.toMatchObject(error("timeout", /rank 0 .*within 20 ms/, [0]));
    },
  );

  test("by addresses, a rank that never starts is named on every rank that did, neighbour or not", async () => {
    let made = 0;
    const clock = withClock(watchingConnects(network, (success) => (made += Number(success))));
    const listeners = await allOpen(3, () => bindListener(clock.network, {}));
    const addresses = [...listeners.map(({ address }) => address), await vacantAddress()];
    const failures = listeners.map((listener, rank) => failure(joinOver(network, { rank, addresses, listener }, {})));
    await expect.poll(() => made, SOON).toBe(10);
    clock.advance(60_000);
    const named = error("timeout", "rank 3 did not join within 60 s", [3]);
    expect(await Promise.all(failures)).toMatchObject(Array(3).fill(named));
  });

  test("by the caller's allgather, a timeout says that only it can know who is missing", async () => {
    const joining = joinOver(network, { ...(await WAYS["the caller's allgather"](2))(0), timeout: 20 }, {});
    await expect(joining).rejects.toMatchObject(error("timeout", "silvic cannot tell which rank is missing", []));
  });

  test.each(["a coordinator's address", "the caller's allgather"] as const)(
    "by %s, a rank whose ports are all taken fails every rank's join, naming the range",
    async (name) => {
      const [optionsOf, { port }] = [await WAYS[name](3), await scriptedServer()];
      const own = (rank: number) => (rank === 2 ? { host: "127.0.0.1", ports: `${port}-${port}` } : {});
      const joins = upTo(3).map((rank) =>
        joinOver(network, { ...optionsOf(rank), ...own(rank), timeout: Infinity }, {}),
      );
      const full = error("config", `no port is free on 127.0.0.1 in the range ${port}-${port}`);
      expect(await Promise.all(joins.map(failure))).toMatchObject(Array(3).fill(full));
    },
  );

  test.each(["a coordinator's address", "a coordinator file"] as const)(
    "ranks join again and again at %s, none waiting for the others to close",
    async (name) => {
      const optionsOf = await WAYS[name](3);
      async function rounds(rank: number): Promise<number[]> {
        const sums = [];
        for (const round of upTo(3)) {
          const group = await joinOver(network, optionsOf(rank), {});
          sums.push(await group.allreduce(round));
          await group.close();
        }
        return sums;
      }
      expect(await Promise.all(upTo(3).map(rounds))).toEqual(Array(3).fill([0, 3, 6]));
    },
  );

  test("the environment gives rank, world, coordinator and key, and two jobs start at once", async () => {
    const job = () => {
      const env = { SILVIC_WORLD: "2", SILVIC_LOCAL_WORLD: "2", SILVIC_COORDINATOR: `file:${vacantFile()}` };
      return allOpen(2, (rank) => joinOver(network, {}, { ...env, SILVIC_RANK: `${rank}`, SILVIC_KEY: KEY }));
    };
    for (const groups of await Promise.all([job(), job()])) await expectWhole(groups);
    expect(closing(await joinOver(network, {}, {}))).toMatchObject({ rank: 0, world: 1 });
  });

  test("two processes that claim one rank fail the join of all three", async () => {
    const optionsOf = await WAYS["a coordinator's address"](3);
    const errors = await Promise.all([0, 1, 1].map((rank) => failure(joinOver(network, optionsOf(rank), {}))));
    expect(errors[0]).toMatchObject(error("config", /two processes claim to be rank 1: \S+:\d+ and \S+:\d+/, [1]));
  });

  test("the join waits for none of 200 silent connections at every listener, nor for garbage", async () => {
    const listeners = await allOpen(4, () => bindListener(patient(network), {}));
    const addresses = listeners.map(({ address }) => address);
    const silent = await Promise.all(addresses.flatMap((address) => upTo(200).map(() => Peer.dial(address))));
    let joined = false;
    const garbage = addresses.map(async (address) => {
      do await (await Peer.dial(address)).write(Buffer.from("x"), randomBytes(999)).rest();
      while (!joined);
    });
    const groups = await allOpen(4, (rank) => joinOver(network, { rank, addresses, listener: listeners[rank] }, {}));
    joined = true;
    await Promise.all([...garbage, expectWhole(groups)]);
    expect(silent.filter(({ ended }) => ended)).toHaveLength(0);
  });

  test("the key guards every kind of link, and is in no trace or printed group", async () => {
    const [optionsOf, folder] = [await WAYS["addresses and a listener"](4, network), temporaryFolder()];
    const env = { SILVIC_KEY: KEY, SILVIC_TRACE: folder };
    const groups = await allOpen(4, (rank) => joinOver(network, optionsOf(rank), env));
    for (const purpose of [3, 4, 5, 6]) {
      const stray = (await Peer.dial(optionsOf(2).addresses![2]!)).write(hello({ rank: 0, world: 4, purpose }));
      expect(await stray.rest()).toEqual(verdict(WRONG_KEY, 2));
    }
    const received = new Uint8Array(1);
    await Promise.all([groups[0]!.send(Uint8Array.of(9), { to: 2 }), groups[2]!.recv(received, { from: 0 })]);
    expect(received[0]).toBe(9);
    const printed = inspect(groups, { depth: null, showHidden: true });
    await Promise.all(groups.map((group) => group.close()));
    const traces = readdirSync(folder).map((file) => readFileSync(joinPath(folder, file), "utf8"));
    expect(traces).toHaveLength(4);
    expect(printed + traces.join()).not.toMatch(/correct horse|63 ?6f ?72 ?72|99,\s*111,\s*114/);
  });

  test("a scripted rank joins a group with the bytes of docs/protocol.md", async () => {
    const [listener, server] = [closing(await bindListener(network, {})), await scriptedServer()];
    const addresses = [server.address, listener.address];
    const joining = joinOver(network, { rank: 1, addresses, listener, sharedMemory: false }, {}).then(closing);
    const opening = Buffer.concat([u32(6), Buffer.alloc(40), u32(2)]);
    const writing = await server.accept();
    expect(await writing.read(32)).toEqual(hello({ rank: 1, world: 2, purpose: CONTROL }));
    writing.write(verdict(ACCEPTED, 0), opening);
    const [reading, data] = [await Peer.dial(listener.address), await Peer.dial(listener.address)];
    const answer = Buffer.concat([verdict(ACCEPTED, 1), opening]);
    expect(await reading.write(hello({ rank: 0, world: 2, purpose: CONTROL })).read(64)).toEqual(answer);
    await data.write(hello({ rank: 0, world: 2, purpose: DATA })).read(16);
    expect(await data.write(opening).read(48)).toEqual(opening);

    const frame = (sequence: number, count: number, payload: Buffer) =>
      Buffer.concat([Buffer.from(Int32Array.of(sequence, 0, -1, count, 0, 0, 0, payload.length).buffer), payload]);
    const both = await data.write(frame(-1, 4, Buffer.from("my host!loopbacka thread\0\0\0\0\0\0\0\0"))).read(96);
    expect(both.subarray(0, 64)).toEqual(frame(-1, 4, both.subarray(32)).subarray(0, 64));
    const noRegion = (ranks: number) => frame(0, 0, Buffer.alloc(ranks));
    expect(await data.write(both, noRegion(1)).read(34)).toEqual(noRegion(2));
    data.write(noRegion(2));
    const group = await joining;
    expect(group.localWorld).toBe(1);

    writing.write(message('{"kind":"abort","cause":{"code":"aborted","text":"enough","peers":[0]}}'));
    await expect(group.barrier()).rejects.toMatchObject(error("aborted", "rank 1: enough", [0]));
    expect(JSON.parse(`${await reading.readMessage()}`)).toMatchObject({ kind: "abort", cause: { text: "enough" } });
  });

  test("a group takes three connections for each rank", async () => {
    let made = 0;
    const counting = watchingConnects(network, () => made++);
    const groups = await localGroupsOver(Array(24).fill(counting), { sharedMemory: false });
    afterTest(() => Promise.all(groups.map((group) => group.close())));
    expect(made).toBe(3 * 24);
  });

  test("the group owns the listener, also when the join fails", async () => {
    const options = (await WAYS["addresses and a listener"](1, network))(0);
    await expect(joinOver(network, { ...options, rank: 5 }, {})).rejects.toMatchObject(error("config", "not 5"));
    await expect(joinOver(network, options, {})).rejects.toMatchObject(error("closed", "the listener is closed"));
  });
});

test("localGroups gives every rank, in order", async () => {
  await expectWhole((await localGroups(3, { key: KEY })).map(closing));
  await expect(localGroups(0)).rejects.toMatchObject(error("config", "world must be"));
  await expect(localGroups(2, { key: "short" })).rejects.toMatchObject(error("config", "16 bytes"));
});

test.each([
  [{ rank: 0, world: 2 }, "join also needs `coordinator`"],
  [{ rank: 0, coordinator: "file:x" }, "world must be"],
  [{ rank: 0, world: 2, coordinator: "file:x", allgather: () => {} }, "was given coordinator and allgather"],
  [{ rank: 0, addresses: ["127.0.0.1:1"] }, "`addresses` and `listener` go together"],
  [{ rank: 0, world: 2, allgather: true }, "allgather must be a function"],
  [{ coordinater: "file:x" }, 'no option "coordinater"'],
])("join(%o) is refused", async (options, text) => {
  await expect(join(options as never)).rejects.toMatchObject(error("config", text));
});

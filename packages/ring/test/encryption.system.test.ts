/** Every connection of a job goes through a relay, which records the bytes and may change them. */

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join as joinPath } from "node:path";
import { exchange, Listener, Star } from "@silvic/rendezvous";
import { joinOver } from "@silvic/ring/internal";
import { networkNamed } from "@silvic/sys/internal";
import { afterTest, BACKENDS, closing, temporaryFolder } from "@silvic/testkit";
import { describe, expect, test } from "vitest";
import { failuresOf, onAll, settled } from "./groups.js";

const KEY = "a key that only this test knows";
const SECRET = "the gradients of layer nine";
const TLS_HELLO = "1603";

class Relay {
  /** For each connection, what the dialler sent and what it was sent. */
  connections = [];
  alter = () => {};

  async before(port) {
    const server = createServer((near) => {
      const [far, record] = [connect(port, "127.0.0.1"), { port, up: [], down: [] }];
      this.connections.push(record);
      for (const [from, to, chunks] of [
        [near, far, record.up],
        [far, near, record.down],
      ]) {
        from.setNoDelay().on("data", (chunk) => (this.alter(chunk), chunks.push(chunk), to.write(chunk)));
        from.on("error", () => {}).on("close", () => to.end());
      }
      afterTest(() => (near.destroy(), far.destroy()));
    });
    await once(closing(server).listen(0, "127.0.0.1"), "listening");
    return server.address().port;
  }

  /** The same network, but all that it dials is dialled through the relay. */
  network(backend) {
    const real = networkNamed(backend);
    return {
      ...real,
      connect: async ({ host, port }, options) => real.connect({ host, port: await this.before(port) }, options),
    };
  }

  get text() {
    return Buffer.concat(this.connections.flatMap(({ up, down }) => [...up, ...down])).toString("latin1");
  }

  get openings() {
    return new Set(this.connections.flatMap(({ up }) => up[0]?.toString("hex", 0, 2) ?? []));
  }
}

function joinAll(relay, backend, each) {
  const [network, coordinator] = [relay.network(backend), `file:${joinPath(temporaryFolder(), "coordinator")}`];
  const shared = { world: each.length, coordinator, host: "127.0.0.1", key: KEY, encrypt: true, sharedMemory: false };
  return each.map((options, rank) => joinOver(network, { ...shared, rank, ...options }, {}).then(closing));
}

describe.each(BACKENDS)("on the %s back end", (backend) => {
  test.each([true, false])(
    "with encrypt %s, the relay reads the join, calls, subgroups and a regroup or none",
    async (encrypt) => {
      const relay = new Relay();
      const groups = await Promise.all(joinAll(relay, backend, Array(3).fill({ encrypt, minWorld: 2 })));
      await onAll(groups, async (first) => {
        await first.allgatherObject(SECRET);
        await (await first.split({ color: 0 })).allgatherObject(SECRET);
        const group = closing(await first.regroup());
        await group.sendObject(SECRET, { to: (group.rank + 1) % 3 });
        expect(await group.recvObject({ from: "any" })).toMatchObject({ value: SECRET });
        expect((await group.allreduce(new Float32Array(400_000).fill(1))).every((sum) => sum === 3)).toBe(true);
      });
      expect(relay.connections.length).toBeGreaterThan(20);
      expect([SECRET, "127.0.0.1", "prepare"].map((text) => relay.text.includes(text))).toEqual(
        Array(3).fill(!encrypt),
      );
      expect(relay.openings.has(TLS_HELLO)).toBe(encrypt);
      expect(relay.openings.size).toBe(1);
    },
  );

  test("a changed byte is an error, and never data", async () => {
    const relay = new Relay();
    const groups = await Promise.all(joinAll(relay, backend, [{}, {}]));
    relay.alter = (chunk) => chunk.length > 10_000 && (chunk[5000] ^= 1);
    const arrays = groups.map(() => new Int32Array(50_000).fill(1));
    const errors = await failuresOf(groups, (group) => group.allreduce(arrays[group.rank]));
    for (const error of errors)
      expect(error).toMatchObject({ code: "peer-lost", message: expect.stringMatching(/changed on their way/) });
    expect(arrays.every((array) => array.every((value) => value === 1 || value === 2))).toBe(true);
  });

  test.each([
    ["another key", { key: "a key that another job knows", timeout: 1000 }, /wrong key/],
    ["no encryption", { encrypt: false }, /encrypt/],
  ])("a rank with %s is refused, and told why", async (_, odd, why) => {
    const stop = new AbortController();
    const [first, second] = joinAll(new Relay(), backend, [{ signal: stop.signal }, odd]).map(settled);
    expect(await second).toMatchObject({ peers: expect.arrayContaining([0]), message: expect.stringMatching(why) });
    stop.abort();
    expect(await first).toMatchObject({ code: "aborted" });
  });

  test("a replayed connection gets nowhere, and a silent one delays nobody", async () => {
    const relay = new Relay();
    const groups = await Promise.all(joinAll(relay, backend, [{}, {}]));
    const { port, up, down } = relay.connections.at(-1);
    const [replay, silent] = [0, 1].map(() => connect(port, "127.0.0.1").on("error", () => {}));
    afterTest(() => silent.destroy());
    silent.write(up[0].subarray(0, 20));
    const answers = [];
    replay.on("data", (chunk) => answers.push(chunk)).write(Buffer.concat(up));
    await once(replay, "close").catch(() => {});
    expect(Buffer.concat(answers).length).toBeLessThan(Buffer.concat(down).length);
    expect(await onAll(groups, async (group) => (await group.split({ color: 0 })).allreduce(1))).toEqual([2, 2]);
  });
});

test("the exchanger and the side channel are encrypted too", async () => {
  const [relay, credentials] = [new Relay(), { key: KEY, encrypt: true }];
  const listeners = (await Promise.all([Listener.bind(), Listener.bind()])).map(closing);
  const ports = await Promise.all(listeners.map(({ address }) => relay.before(Number(address.split(":")[1]))));
  const addresses = ports.map((port) => `127.0.0.1:${port}`);
  const values = await Promise.all(
    listeners.map((listener, rank) => exchange(SECRET, { rank, addresses, listener, ...credentials })),
  );
  expect(values).toEqual(Array(2).fill([SECRET, SECRET]));
  expect([relay.text.includes(SECRET), relay.openings]).toEqual([false, new Set([TLS_HELLO])]);

  const open = (rank, own) => Star.connect({ rank, world: 2, coordinator, host: "127.0.0.1", ...own });
  const coordinator = `file:${joinPath(temporaryFolder(), "coordinator")}`;
  const hub = open(0, credentials);
  await expect(open(1, { key: KEY })).rejects.toMatchObject({
    code: "rejected",
    message: expect.stringMatching(/encrypt/),
  });
  const channels = (await Promise.all([hub, open(1, credentials)])).map(closing);
  await Promise.all(channels.map((channel) => channel.barrier()));
});

test("encryption without a key is refused", async () => {
  await expect(joinAll(new Relay(), "portable", [{ key: undefined }])[0]).rejects.toMatchObject({
    code: "config",
    message: expect.stringContaining("key"),
  });
});

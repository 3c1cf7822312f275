/** The exchanger: among silvic's own ranks, and with a scripted node that serves and dials as a Rust node does. */

import { afterTest, closing } from "@silvic/testkit";
import { describe, expect, test } from "vitest";
import { exchange, Listener } from "../src/index.js";
import { bindListener } from "../src/internal.js";
import { allOpen, error, failure, KEY, NETWORKS, SOON, upTo, vacantAddress } from "@silvic/testkit/places";
import { watchingConnects, withClock } from "@silvic/testkit/places";
import { ACCEPTED, EXCHANGE, hello, message, Peer, scriptedServer, verdict } from "@silvic/testkit/scripted-peer";
import { WRONG_RANK, WRONG_TOKEN, WRONG_WORLD } from "@silvic/testkit/scripted-peer";

const from = (rank: number, json: string) => message(`{"rank": ${rank}, "data": ${json}}`);

function warnings(): string[] {
  const seen: string[] = [];
  const { emitWarning } = process;
  process.emitWarning = (text: string | Error) => void seen.push(String(text));
  afterTest(() => (process.emitWarning = emitWarning));
  return seen;
}

describe.each(NETWORKS)("$name", (network) => {
  /** One real rank, whose value is "mine"; the test plays the others. */
  async function among(rank: number, world: number, options = {}, over = network) {
    const listener = closing(await bindListener(over, {}));
    const servers = await Promise.all(upTo(world).map(() => scriptedServer()));
    const addresses = servers.map(({ address }, owner) => (owner === rank ? listener.address : address));
    const values = exchange<unknown>("mine", { rank, addresses, listener, ...options });
    values.catch(() => {});
    return { address: listener.address, servers, values };
  }

  async function deliver(address: string, bytes: Buffer): Promise<void> {
    const peer = await Peer.dial(address);
    await peer.readMessage();
    await peer.write(bytes).rest();
  }

  test.each([
    [1, {}],
    [6, {}],
    [4, { token: 7 }],
    [4, { key: KEY }],
  ])("%i ranks each get every value, by rank (%o)", async (world, credentials) => {
    const listeners = await allOpen(world, () => bindListener(network, {}));
    const addresses = listeners.map(({ address }) => address);
    const given = upTo(world).map((rank) => (rank === 1 ? null : { rank, name: "é\n😀" }));
    const all = listeners.map((listener, rank) => exchange(given[rank], { rank, addresses, listener, ...credentials }));
    expect(await Promise.all(all)).toEqual(Array(world).fill(given));
  });

  test("values larger than a socket's buffers cross both ways", async () => {
    const listeners = await allOpen(2, () => bindListener(network, {}));
    const addresses = listeners.map(({ address }) => address);
    const given = ["a".repeat(8e6), "b".repeat(8e6)];
    const all = listeners.map((listener, rank) => exchange(given[rank], { rank, addresses, listener }));
    expect((await Promise.all(all)).flat().every((value, at) => value === given[at % 2])).toBe(true);
  });

  test("a scripted node takes part as the lower rank and as the higher, and its u64s stay exact", async () => {
    const { address, servers, values } = await among(1, 3);
    const own = message('{"rank":1,"data":"mine"}');
    const lower = await Peer.dial(address);
    expect(await lower.read(own.length)).toEqual(own);
    lower.write(from(0, '{"addr": 18446744073709551615}'));
    const higher = await servers[2]!.accept();
    expect(await higher.write(from(2, "9007199254740993")).rest()).toEqual(own);
    expect(await values).toEqual([{ addr: 2n ** 64n - 1n }, "mine", 2n ** 53n + 1n]);
  });

  test("all higher ranks are dialled at once, and one that is slow to speak is neither written to nor left", async () => {
    const clock = withClock(network);
    const { servers, values } = await among(0, 3, {}, clock.network);
    const slow = await servers[1]!.accept();
    await (await servers[2]!.accept()).write(from(2, "2")).rest();
    clock.advance(20_000);
    for (let turn = 0; turn < 10; turn++) await network.turn();
    expect([slow.ended, slow.socket.bytesRead]).toEqual([false, 0]);
    slow.write(from(1, "1"));
    expect(await values).toEqual(["mine", 1, 2]);
  });

  test("a rank that does not belong is dropped with a warning, and a repeated one replaces its value", async () => {
    const seen = warnings();
    const { address, values } = await among(2, 3);
    for (const rank of [2, 9, -1]) await deliver(address, from(rank, '"foreign"'));
    for (const bytes of [from(0, '"old"'), from(0, '"new"'), from(1, "1")]) await deliver(address, bytes);
    expect(await values).toEqual(["new", 1, "mine"]);
    expect(seen).toEqual([2, 9, -1].map((rank) => expect.stringContaining(`claims to be rank ${rank},`)));
  });

  test("a dialled node of the wrong rank is answered, warned of and dialled again", async () => {
    const seen = warnings();
    const { servers, values } = await among(0, 2);
    expect(`${await (await servers[1]!.accept()).write(from(5, "5")).readMessage()}`).toContain("mine");
    (await servers[1]!.accept()).write(from(1, "1"));
    expect(await values).toEqual(["mine", 1]);
    expect(seen).toHaveLength(1);
  });

  test("a 4 GiB length, a health check and nonsense from strays do not end it", async () => {
    const { address, values } = await among(1, 2);
    const strays = [Buffer.from("ffffffff", "hex"), Buffer.from("GET / HTTP/1.1\r\n\r\n"), message("[".repeat(500))];
    for (const bytes of [...strays, from(0, "0")]) await deliver(address, bytes);
    expect(await values).toEqual([0, "mine"]);
  });

  test.each([
    [Buffer.from("ffffffff", "hex"), "too-large", "4294967295 bytes is past the limit of 67108864"],
    [message("{"), "protocol", "not JSON"],
    [message(Buffer.of(0xff)), "protocol", "not UTF-8"],
  ])("nonsense from a dialled rank is final, and names it (%#)", async (bytes, code, text) => {
    const { servers, values } = await among(0, 2);
    (await servers[1]!.accept()).write(bytes);
    await expect(values).rejects.toMatchObject(error(code, text, [1]));
  });

  test("with a token the handshake comes first, and a scripted node gets each verdict", async () => {
    const { address, servers, values } = await among(1, 3, { token: 0 });
    const good = { rank: 0, world: 3, purpose: EXCHANGE };
    for (const [fields, status] of [
      [{ token: 1n }, WRONG_TOKEN],
      [{ world: 2 }, WRONG_WORLD],
      [{ rank: 2 }, WRONG_RANK],
    ] as const) {
      expect(await (await Peer.dial(address)).write(hello({ ...good, ...fields })).rest()).toEqual(verdict(status, 1));
    }
    const lower = (await Peer.dial(address)).write(hello(good));
    expect(await lower.read(16)).toEqual(verdict(ACCEPTED, 1));
    await lower.readMessage();
    lower.write(from(0, "0"));
    const higher = await servers[2]!.accept();
    expect(await higher.read(32)).toEqual(hello({ ...good, rank: 1 }));
    higher.write(verdict(ACCEPTED, 2), from(2, "2"));
    expect(await values).toEqual([0, "mine", 2]);
  });

  test("a timeout names every rank whose value is missing", async () => {
    let refusals = 0;
    const clock = withClock(watchingConnects(network, () => refusals++));
    const listener = closing(await bindListener(clock.network, {}));
    const addresses = [await vacantAddress(), await vacantAddress(), listener.address, await vacantAddress()];
    const failed = failure(exchange(0, { rank: 2, addresses, listener }));
    await deliver(listener.address, from(1, "1"));
    await expect.poll(() => refusals, SOON).toBeGreaterThan(0);
    clock.advance(60_000);
    const text = /no value from ranks 0 and 3 within 60 s; could not reach rank 3 at .*ECONNREFUSED/;
    expect(await failed).toMatchObject(error("timeout", text, [0, 3]));
  });
});

test("more lower ranks than a listener would keep strays all deliver their values", async () => {
  const [rank, listener] = [1040, closing(await Listener.bind())];
  // The highest rank dials nobody.
  const addresses = [...upTo(rank).map((lower) => `127.0.0.1:${lower + 1}`), listener.address];
  const values = exchange(rank, { rank, addresses, listener });
  const peers: Peer[] = [];
  while (peers.length < rank) peers.push(...(await Promise.all(upTo(52).map(() => Peer.dial(listener.address)))));
  await Promise.all(peers.map((peer) => peer.readMessage()));
  peers.forEach((peer, lower) => peer.write(from(lower, `${lower}`)));
  expect(await values).toEqual(upTo(rank + 1));
});

test("ranks bind their own entries of `nodes`, given in any order, and free them afterwards", async () => {
  const addresses = await Promise.all(upTo(3).map(vacantAddress));
  const nodes = [2, 0, 1].map((rankid) => {
    const [hostname, port] = addresses[rankid]!.split(":") as [string, string];
    return { hostname, port: Number(port), rankid, ibdev: "mlx5_0" };
  });
  for (const round of [0, 10]) {
    const all = upTo(3).map((rank) => exchange(round + rank, { rank, nodes, retryDelay: 1 }));
    expect(await Promise.all(all)).toEqual(Array(3).fill([round, round + 1, round + 2]));
  }
});

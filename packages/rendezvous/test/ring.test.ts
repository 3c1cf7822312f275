/** Listeners and plain rings: among silvic's own ranks, and with a scripted peer in either role. */

import { Deadline } from "@silvic/sys/internal";
import { closing } from "@silvic/testkit";
import {
  allOpen,
  error,
  failure,
  KEY,
  NETWORKS,
  SOON,
  upTo,
  vacantAddress,
  watchingConnects,
  withClock,
} from "@silvic/testkit/places";
import {
  ACCEPTED,
  hello,
  Peer,
  scriptedServer,
  verdict,
  WRONG_ORDER,
  WRONG_RANK,
  WRONG_TOKEN,
  WRONG_VERSION,
  WRONG_WORLD,
} from "@silvic/testkit/scripted-peer";
import { describe, expect, test } from "vitest";
import { formRing, type RingOptions } from "../src/index.js";
import { bindListener, readRecord } from "../src/internal.js";

const token = 0xfedcba9876543210n;

describe.each(NETWORKS)("$name", (network) => {
  const read = async (stream: Parameters<typeof readRecord>[1], size: number) => [
    ...(await readRecord(Deadline.background(network), stream, size)),
  ];

  /** Rank 1 of 3, between two scripted ranks. */
  async function between(options: Partial<RingOptions> = {}, over = network) {
    const [listener, next] = [closing(await bindListener(over, {})), await scriptedServer()];
    const addresses = [await vacantAddress(), listener.address, next.address];
    const ring = formRing(listener, { rank: 1, addresses, token, ...options }).then(closing);
    ring.catch(() => {});
    return { listener, next, ring };
  }

  test.each([
    [2, undefined],
    [5, undefined],
    [3, KEY],
  ])("in a ring of %i, what a rank writes to next comes from prev (key: %s)", async (world, key) => {
    const listeners = await allOpen(world, (rank) => bindListener(NETWORKS[rank % NETWORKS.length]!, {}));
    const addresses = listeners.map(({ address }) => address);
    const rings = await allOpen(world, (rank) => formRing(listeners[rank]!, { rank, addresses, token, key }));
    rings.forEach((ring, rank) => ring!.next.write(Uint8Array.of(rank)));
    for (const rank of upTo(world)) {
      const deadline = Deadline.background(NETWORKS[rank % NETWORKS.length]!);
      expect(await readRecord(deadline, rings[rank]!.prev, 1)).toEqual(Uint8Array.of((rank + world - 1) % world));
    }
  });

  test("a world of one has no ring, and its listener is on loopback", async () => {
    const listener = closing(await bindListener(network, {}));
    expect(listener.address).toMatch(/^127\.0\.0\.1:\d+$/);
    expect(await formRing(listener, { rank: 0, addresses: [listener.address] })).toBeUndefined();
  });

  test("a scripted peer joins as next and as prev, a byte at a time, and no payload is lost", async () => {
    const { listener, next, ring } = await between();
    // The hello has left although prev has not come.
    const after = await next.accept();
    expect(await after.read(32)).toEqual(hello({ rank: 1, world: 3, token }));
    after.write(verdict(ACCEPTED, 2), Buffer.of(7));
    const before = await Peer.dial(listener.address);
    for (const byte of hello({ rank: 0, world: 3, token }).subarray(0, 31)) {
      before.write(Buffer.of(byte));
      await network.turn();
    }
    before.write(Buffer.of(0xfe, 8));
    expect(await before.read(16)).toEqual(verdict(ACCEPTED, 1));
    expect([await read((await ring)!.next, 1), await read((await ring)!.prev, 1)]).toEqual([[7], [8]]);
  });

  test("a scripted dialler gets each refusal, and the ring still forms", async () => {
    const { listener, next, ring } = await between();
    const good = { rank: 0, world: 3, token };
    for (const [fields, status] of [
      [{ token: 1n, world: 4, rank: 2 }, WRONG_TOKEN],
      [{ world: 4, rank: 2 }, WRONG_WORLD],
      [{ rank: 2 }, WRONG_RANK],
      [{ rank: 2 ** 32 - 1 }, WRONG_RANK],
      [{ version: 2 }, WRONG_VERSION],
      [{ purpose: 200 }, WRONG_VERSION],
      [{ mark: 0x04030201 }, WRONG_ORDER],
    ] as const) {
      const peer = await Peer.dial(listener.address);
      expect(await peer.write(hello({ ...good, ...fields })).rest()).toEqual(verdict(status, 1));
    }
    (await next.accept()).write(verdict(ACCEPTED, 2));
    const before = (await Peer.dial(listener.address)).write(hello(good));
    expect(`127.0.0.1:${(await ring)!.prev.remote.port}`).toBe(before.address);
  });

  test.each([
    ["wrong job token", "rejected", verdict(WRONG_TOKEN, 2)],
    ["wrong world size (this is rank 1 of 3)", "rejected", verdict(WRONG_WORLD, 2)],
    ["wrong rank", "rejected", verdict(WRONG_RANK, 2)],
    ["another version of the protocol", "rejected", verdict(WRONG_VERSION, 2)],
    ["a different byte order", "rejected", verdict(WRONG_ORDER, 2)],
    ["protocol version 2", "protocol", verdict(ACCEPTED, 2, 2)],
    ["unknown status 99", "protocol", verdict(99, 2)],
    ["rank 0 answered", "protocol", verdict(ACCEPTED, 0)],
    ["did not answer with silvic's handshake", "protocol", Buffer.from("SSH-2.0")],
  ])("a dialler fails at once on: %s", async (text, code, answer) => {
    const { next, ring } = await between({ timeout: Infinity });
    const peer = await next.accept();
    await peer.read(32);
    peer.write(answer);
    await expect(ring).rejects.toMatchObject({ ...error(code, text, [2]), rank: 1 });
  });

  test("a connection that closes before its verdict is dialled again", async () => {
    const { next } = await between();
    (await next.accept()).socket.destroy();
    expect(await (await next.accept()).read(32)).toEqual(hello({ rank: 1, world: 3, token }));
  });

  test("a dialler that comes before formRing is parked, however long", async () => {
    const clock = withClock(network);
    const [listener, next] = [closing(await bindListener(clock.network, {})), await scriptedServer()];
    const early = (await Peer.dial(listener.address)).write(hello({ rank: 0, world: 2 }));
    // Once a later connection has been dealt with, the early one has been read.
    await (await Peer.dial(listener.address)).write(Buffer.from("?")).rest();
    clock.advance(3_600_000);
    const ring = formRing(listener, { rank: 1, addresses: [next.address, listener.address] }).then(closing);
    (await next.accept()).write(verdict(ACCEPTED, 0));
    expect(await early.read(16)).toEqual(verdict(ACCEPTED, 1));
    await ring;
  });

  test("prev may go on to a second ring while this rank is still in the first", async () => {
    const { listener, next, ring } = await between();
    const greeting = hello({ rank: 0, world: 3, token });
    await (await Peer.dial(listener.address)).write(greeting).read(16);
    const again = (await Peer.dial(listener.address)).write(greeting);
    await (await Peer.dial(listener.address)).write(Buffer.from("?")).rest();
    (await next.accept()).write(verdict(ACCEPTED, 2));
    await ring;
    const addresses = [await vacantAddress(), listener.address, next.address];
    const second = formRing(listener, { rank: 1, addresses, token }).then(closing);
    (await next.accept()).write(verdict(ACCEPTED, 2));
    expect(await again.read(16)).toEqual(verdict(ACCEPTED, 1));
    await second;
  });

  test("a timeout names both neighbours, the last system error and the last stray", async () => {
    let refusals = 0;
    const clock = withClock(watchingConnects(network, () => refusals++));
    const listener = closing(await bindListener(clock.network, {}));
    const addresses = [await vacantAddress(), listener.address, await vacantAddress()];
    const failed = failure(formRing(listener, { rank: 1, addresses, token }));
    await (await Peer.dial(listener.address)).write(Buffer.from("GET / HTTP/1.1\r\n\r\n")).rest();
    const stray = (await Peer.dial(listener.address)).write(hello({ rank: 0, world: 3 }));
    await stray.rest();
    await expect.poll(() => refusals, SOON).toBeGreaterThan(1);
    clock.advance(60_000);
    expect(await failed).toMatchObject(error("timeout", /ECONNREFUSED/, [0, 2]));
    const { message } = await failed;
    expect(message).toContain(`could not reach rank 2 at ${addresses[2]} within 60 s`);
    expect(message).toContain(`rank 0 (${addresses[0]}) did not connect within 60 s`);
    expect(message).toContain(`dropped 2 other connections, the last from ${stray.address}: wrong job token`);
  });

  test("a signal, or closing the listener, ends the wait and closes what was open", async () => {
    const controller = new AbortController();
    const [aborted, closed] = [await between({ signal: controller.signal }), await between()];
    const peers = [await aborted.next.accept(), await closed.next.accept()];
    controller.abort(new Error("enough"));
    await closed.listener.close();
    await expect(aborted.ring).rejects.toMatchObject(error("aborted", "enough"));
    await expect(closed.ring).rejects.toMatchObject(error("closed", "listener"));
    await Promise.all(peers.map((peer) => peer.rest()));
  });
});

/** What a listener does with connections that are not its job's. */

import { closing } from "@silvic/testkit";
import { describe, expect, test } from "vitest";
import { exchange, formRing } from "../src/index.js";
import { acceptorOf, bindListener } from "../src/internal.js";
import { allOpen, NETWORKS, patient, SOON, upTo, vacantAddress, withClock } from "@silvic/testkit/places";
import { hello, Peer, STAR } from "@silvic/testkit/scripted-peer";

describe.each(NETWORKS)("$name", (network) => {
  async function waitingListener(over = network) {
    const listener = closing(await bindListener(over, {}));
    const addresses = [listener.address, await vacantAddress()];
    formRing(listener, { rank: 0, addresses, timeout: Infinity }).catch(() => {});
    return listener;
  }

  test("silence, and half a hello, are dropped after 5 s", async () => {
    const clock = withClock(network);
    const listener = await waitingListener(clock.network);
    const strays = [await Peer.dial(listener.address), (await Peer.dial(listener.address)).write(Buffer.from("silv"))];
    await (await Peer.dial(listener.address)).write(Buffer.from("?")).rest();
    clock.advance(5000);
    for (const stray of strays) expect(await stray.rest()).toHaveLength(0);
    expect(acceptorOf(listener).strays).toMatch(/dropped 3 other connections, the last from .*: no hello within 5 s/);
  });

  test("at most 1024 greetings wait; the oldest silent one makes room", async () => {
    const listener = await waitingListener(patient(network));
    const parked = (await Peer.dial(listener.address)).write(hello({ rank: 1, world: 2, purpose: STAR }));
    const silent = [await Peer.dial(listener.address)];
    await (await Peer.dial(listener.address)).write(Buffer.from("?")).rest();
    while (silent.length < 1030) silent.push(...(await Promise.all(upTo(49).map(() => Peer.dial(listener.address)))));
    await expect.poll(() => silent.filter(({ ended }) => ended).length, SOON).toBe(silent.length + 1 - 1024);
    expect([parked.ended, silent[0]!.ended]).toEqual([false, true]);
  });

  test("a plain exchange does not wait for silent connections", async () => {
    const listeners = await allOpen(3, () => bindListener(network, {}));
    const addresses = listeners.map(({ address }) => address);
    await Promise.all(addresses.flatMap((address) => upTo(20).map(() => Peer.dial(address))));
    const all = listeners.map((listener, rank) => exchange(rank, { rank, addresses, listener, timeout: Infinity }));
    expect(await Promise.all(all)).toEqual(Array(3).fill([0, 1, 2]));
  });

  test("closing a listener closes the connections that wait in it", async () => {
    const listener = closing(await bindListener(network, {}));
    const waiting = [await Peer.dial(listener.address), await Peer.dial(listener.address)];
    waiting[1]!.write(hello({ rank: 1, world: 2 }));
    await (await Peer.dial(listener.address)).write(Buffer.from("?")).rest();
    await listener.close();
    for (const peer of waiting) expect(await peer.rest()).toHaveLength(0);
  });
});

import { readdirSync, readFileSync, writeSync } from "node:fs";
import { BACKENDS, closing, hasNative } from "@silvic/testkit";
import { describe, expect, test } from "vitest";
import { READABLE } from "../src/index.js";
import { networkNamed } from "../src/internal.js";
import { streamCompliance } from "./compliance.js";

async function pairOn(network) {
  const server = closing(await network.listen({ host: "127.0.0.1", port: 0 }));
  const dialled = closing(await network.connect(server, {}));
  await network.wait([{ socket: server, events: READABLE }], {});
  return [dialled, closing(server.accept())];
}

describe.each(BACKENDS)("%s TCP", (name) => {
  const network = networkNamed(name);
  streamCompliance(network, () => pairOn(network));

  test("both ends know both addresses", async () => {
    const [dialled, accepted] = await pairOn(network);
    expect([dialled.local, dialled.remote]).toEqual([accepted.remote, accepted.local]);
    expect(dialled.remote.host).toBe("127.0.0.1");
  });

  test("a taken port and a refusal are Node-style errors, and a closed server's port is free at once", async () => {
    const server = closing(await network.listen({ host: "127.0.0.1", port: 0 }));
    const address = { host: server.host, port: server.port };
    expect(server.accept()).toBeUndefined();
    await expect(network.listen(address)).rejects.toMatchObject({
      code: "EADDRINUSE",
      syscall: "listen",
      port: address.port,
    });
    const waiting = network.wait([{ socket: server, events: READABLE }], {});
    await network.turn();
    server.close();
    await expect(network.connect(address, {})).rejects.toMatchObject({ code: "ECONNREFUSED", syscall: "connect" });
    expect(await waiting).toEqual([READABLE]);
  });

  test("something that is not its socket is refused", () => {
    expect(() => network.poll([{ socket: {}, events: READABLE }])).toThrow(TypeError);
  });
});

describe.skipIf(!hasNative || process.platform !== "linux")("shared memory", () => {
  const network = hasNative && networkNamed("native");
  const mappings = () => readFileSync("/proc/self/maps", "utf8").split("memfd:silvic").length - 1;

  async function sharedPair() {
    const [dialled, accepted] = await pairOn(network);
    const offer = network.sharedMemory.offer();
    const end = network.sharedMemory.take(offer.ticket);
    expect(offer.taken()).toBe(true);
    return [closing(offer.attach(dialled)), closing(end.attach(accepted))];
  }
  streamCompliance(network, sharedPair);

  test("a ticket with another nonce, descriptor or process proves nothing", () => {
    const offer = network.sharedMemory.offer();
    for (const at of [8, 23, 4, 3]) {
      const forged = Uint8Array.from(offer.ticket);
      forged[at] ^= 0x40;
      expect(network.sharedMemory.take(forged)).toBeUndefined();
    }
    expect(offer.taken()).toBe(false);
    offer.release();
  });

  test("a record whose sizes are past its memory gives no byte from outside that", async () => {
    const [, accepted] = await pairOn(network);
    const offer = network.sharedMemory.offer();
    const reader = closing(network.sharedMemory.take(offer.ticket).attach(accepted));
    // The first record of the maker's direction, as `addon/shared.c` lays it out: its number, and then its sizes.
    writeSync(Buffer.from(offer.ticket).readUInt32LE(8), Uint32Array.of(1, 0xffff_ffff), 0, 8, 512);
    offer.release();
    const [inRecord, inRing] = [56, 256 * 1024];
    expect(reader.read(new Uint8Array(inRecord + inRing + 1000))).toBe(inRecord + inRing);
  });

  test("it has no file, and closing gives the mapping back", async () => {
    const pair = await sharedPair();
    await network.turn();
    const open = mappings();
    expect(readdirSync("/dev/shm").filter((name) => name.includes("silvic"))).toEqual([]);
    for (const stream of pair) stream.close();
    await expect.poll(mappings).toBeLessThanOrEqual(open - 2);
  });
});

/** Bad options and values are refused by name, as rejections, before anything is sent. */

import { closing } from "@silvic/testkit";
import { expect, test } from "vitest";
import { exchange, formRing, Listener, sideChannel, Star } from "../src/index.js";
import { error, vacantAddress } from "@silvic/testkit/places";

test.each([
  [{ host: "0.0.0.0" }, "0.0.0.0 is not an address that other ranks can connect to"],
  [{ host: "::" }, ":: is not an address that other ranks can connect to"],
  [{ advertise: "[::]:80" }, ":: is not an address that other ranks can connect to"],
  [{ host: "127.0.0.1:80" }, "give the port separately"],
  [{ advertise: "http://node-a" }, 'advertise is "http://node-a"'],
  [{ ports: "9-1" }, 'ports is "9-1"'],
  [{ ports: 65_536 }, "ports is 65536"],
  [{ timeout: "60s" }, "timeout must be"],
  [{ signal: {} }, "signal must be an AbortSignal"],
  [null, "options must be an object"],
])("Listener.bind(%j)", async (options, text) => {
  await expect(Listener.bind(options as never)).rejects.toMatchObject(error("config", text));
});

test("a listener's address is what it advertises, with its own port unless one is given", async () => {
  expect(closing(await Listener.bind({ advertise: "node-a" })).address).toMatch(/^node-a:\d+$/);
  expect(closing(await Listener.bind({ advertise: "[fd00::1]:443" })).address).toBe("[fd00::1]:443");
});

test.each([
  [{ rank: 2 }, "rank must be a whole number from 0 to 1"],
  [{ rank: "1" }, 'not "1"'],
  [{ addresses: [] }, "addresses must be a list"],
  [{ addresses: ["127.0.0.1", "127.0.0.1:2"] }, 'addresses[0] is "127.0.0.1", which has no port'],
  [{ addresses: ["127.0.0.1:1", "0.0.0.0:2"] }, "addresses[1]: 0.0.0.0 is not an address"],
  [{ addresses: ["127.0.0.1:1", "127.0.0.1:1"] }, "ranks 0 and 1 both have the address"],
  [{ token: 2 ** 53 }, "token must be"],
  [{ token: -1n }, "token must be"],
  [{ key: "fifteen letters" }, "16 bytes or more"],
])("formRing refuses: %#", async (changes, text) => {
  const listener = closing(await Listener.bind());
  const options = { rank: 0, addresses: [listener.address, await vacantAddress()], ...changes };
  await expect(formRing(listener, options as never)).rejects.toMatchObject(error("config", text));
});

test("a listener must be one, and open", async () => {
  const listener = await Listener.bind();
  const options = { rank: 0, addresses: [listener.address, await vacantAddress()] };
  await expect(formRing({ ...listener } as never, options)).rejects.toMatchObject(error("config", "Listener.bind()"));
  await listener[Symbol.asyncDispose]();
  await expect(formRing(listener, options)).rejects.toMatchObject(error("closed", "the listener is closed"));
});

test.each([
  [{ world: 65_537 }, "world must be a whole number from 1 to 65536"],
  [{ world: 2 ** 32 }, "not 4294967296"],
  [{ world: 0 }, "not 0"],
  [{ coordinator: undefined }, "coordinator is undefined"],
  [{ coordinator: "file:" }, "names no file"],
  [{ maxMessageBytes: 2 ** 31 }, "maxMessageBytes must be"],
])("Star.connect refuses %o", async (changes, text) => {
  const options = { rank: 0, world: 2, coordinator: await vacantAddress(), ...changes };
  await expect(Star.connect(options as never)).rejects.toMatchObject(error("config", text));
});

test("a side channel needs a function, and takes 64 MiB by default", async () => {
  expect(() => sideChannel({ rank: 0, world: 1 } as never)).toThrow("allgather must be a function");
  const channel = sideChannel({ rank: 0, world: 1, allgather: (bytes) => bytes });
  const call = channel.allgather(new Uint8Array(2 ** 26 + 1));
  await expect(call).rejects.toMatchObject(error("too-large", "past the limit of 67108864"));
});

test.each([
  [{ loss: NaN }, {}, "config", "rank 0: value.loss is NaN"],
  ["é".repeat(20), { maxMessageBytes: 50 }, "too-large", "60 bytes is past the limit of 50"],
  [Array(1000).fill("x".repeat(2 ** 20)), {}, "too-large", "past the limit of 67108864"],
  [0, { listener: undefined }, "config", "either `nodes`, or `addresses` and `listener`"],
  [0, { listener: undefined, nodes: [] }, "config", "either `nodes`, or `addresses` and `listener`"],
  [0, { listener: undefined, addresses: undefined, nodes: [] }, "config", "nodes is empty"],
  [0, { retryDelay: -1 }, "config", "retryDelay must be"],
])("exchange refuses: %#", async (value, changes, code, text) => {
  const listener = closing(await Listener.bind());
  const options = { rank: 0, addresses: [listener.address], listener, ...changes };
  await expect(exchange(value, options as never)).rejects.toMatchObject(error(code, text));
});

/** Asking a launcher for the world, when it answers badly. The real ones are run by `@silvic/launch`'s system tests. */

import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { afterTest } from "@silvic/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { askLauncher } from "../src/launchers/ask.js";
import { countIn } from "../src/launchers/pmix-client.js";

const words = (...values) => Buffer.concat(values.map((n) => Buffer.from(Uint32Array.of(n).buffer).swap32()));

async function serve(answer: (socket: Socket) => void): Promise<string> {
  const server = createServer((socket) => {
    afterTest(() => socket.destroy());
    socket.on("error", () => {}).once("data", () => answer(socket));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  afterTest(() => server.close());
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

test.each<[string, (socket: Socket) => void, number?]>([
  ["refused this rank with status -25", (socket) => socket.write(words(-25))],
  ["offers 4294967295 bytes, over 67108864", (socket) => socket.write(words(0, 0, 0, 101, -1, 0))],
  ["description of the job has no size", (socket) => socket.write(words(0, 0, 0, 101, 0, 0, 0, 102, 0, 0))],
  ["the connection closed", (socket) => socket.end()],
  ["no answer within 50 ms", () => {}, 50],
])("a PMIx server that cannot be used is a config error: %s", async (text, answer, timeout) => {
  const env = { PMIX_RANK: "1", PMIX_SERVER_URI3: `job@0.0;tcp4://${await serve(answer)}` };
  const message = expect.stringMatching(`${text}; set SILVIC_RANK to .PMIX_RANK`);
  await expect(askLauncher(env, { timeout })).rejects.toMatchObject({ code: "config", message });
});

test("nobody is asked where the launcher's variables suffice, or the caller gives the rank", () => {
  expect(askLauncher({ RANK: "0", WORLD_SIZE: "2", PMIX_RANK: "0" }, {})).toBeUndefined();
  expect(askLauncher({ PMIX_RANK: "0" }, { rank: 0 })).toBeUndefined();
});

test("a count is found in a PMIx description, alone or in an array, and never in one that is cut short", () => {
  const found = fc.property(fc.uint8Array(), fc.boolean(), fc.nat(), fc.nat(), (before, inArray, count, cut) => {
    const key = [words(4), Buffer.from("a.b\0"), inArray ? words(0) : words()];
    const description = Buffer.concat([before, ...key, Buffer.of(0, 14), words(count)]);
    expect(countIn(description, "a.b")).toBe(count);
    expect(countIn(description.subarray(0, cut % description.length), "a.b")).toBeUndefined();
  });
  fc.assert(found, { seed: 1 });
});

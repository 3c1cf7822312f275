import { getEventListeners } from "node:events";
import { localGroups } from "@silvic/ring";
import { expect, test } from "vitest";
import { onAbort } from "../src/failure/signals.js";

const listeners = (signal) => getEventListeners(signal, "abort").length;

test("an abort runs the actions that still listen, the latest first", () => {
  const controller = new AbortController();
  const ran = [];
  const stops = [0, 1, 2].map((at) => onAbort(controller.signal, () => ran.push(at)));
  stops[1]();
  stops[1]();
  controller.abort();
  expect(ran).toEqual([2, 0]);
});

test("an action that another has stopped during the abort does not run", () => {
  const controller = new AbortController();
  const ran = [];
  const stop = onAbort(controller.signal, () => ran.push("stopped"));
  onAbort(controller.signal, () => (ran.push("latest"), stop()));
  controller.abort();
  expect(ran).toEqual(["latest"]);
});

function revoked() {
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  return proxy;
}

test.each([
  ["an error whose message is no text", () => Object.assign(new Error(), { message: Object.create(null) })],
  ["a revoked proxy", revoked],
])("a call is aborted even if the reason is %s", async (_, reason) => {
  const groups = await localGroups(2);
  const controller = new AbortController();
  const failure = groups[0].barrier({ signal: controller.signal }).catch(({ code, message }) => ({ code, message }));
  controller.abort(reason());
  expect(await failure).toEqual({
    code: "aborted",
    message: expect.stringContaining("a value that cannot be turned into a string"),
  });
  await Promise.all(groups.map((group) => group.close()));
});

test("pending calls that share a signal put one listener on it, until the last is over", async () => {
  const [first, second] = await localGroups(2);
  const { signal } = new AbortController();
  const pending = Array.from({ length: 50 }, () => first.barrier({ signal }));
  for (let call = 1; call < pending.length; call++) await second.barrier();
  await Promise.all(pending.slice(0, -1));
  expect(listeners(signal)).toBe(1);
  await Promise.all([second.barrier(), ...pending]);
  expect(listeners(signal)).toBe(0);
  await Promise.all([first.close(), second.close()]);
});

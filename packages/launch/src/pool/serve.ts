/** The program of a pool's rank, as a thread or as a process: it loads the module, and does what it is told. */

import { parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import { type Group, join, Listener, type SilvicError } from "@silvic/ring";
import { bindThreadListener, progressOf } from "@silvic/ring/internal";
import { type Answer, flatten, type Order, type Report, type ThreadData } from "./orders.js";

/** After a call, a thread waits this long for the next without its event loop, which takes longer to wake than a small call. */
const LINGER_MS = 1;

/** But the event loop gets a turn this often. */
const TURN_MS = 5;

const thread = parentPort ? (workerData as ThreadData) : undefined;
const functions = new Map<string, (group: Group, ...args: readonly unknown[]) => unknown>();
let listener: Listener;
let group: Group | undefined;
let turnedAt = 0;

function report(what: Report): void {
  if (parentPort) parentPort.postMessage(what);
  else process.send!(what, () => {});
}

async function load(module: string): Promise<string[]> {
  const exported = (await import(module)) as Record<string, object>;
  // A CommonJS module's exports are its default.
  for (const [name, value] of Object.entries({ ...exported.default, ...exported }))
    if (typeof value === "function") functions.set(name, value as never);
  return [...functions.keys()];
}

async function carryOut(order: Exclude<Order, { kind: "probe" | "abort" }>): Promise<Answer> {
  let value;
  if (order.kind === "call") {
    value = await functions.get(order.name)!(group!, ...order.args);
    return { kind: "returned", value, progress: progressOf(group!) };
  }
  if (order.kind === "load") value = await load(order.module);
  else if (order.kind === "listen") {
    if (group && !progressOf(group).clean) group.abort("the pool's call is over");
    await group?.close();
    group = undefined;
    listener = await (thread ? bindThreadListener(thread.threadsId) : Listener.bind());
    value = listener.address;
  } else group = await join({ rank: order.rank, addresses: order.addresses, key: order.key, listener });
  return { kind: "returned", value };
}

async function obey(order: Order): Promise<void> {
  if (order.kind === "probe") return group && report({ kind: "progress", progress: progressOf(group) });
  if (order.kind === "abort") return group?.abort(order.reason);
  try {
    report(await carryOut(order));
  } catch (thrown) {
    const error = flatten(thrown);
    report({ kind: "threw", error, blames: (group?.signal.reason as SilvicError | undefined)?.peers });
    group?.abort(`it threw ${error.name}: ${error.message}`);
  }
  if (order.kind === "call" && parentPort) linger(parentPort, thread!.posted);
}

/** `posted` counts the pool's orders. */
function linger(port: NonNullable<typeof parentPort>, posted: Int32Array): void {
  if (performance.now() - turnedAt > TURN_MS) return;
  const seen = Atomics.load(posted, 0);
  let next = receiveMessageOnPort(port);
  if (!next && Atomics.wait(posted, 0, seen, LINGER_MS) !== "timed-out") next = receiveMessageOnPort(port);
  if (next) void obey(next.message as Order);
}

(parentPort ?? process).on("message", (order: Order) => {
  turnedAt = performance.now();
  void obey(order);
});
if (!parentPort) {
  process.on("disconnect", () => process.exit());
  process.on("uncaughtException", (error) =>
    process.send!({ kind: "crashing", error: flatten(error) } satisfies Report, () => process.exit(1)),
  );
}

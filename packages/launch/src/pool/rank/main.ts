/** The program of a pool's rank, as a thread or as a process: it loads the module, and does what it is told. */

import { isMainThread } from "node:worker_threads";
import { type BatchOrder, type CallOrder, type FromRank, type LoadOrder, type Numbered } from "../orders.js";
import { type Order, shorten, type ToRank } from "../orders.js";
import { Packer, textOf, unpack } from "../parcel.js";
import { Batches } from "./batches.js";
import { openChannel } from "./channel.js";
import { type Functions, load } from "./load.js";
import { RankGroup } from "./membership.js";
import { Running } from "./running.js";
import { declareRank } from "./self.js";

/** When the pool closes, the module's timers and sockets may keep a rank running for this long. */
const WIND_DOWN_MS = 100;

const { setTimeout } = globalThis;
const channel = openChannel((message) => void obey(message));
const packer = new Packer(!isMainThread);
const place = { rank: 0, world: 1 };
const running = new Running(channel, packer, place);
const membership = new RankGroup();
let functions: Functions;
let batches: Batches;
let inBatch = false;

async function obey(first: ToRank): Promise<void> {
  for (let message: ToRank | undefined = first; message;) {
    if (message.kind === "probe") return replyToProbe();
    if (message.kind === "cancel") return cancel(message.number, message.reason);
    if (message.kind === "forget") return void batches.maps.delete(message.map);
    if (message.kind === "exit") return exit();
    inBatch = message.kind === "batch";
    await (message.kind === "batch" ? batches.run(message) : carryOut(message));
    message = channel.linger("isAllWork" in message);
  }
}

function replyToProbe(): void {
  const standing = membership.standing();
  if (standing) channel.send({ kind: "standing", standing });
}

function cancel(number: number, reason: string): void {
  if (running.cancelUpTo(number) && !inBatch) membership.group?.abort(reason);
}

async function carryOut(order: Numbered<Exclude<Order, BatchOrder>>): Promise<void> {
  const { number } = order;
  try {
    let result;
    if (order.kind === "load") result = await loadModule(order);
    else if (order.kind === "listen") result = await membership.listen(order);
    else {
      running.begin(number, "wantsProgress" in order);
      if (order.kind === "call") result = await call(order);
      else await membership.join(place.rank, order.addresses, order.key, running.task!.signal);
    }
    const transfer = running.end();
    const { value, repairs } = packer.pack(result, { atOnce: true, forCall: true, transfer });
    const standing = membership.standing();
    const answer: FromRank = { kind: "returned", number, value, standing: standing && shorten(standing) };
    if (repairs) answer.repairs = repairs;
    channel.send(answer, transfer);
  } catch (thrown) {
    running.end();
    const error = packer.packThrown(thrown);
    channel.send({ kind: "threw", number, ...error, blames: membership.takeBlame() });
    membership.group?.abort(`it threw ${textOf(unpack(error))}`);
  }
}

async function loadModule({ module, rank, world, lineage }: LoadOrder): Promise<string[]> {
  Object.assign(place, { rank, world });
  declareRank({ lineage, task: () => running.task });
  functions = await load(module);
  batches = new Batches(channel, packer, running, functions);
  return [...functions.keys()];
}

function call(order: CallOrder): unknown {
  // A subgroup that failed in an earlier call says nothing about this one.
  membership.takeBlame();
  return functions.get(order.name)!(membership.group, ...unpack(order));
}

/** Ends as a program does, so that its hooks run and its profile is written. */
async function exit(): Promise<void> {
  channel.unref();
  setTimeout(() => process.exit(), WIND_DOWN_MS).unref();
  await membership.leave();
}

process.on("uncaughtExceptionMonitor", (error) => {
  if (process.listenerCount("uncaughtException") > 0 || process.hasUncaughtExceptionCaptureCallback()) return;
  channel.send({ kind: "crashing", ...packer.packThrown(error) });
  process.exit(1);
});

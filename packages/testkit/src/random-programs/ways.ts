/** Notes each route, algorithm and short cut that a call of this thread takes. It changes nothing about the call. */

import { Shortcut } from "../../../ring/src/calls/shortcut.js";
import { SlottedBlocks } from "../../../ring/src/calls/slotted-blocks.js";
import { WholeBlocks } from "../../../ring/src/calls/whole-blocks.js";
import { Call } from "../../../ring/src/execution/call.js";
import type { Plan } from "../../../ring/src/execution/plan.js";
import { CallQueue } from "../../../ring/src/execution/queue.js";
import { Inbox } from "../../../ring/src/messages/inbox.js";
import { CHOICES } from "../../../ring/src/schedules/choice.js";
import { TRANSPORTS } from "../backends.js";

const taken = new Set<string>();

/** Those since the last time. */
export function waysTaken(): string[] {
  const ways = [...taken];
  taken.clear();
  return ways;
}

/** All that can be taken on this machine. */
export function allWays(): string[] {
  const algorithms = Object.values(CHOICES).flatMap((rows) => rows.map(([, { name }]) => name));
  const onMemory = (name: string): boolean => /^(peer|region|synchronize)/.test(name);
  const [{ backend, sharedMemory }] = TRANSPORTS as [(typeof TRANSPORTS)[number]];
  return [
    ...new Set(algorithms.filter((name) => sharedMemory || !onMemory(name))),
    ...["links in turn", "a stretched plan", "a block that asks for room", "blocks in slots", "blocks after slots"],
    ...(backend === "native" ? ["a send at once", "a recv at once", "whole blocks at once"] : []),
    ...(backend === "native" ? ["links at once", "links in the background", "the short cut"] : []),
    ...(sharedMemory ? ["region in turn", "region in the background", "vote in turn", "vote in the background"] : []),
    ...(sharedMemory ? ["arrays in turn", "links after a vote", "region after a vote"] : []),
  ];
}

function note({ algorithm, signature: { route, collective }, countStep }: Plan, when: string): void {
  if (collective === "message") return void (when === "at once" && taken.add("a send at once"));
  taken.add(algorithm).add(`${route} ${when}`);
  if (algorithm.startsWith("whole") && when === "at once") taken.add("whole blocks at once");
  if (countStep > 0) taken.add("a stretched plan");
}

/** Has `look` see what a method returns, each time that it is called. */
function watch<T extends object>(prototype: T, name: string, look: (result: never, ...given: never[]) => void): void {
  const methods = prototype as Record<string, (...given: never[]) => unknown>;
  const method = methods[name];
  if (!method) throw new Error(`there is no method ${name} to watch`);
  methods[name] = function (this: T, ...given) {
    const result = method.apply(this, given);
    look(result as never, ...given);
    return result;
  };
}

watch(Call.prototype, "nextStage", (stage: ReturnType<Call["nextStage"]>) => {
  if (stage) note(stage.plan, stage.when === "unlessAgreed" ? "after a vote" : "in turn");
});
watch(CallQueue.prototype, "runAtOnce", (done: boolean, plan: Plan) => done && note(plan, "at once"));
watch(CallQueue.prototype, "collect", (done: boolean, { signature }: Call) => {
  if (done) taken.add(`${signature.route} in the background`);
});
watch(Shortcut.prototype, "take", (done: boolean) => done && taken.add("the short cut"));
watch(Inbox.prototype, "takeAtOnce", (done: boolean) => done && taken.add("a recv at once"));
watch(WholeBlocks.prototype, "answer", () => taken.add("a block that asks for room"));
watch(SlottedBlocks.prototype, "moveBlocks", (stage) => taken.add(stage ? "blocks after slots" : "blocks in slots"));

/** The arguments of send, recv and probe. */

import type { Network } from "@silvic/sys/internal";
import { nameValue } from "@silvic/wire/internal";
import { limitsOf, type Options, type Place, rankIn, refuse } from "../calls/arguments.js";
import { typeOf, viewOf } from "../calls/elements.js";
import { bytesOf } from "../calls/serializing.js";
import type { CallLimits } from "../execution/call.js";
import type { TypedArray } from "../types.js";
import type { Mailboxes } from "./mailboxes.js";
import type { Sender } from "./matcher.js";
import { Receive } from "./receives.js";

/** A group, as its messages see it. */
export interface Messaging extends Place {
  readonly network: Network;
  readonly mailboxes: Mailboxes;
  isQuiet(limits: CallLimits | undefined): boolean;
  receive(call: Receive): Promise<unknown>;
}

const [TO, FROM] = [
  ["to", "tag"],
  ["from", "tag"],
] as const;
const [ARRAY_TO, ARRAY_FROM] = [
  [...TO, "dtype"],
  [...FROM, "dtype"],
] as const;

function tagOf(place: Place, { tag = 0 }: Options): number {
  return Number.isSafeInteger(tag)
    ? (tag as number)
    : refuse(place, `tag must be a whole number, not ${nameValue(tag)}`);
}

function senderOf(place: Place, { from }: Options): Sender {
  return from === "any" ? from : rankIn(place, "from", from, ', or "any"');
}

export function send(group: Messaging, array: TypedArray, options: Options): Promise<void> {
  const limits = limitsOf(group, options, ARRAY_TO);
  const type = typeOf(group, "array", array, options);
  const tag = tagOf(group, options);
  return group.mailboxes.to(rankIn(group, "to", options.to)).send(viewOf(array), type, array.length, tag, limits);
}

export function sendObject(group: Messaging, value: unknown, options: Options): Promise<void> {
  const limits = limitsOf(group, options, TO);
  const [peer, tag, bytes] = [rankIn(group, "to", options.to), tagOf(group, options), bytesOf(group, value)];
  return group.mailboxes.to(peer).send(bytes, "object", bytes.length, tag, limits);
}

export function recv(group: Messaging, array: TypedArray, options: Options): Promise<unknown> {
  const limits = limitsOf(group, options, ARRAY_FROM);
  const type = typeOf(group, "array", array, options);
  const from = senderOf(group, options);
  const tag = tagOf(group, options);
  const view = viewOf(array);
  const done = from !== "any" && group.isQuiet(limits) && group.mailboxes.receiver.receiveAtOnce(from, tag, type, view);
  return done || group.receive(new Receive(from, tag, type, view, array.length, limits));
}

export function recvObject(group: Messaging, _: undefined, options: Options): Promise<unknown> {
  const limits = limitsOf(group, options, FROM);
  return group.receive(
    new Receive(senderOf(group, options), tagOf(group, options), "object", undefined, Infinity, limits),
  );
}

/** Its timeout is no failure, so to the failure detector it has none. */
export function probe(group: Messaging, _: undefined, options: Options): Promise<unknown> {
  const { timeout = Infinity, signal } = limitsOf(group, options, FROM) ?? {};
  const call = new Receive(senderOf(group, options), tagOf(group, options), undefined, undefined, 0, {
    timeout: Infinity,
    signal,
  });
  call.until = group.network.now() + timeout;
  return group.receive(call);
}

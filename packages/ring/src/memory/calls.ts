/** `alloc` and `share`: arrays in memory that the ranks of a host have in common, or else in ordinary memory. */

import { constants } from "node:buffer";
import { type ArrayMemory, COPY } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { nameRanks, nameValue } from "@silvic/wire/internal";
import { ANY_COLLECTIVE, limitsOf, type Options, refuse, rootOf } from "../calls/arguments.js";
import { fresh, kindOf, KINDS, typeOf, typeOfKind, viewOf } from "../calls/elements.js";
import { broadcastNumbers, gatherNumbers, stageOf } from "../calls/planning.js";
import { Call, type Stages } from "../execution/call.js";
import { NO_ARRAY, type Plan, planOf } from "../execution/plan.js";
import type { Signature } from "../protocol/frame.js";
import { scheduleFor } from "../schedules/choice.js";
import type { Session } from "../session.js";
import type { TypedArray } from "../types.js";
import { availableBytes, gatherTickets, lend, mapped } from "./lending.js";
import { MOST_LENDERS } from "./peer-memory.js";

type Kind = { new (source: ArrayBuffer | number): TypedArray; BYTES_PER_ELEMENT: number };

const classOf = (kind: string): Kind => (globalThis as unknown as Record<string, Kind>)[kind]!;

/** All ranks reject alike, and the group goes on. */
function lackOfMemory({ rank }: Session, what: string, bytes: number, able: number[]): Promise<never> | undefined {
  const peers = [...able.keys()].filter((peer) => !able[peer]);
  if (peers.length === 0) return undefined;
  const text = `${what} takes ${bytes} bytes, which is more than an array can have or the host of ${nameRanks(peers)} has free`;
  return Promise.reject(new SilvicError("too-large", text, { rank, peers }));
}

function ordinary(group: Session, kind: string, length: number): TypedArray | undefined {
  try {
    return fresh(group, kind, length);
  } catch {
    return undefined;
  }
}

export function alloc(group: Session, [given, length]: [unknown, unknown], options: Options): Call {
  const limits = limitsOf(group, options, ANY_COLLECTIVE);
  const kind = KINDS.find((name) => typeof given === "function" && given.name === name && classOf(name));
  if (!kind) refuse(group, `alloc takes the class of a typed array, such as Float32Array, not ${nameValue(given)}`);
  if (typeof length !== "number" || !Number.isSafeInteger(length) || length < 0)
    refuse(group, `length must be a whole number from 0, not ${nameValue(length)}`);
  const signature: Signature = { collective: "alloc", type: typeOfKind(kind), count: length };
  const bytes = length * classOf(kind).BYTES_PER_ELEMENT;
  const { memory, placement, world } = group;
  const lends = placement?.sharesMemory === true && world > 1 && world <= MOST_LENDERS;
  if (lends) memory.voting = true;

  function* stages(kind: string, length: number): Stages<TypedArray | Promise<never>> {
    const what = `alloc(${kind}, ${length}) on each rank`;
    // No rank takes any before all have looked at what is free.
    const fits = bytes <= constants.MAX_LENGTH && bytes * (placement?.localWorld ?? 1) <= availableBytes();
    const refusal = lackOfMemory(group, what, bytes, yield* gatherNumbers(group, signature, [Number(fits)]));
    if (refusal) return refusal;
    const own = memory.create(bytes);
    const buffer = mapped(own);
    const array = buffer ? new (classOf(kind))(buffer) : ordinary(group, kind, length);
    const lent = lends ? yield* lend(group, signature, bytes, own, buffer) : undefined;
    memory.end(own);
    if (lent) memory.remember(lent);
    return (
      lackOfMemory(group, what, bytes, yield* gatherNumbers(group, signature, [Number(array !== undefined)])) ?? array!
    );
  }
  return Call.staged(stages(kind, length), NO_ARRAY, limits);
}

export function share(group: Session, given: TypedArray | undefined, options: Options): Call {
  const limits = limitsOf(group, options, ["root", ...ANY_COLLECTIVE]);
  const { rank, memory, member } = group;
  const root = rootOf(group, options);
  const signature: Signature = { collective: "share", root };
  if (rank === root) typeOf(group, "the root's array", given, {});
  const source = rank === root ? given : undefined;

  function* stages(): Stages<TypedArray | Promise<never>> {
    const about = source && [
      KINDS.indexOf(kindOf(source)!),
      Number(Buffer.isBuffer(source)),
      source.length,
      source.byteLength,
    ];
    const [number = 0, isBuffer, length = 0, bytes = 0] = yield* broadcastNumbers(group, signature, 4, about);
    const [kind, what] = [KINDS[number]!, `the root's array for share`];
    const hosts = group.placement!.machines;
    const local = hosts.find((ranks) => ranks.includes(rank))!;
    const maker = local.includes(root) ? root : local[0]!;
    const copies = member.sharedMemory ? 1 : local.length;
    const refusal = lackOfMemory(
      group,
      what,
      bytes,
      yield* gatherNumbers(group, signature, [Number(copies * bytes <= availableBytes())]),
    );
    if (refusal) return refusal;

    // A host's maker gets the bytes for all its ranks. A rank that cannot map them gets its own.
    const own = rank === maker ? memory.create(bytes) : undefined;
    const ticket = (yield* gatherTickets(group, signature, own))[maker]!;
    const common: ArrayMemory | undefined =
      own ?? (bytes > 0 ? member.sharedMemory?.openArray(ticket, bytes) : undefined);
    const [reading, writing] = [mapped(common, true), mapped(own)];
    if (common !== own) common?.release();
    const onBuffer = (buffer: ArrayBuffer): TypedArray =>
      isBuffer ? Buffer.from(buffer) : new (classOf(kind))(buffer);
    const result = reading ? onBuffer(reading) : ordinary(group, isBuffer ? "Buffer" : kind, length);
    const target = rank === maker && reading ? writing && onBuffer(writing) : reading ? undefined : result;
    const [ABLE, TAKES] = [1, 2];
    const roles = yield* gatherNumbers(group, signature, [
      !result || (rank === maker && !target) ? 0 : target ? TAKES : ABLE,
    ]);
    memory.end(own);
    const failure = lackOfMemory(group, what, bytes, roles);
    if (failure) return failure;

    if (source) group.network.kernels.fold(COPY, viewOf(target!), 0, viewOf(source), 0, bytes);
    const takers = [...roles.keys()].filter((peer) => roles[peer] === TAKES);
    if (target && takers.length > 1) yield stageOf(broadcastAmong(group, signature, takers, bytes), viewOf(target));
    yield* gatherNumbers(group, signature, [ABLE]);
    return result!;
  }
  return Call.staged(stages(), source ?? NO_ARRAY, limits);
}

function broadcastAmong({ rank, world }: Session, signature: Signature, ranks: number[], bytes: number): Plan {
  const place = { rank: ranks.indexOf(rank), world: ranks.length, root: ranks.indexOf(signature.root!) };
  const schedule = scheduleFor(
    "broadcast",
    { ...place, counts: [bytes], ordered: false, average: false, inPlace: false },
    1,
  );
  for (const entry of [...schedule.sends, ...schedule.steps]) if (entry.peer >= 0) entry.peer = ranks[entry.peer]!;
  return planOf(schedule, signature, { type: "uint8", world });
}

/**
 * The two calls that form a group. In the first the ring's links open and the ranks learn each other's hosts and threads. The second
 * is a barrier: whoever passes it knows that all ranks are through the first, so nothing that it then does, be it to
 * exit or to abort, can fail their join. Their first call reports it.
 *
 * The host's region is made here, so that every later call finds the same one, whenever it is made or awaited.
 */

import { hostId, loopbackId } from "@silvic/rendezvous/internal";
import { type ArrayMemory, type Region, TICKET_BYTES } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { Call, type CallLimits, type Stages } from "../execution/call.js";
import { NO_ARRAY, type Stage } from "../execution/plan.js";
import { mapRegion, regionBytes } from "../memory/peer-memory.js";
import { type Task, wrap } from "../schedules/schedule.js";
import type { Session } from "../session.js";
import { planFor, repeated, stageOf } from "./planning.js";

/** Where a group's ranks are. */
export interface Placement extends Pick<Task, "hosts" | "sharedHost"> {
  localRank: number;
  localWorld: number;
  /** The ranks of each machine. */
  machines: number[][];
  /** Whether all ranks are on one host and have shared memory. */
  sharesMemory: boolean;
}

/** What each rank tells. Hosts count as one only if they share loopback, as containers of one machine need not. */
const [MACHINE, LOOPBACK, THREAD, HAS_MEMORY, WORDS] = [0, 1, 2, 3, 4];

/** Up to this many ranks that share memory are each linked to all, which takes 0.6 MiB a pair. */
const MOST_FULLY_LINKED = 8;

/**
 * Resolves once the session has its placement, to whether all ranks are known to have theirs. `linked` is called once
 * every rank is known to have its place in the ring.
 */
export async function callRoll(
  session: Session,
  limits: CallLimits | undefined,
  linked = (): void => {},
): Promise<boolean> {
  const { rank, world, network, mesh } = session;
  const ids = [network.hostId ?? hostId(), network.hostId ?? loopbackId()].map((id) => BigInt(`0x${id}`));
  const own = BigUint64Array.of(...ids, session.engine.id, BigInt(session.member.sharedMemory !== undefined));
  const all = new BigUint64Array(WORDS * world);
  const end = network.now() + (limits?.timeout ?? Infinity);
  const stage = (count: number, data: ArrayBufferView, out: ArrayBufferView): Stage => {
    const counts = repeated(data.byteLength, session);
    return stageOf(planFor(session, "join", { collective: "join", count }, "uint8", { counts }), data, out);
  };
  const [mapped, allMapped] = [new Uint8Array(1), new Uint8Array(world)];
  let [part, region]: [ArrayMemory?, Region?] = [];

  function* meet(): Stages<void> {
    yield stage(WORDS, own, all);
    place();
    if (!session.placement!.sharedHost) return;
    part = session.memory.create(regionBytes(world));
    const tickets = new Uint8Array(TICKET_BYTES * world);
    yield stage(WORDS, part?.ticket ?? new Uint8Array(TICKET_BYTES), tickets);
    region = mapRegion(session, part, tickets);
    mapped[0] = Number(region !== undefined);
  }

  function* confirm(): Stages<void> {
    yield stage(0, mapped, allMapped);
    session.memory.end(part);
    if (allMapped.every(Boolean)) session.memory.region = region;
  }

  function place(): void {
    const ranksBy = (word: number): Map<bigint, number[]> => {
      const ranks = new Map<bigint, number[]>();
      for (let other = 0; other < world; other++) {
        const value = all[WORDS * other + word]!;
        if (!ranks.get(value)?.push(other)) ranks.set(value, [other]);
      }
      return ranks;
    };
    const [local, hosts] = [ranksBy(MACHINE).get(own[MACHINE]!)!, [...ranksBy(LOOPBACK).values()]];
    const sharesMemory = local.length === world && !ranksBy(HAS_MEMORY).has(0n);
    const sharedHost = sharesMemory && world > 2 && world <= MOST_FULLY_LINKED;
    session.placement = {
      localRank: local.indexOf(rank),
      localWorld: local.length,
      machines: [...ranksBy(MACHINE).values()],
      sharesMemory,
      sharedHost,
      hosts: hosts.length > 1 ? hosts : undefined,
    };
    // A subgroup's spin would hold up any rank of the whole group.
    if (!session.membership.parent) session.sharesThread = ranksBy(THREAD).get(own[THREAD]!)!.length > 1;
  }

  if (world > 1) for (const step of [1, -1]) mesh.link("data", wrap(rank + step, world));
  // Both are queued at once, so that a `close` cannot come between them.
  const first = session.submit(Call.staged(meet(), NO_ARRAY, limits));
  const second = session.submit(Call.staged(confirm(), NO_ARRAY, limits)).then(
    () => undefined,
    (error: unknown) => error,
  );
  await first;
  mesh.listened = true;
  linked();

  const error = await second;
  if (error instanceof SilvicError && (limits?.signal?.aborted || (error.code === "timeout" && network.now() >= end)))
    throw error;
  session.unreported();
  return error === undefined;
}

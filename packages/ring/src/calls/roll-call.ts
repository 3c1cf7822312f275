/**
 * The two calls that form a group. In the first the ring's links open and the ranks learn each other's hosts and threads. The second
 * is a barrier: whoever passes it knows that all ranks are through the first, so nothing that it then does, be it to
 * exit or to abort, can fail their join. Their first call reports it.
 */

import { hostId } from "@silvic/rendezvous/internal";
import { SilvicError } from "@silvic/wire";
import { Call, type CallLimits } from "../execution/call.js";
import { wrap } from "../schedules/schedule.js";
import type { Session } from "../session.js";
import { planFor, repeated, stageOf } from "./planning.js";

export interface Locality {
  localRank: number;
  localWorld: number;
}

/** `linked` is called once every rank is known to have its place in the ring. */
export async function callRoll(
  session: Session,
  limits: CallLimits | undefined,
  linked = (): void => {},
): Promise<Locality> {
  const { rank, world, network, mesh } = session;
  const own = BigUint64Array.of(BigInt(`0x${hostId()}`), session.engine.id);
  const all = new BigUint64Array(own.length * world);
  const end = network.now() + (limits?.timeout ?? Infinity);
  const plan = (count: number) =>
    planFor(session, "join", { collective: "join", count }, "uint64", { counts: repeated(count, session) });

  if (world > 1) for (const step of [1, -1]) mesh.link("data", wrap(rank + step, world));
  // Both are queued at once, so that a `close` cannot come between them.
  const first = session.submit(Call.single(stageOf(plan(own.length), own, all), undefined, limits));
  const second = session.submit(Call.single(stageOf(plan(0)), undefined, limits)).then(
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

  const alike = (part: number): number[] =>
    Array.from({ length: world }, (_, other) => other).filter((other) => all[own.length * other + part] === own[part]);
  const local = alike(0);
  // A subgroup's spin would hold up any rank of the whole group.
  if (!session.membership.parent) session.sharesThread = alike(1).length > 1;
  return { localRank: local.indexOf(rank), localWorld: local.length };
}

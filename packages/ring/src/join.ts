/** Joining a group: meeting the other ranks in one of three ways, and then forming the ring, all under one deadline. */

import {
  acceptorOf,
  askLauncher,
  bindListener,
  checkOptions,
  Deadline,
  type Environment,
  launcherName,
} from "@silvic/rendezvous/internal";
import { identify, meetAtCoordinator, meetByAllgather, type Meeting, systemNetwork } from "@silvic/rendezvous/internal";
import type { Network } from "@silvic/sys/internal";
import { callRoll } from "./calls/roll-call.js";
import { notingBlame } from "./failure/blame-note.js";
import { type Group, groupOf } from "./group.js";
import { FIRST_CHANNEL, Switchboard } from "./links/switchboard.js";
import { claimPlace } from "./place-claim.js";
import { type Facilities, Session } from "./session.js";
import { type GroupOptions, type JoinOptions, type Settings, settingsOf } from "./settings.js";
import { Trace } from "./trace.js";

/** With no options, the rank, world and coordinator come from the launcher; started alone, it is a world of one. */
export async function join(options: JoinOptions = {}): Promise<Group> {
  const checked = checkOptions(options);
  const asking = askLauncher(process.env, checked);
  return notingBlame(checked.rank, joinOver(systemNetwork(), checked, asking ? await asking : process.env));
}

/** All ranks of a group, in this thread. For tests. */
export async function localGroups(world: number, options: GroupOptions = {}): Promise<Group[]> {
  return localGroupsOver(new Array<Network>(identify(0, world, {}).world).fill(systemNetwork()), checkOptions(options));
}

/** The name of the launcher that started this process, if one did. */
export function launcher(): string | undefined {
  return launcherName(process.env);
}

export async function joinOver(network: Network, options: JoinOptions, env: Environment): Promise<Group> {
  const lent = options.listener === undefined ? undefined : acceptorOf(options.listener);
  let meeting: Meeting | undefined;
  const held: Pick<Facilities, "trace" | "released"> = { trace: undefined };
  try {
    const settings = settingsOf(options, env);
    const { identity, way, binding, traceFolder } = settings;
    if (options.rank === undefined && way.by === "coordinator")
      held.released = claimPlace(env, identity, way.coordinator);
    if (traceFolder !== undefined) held.trace = new Trace(traceFolder, identity.rank, identity.world);
    return await Deadline.run(lent?.network ?? network, settings.limits, identity.rank, async (deadline) => {
      if (way.by === "addresses")
        meeting = { identity, acceptor: lent!, addresses: way.addresses.map((address) => [address]) };
      else if (way.by === "allgather") meeting = await meetByAllgather(deadline, identity, binding, way.allgather);
      else if (way.by === "coordinator") meeting = await meetAtCoordinator(deadline, { ...way, identity, binding });
      return formGroup(deadline, settings, meeting, held);
    });
  } catch (error) {
    (meeting?.acceptor ?? lent)?.close();
    held.trace?.close();
    held.released?.();
    throw error;
  } finally {
    await meeting?.star?.close();
  }
}

async function formGroup(
  deadline: Deadline,
  settings: Settings,
  meeting: Meeting | undefined,
  held: Pick<Facilities, "trace" | "released">,
): Promise<Group> {
  const { network, remaining: timeout, within } = deadline;
  const { identity, sharedMemory, stallTimeout, limits } = settings;
  const members = Array.from({ length: identity.world }, (_, rank) => ({ rank, channel: FIRST_CHANNEL }));
  const session = new Session(
    { network, board: meeting && new Switchboard(meeting), sharedMemory, stallTimeout, sessions: new Set(), ...held },
    { name: "world", rank: identity.rank, members },
  );
  // Until the ring is whole, only the star can carry a failure to every rank.
  const unfollow = meeting?.star?.follow((error) => session.fail(error));
  try {
    const locality = await callRoll(session, { timeout, within, signal: limits.signal }, unfollow);
    // A rank that still follows the star would take its end for rank 0's death.
    if (session.failure) meeting?.star?.fail(session.failure);
    const crowded = identity.world > 1 && locality.localWorld > settings.cores();
    if (crowded || locality.localWorld > 1) session.engine.crowded = crowded;
    return groupOf(session, locality);
  } catch (error) {
    meeting?.star?.fail(error);
    await session.close();
    throw error;
  }
}

/** A rank on each of these networks. */
export async function localGroupsOver(networks: readonly Network[], options: GroupOptions): Promise<Group[]> {
  const bound = await Promise.allSettled(networks.map((network) => bindListener(network, {})));
  const listeners = await allOrNone(bound);
  const addresses = listeners.map(({ address }) => address);
  const joins = listeners.map((listener, rank) =>
    joinOver(networks[rank]!, { ...options, rank, addresses, listener }, process.env),
  );
  return allOrNone(await Promise.allSettled(joins));
}

async function allOrNone<T extends { close(): Promise<void> }>(outcomes: PromiseSettledResult<T>[]): Promise<T[]> {
  const values = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? [outcome.value] : []));
  const failed = outcomes.find((outcome) => outcome.status === "rejected");
  if (!failed) return values;
  await Promise.all(values.map((value) => value.close()));
  throw failed.reason;
}

/** Joining a group: meeting the other ranks in one of three ways or waiting to be let in, and then forming the ring, all under one deadline. */

import {
  acceptorOf,
  askLauncher,
  bindListener,
  canRejoinAt,
  type Environment,
  identify,
  launcherName,
  meet,
  type Meeting,
  meetOrFindJob,
  systemNetwork,
  withDeadline,
} from "@silvic/rendezvous/internal";
import { Deadline, type Network } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { checkOptions } from "@silvic/wire/internal";
import { notingBlame } from "./failure/blame-note.js";
import { type Group, groupOf } from "./group.js";
import { enterThrough, joinLate } from "./join-late.js";
import { FIRST_CHANNEL, Router } from "./links/router.js";
import { type PlaceClaim, takePlace } from "./place-claim.js";
import { firstGeneration } from "./regroup/generation.js";
import { Regrouper } from "./regroup/regrouper.js";
import { Member } from "./session/member.js";
import { callRoll } from "./session/roll-call.js";
import { Session } from "./session/session.js";
import { type GroupOptions, type JoinOptions, type JoinSettings, settingsOf } from "./settings.js";

/** The endpoint of a world of one that has no listener. */
const NOWHERE = { hosts: [], port: 0 };

/**
 * Connects this rank to the other ranks, and resolves to their group. With no options, the rank, the number of ranks
 * and the place to meet come from the launcher, such as `silvic run`. Without a launcher, the group has one rank.
 */
export async function join(options: JoinOptions = {}): Promise<Group> {
  const checked = checkOptions(options);
  const asking = askLauncher(process.env, checked);
  return notingBlame(checked.rank, joinOver(systemNetwork(), checked, asking ? await asking : process.env));
}

/** Makes a group of `world` ranks that all run in this thread, for tests. Resolves to each rank's `Group`. */
export async function localGroups(world: number, options: GroupOptions = {}): Promise<Group[]> {
  return localGroupsOver(new Array<Network>(identify(0, world, {}).world).fill(systemNetwork()), checkOptions(options));
}

/** Returns the name of the launcher that started this process, such as `"silvic"`, or `undefined` if none did. */
export function launcher(): string | undefined {
  return launcherName(process.env);
}

export async function joinOver(network: Network, options: JoinOptions, env: Environment): Promise<Group> {
  const lent = options.listener === undefined ? undefined : acceptorOf(options.listener);
  let member: Member | undefined;
  try {
    const settings = settingsOf(options, env);
    const { identity, method, limits } = settings;
    if (method.by === "newcomer")
      return await withDeadline(network, limits, undefined, (deadline) =>
        joinLate(deadline, settings, method.coordinator),
      );
    const own = (member = new Member(lent?.network ?? network, settings));
    const inherited = options.rank === undefined ? env : undefined;
    const place = method.by === "coordinator" ? takePlace(network, inherited, identity, method.coordinator) : undefined;
    if (place) own.atRelease(place.vacate);
    const group = await withDeadline(lent?.network ?? network, limits, identity.rank, async (deadline) => {
      if (
        method.by === "coordinator" &&
        settings.minWorld !== undefined &&
        !place!.isHeld &&
        canRejoinAt(method.coordinator)
      )
        return joinOrRejoin(deadline, own, method, place!);
      own.startTrace(identity.rank, identity.world);
      const meeting = await meet(deadline, settings, lent);
      own.router = meeting && new Router(meeting);
      return formGroup(deadline, own, meeting, place).finally(() => meeting?.star?.close());
    });
    place?.joined();
    return group;
  } catch (error) {
    lent?.close();
    member?.release();
    throw error;
  }
}

/** `first` is the member that this process is if the job is only beginning. A newcomer takes the place over from it. */
async function joinOrRejoin(
  deadline: Deadline,
  first: Member,
  { coordinator, allLocal }: Extract<JoinSettings["method"], { by: "coordinator" }>,
  place: PlaceClaim,
): Promise<Group> {
  const { settings } = first;
  const { identity, binding } = settings;
  const whereabouts = { coordinator, binding, allLocal, returnedAsRankZero: identity.rank === 0 };
  for (let sawJob = false; ; sawJob = true) {
    const found = await meetOrFindJob(deadline, { identity, coordinator, binding, allLocal }, sawJob);
    if ("stream" in found) {
      const group = await enterThrough(deadline, settings, found, whereabouts, place);
      if (group) return group;
      continue;
    }
    try {
      first.router = new Router(found);
      // Only now, as a trace is named after the member's id.
      first.startTrace(identity.rank, identity.world);
      return await formGroup(deadline, first, found, place);
    } finally {
      await found.star?.close();
    }
  }
}

async function formGroup(
  deadline: Deadline,
  member: Member,
  meeting: Meeting | undefined,
  place: PlaceClaim | undefined,
): Promise<Group> {
  const { identity, limits, minWorld, method, binding } = member.settings;
  const members = Array.from({ length: identity.world }, (_, id) => ({
    id,
    channel: FIRST_CHANNEL,
    endpoint: meeting?.endpoints[id] ?? NOWHERE,
  }));
  const generation = firstGeneration(members, place?.earlierJoins ?? 0);
  if (minWorld !== undefined) {
    const { coordinator, allLocal } =
      method.by === "coordinator" ? method : { coordinator: undefined, allLocal: false };
    member.regrouper = new Regrouper(member, generation, {
      coordinator,
      notice: meeting?.star?.notice,
      binding,
      allLocal,
    });
  }
  const session = new Session(member, { name: "world", rank: identity.rank, members, generation });
  // Until the ring is whole, only the star can carry a failure to every rank.
  const unfollow = meeting?.star?.follow((error) => session.fail(error));
  try {
    await member.regrouper?.tieLifelines();
    const { remaining: timeout, within } = deadline;
    await callRoll(session, { timeout, within, signal: limits.signal }, unfollow).catch((error: unknown) => {
      // All have met, so with `minWorld` a loss is for the first call to report, and for a regroup to mend.
      if (!(error instanceof SilvicError && error.code === "peer-lost" && member.survives(error))) throw error;
      session.calls.unreported();
    });
    // A rank that still follows the star would take its end for rank 0's death.
    if (session.failure) meeting?.star?.fail(session.failure);
    member.settleIn(session);
    await member.regrouper?.announce();
    return groupOf(session);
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

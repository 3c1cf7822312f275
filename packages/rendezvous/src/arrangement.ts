/** Who a rank is and how it meets the others, from `join`'s options and the environment. An option goes before its variable. */

import type { Address } from "@silvic/sys";
import type { Deadline } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { nameValue } from "@silvic/wire/internal";
import type { Acceptor } from "./acceptor.js";
import { parseAddresses } from "./address.js";
import { type BindOptions, parseBinding } from "./bind.js";
import { type Credentials, identify, type Identity } from "./identity.js";
import { type Assignment, assignmentIn, hasRank } from "./launchers/detect.js";
import { type Environment, readSwitch, readText, readToken } from "./launchers/variables.js";
import { meetAtCoordinator, meetByAllgather, type Meeting } from "./meeting.js";
import type { Allgather } from "./side-channel.js";
import { parseCoordinator } from "./star/open.js";

interface MeetingOptions extends Credentials, BindOptions {
  rank?: number | undefined;
  world?: number | undefined;
  coordinator?: string | undefined;
  addresses?: readonly string[] | undefined;
  listener?: unknown;
  allgather?: Allgather | undefined;
}

type MeetingMethod =
  | { by: "nobody" }
  | { by: "addresses"; addresses: Address[] }
  | { by: "allgather"; allgather: Allgather }
  | { by: "coordinator"; coordinator: NonNullable<Assignment["coordinator"]>; allLocal: boolean }
  | { by: "newcomer"; coordinator: NonNullable<Assignment["coordinator"]> };

export interface Arrangement {
  identity: Identity;
  method: MeetingMethod;
  binding: ReturnType<typeof parseBinding>;
}

/** With `regroups`, a process that has a coordinator and no rank is a newcomer. */
export function arrangementOf(options: MeetingOptions, env: Environment, regroups: boolean): Arrangement {
  const { rank, world, method, token } = methodOf(options, env, regroups);
  const identity = identify(rank, world, {
    token: options.token ?? readToken(env, "SILVIC_TOKEN") ?? token,
    key: options.key ?? readText(env, "SILVIC_KEY"),
    encrypt: options.encrypt ?? readSwitch(env, "SILVIC_ENCRYPT"),
  });
  const {
    host = readText(env, "SILVIC_HOST"),
    advertise = readText(env, "SILVIC_ADVERTISE"),
    ports = readText(env, "SILVIC_PORTS"),
  } = options;
  return { identity, method, binding: parseBinding({ host, advertise, ports }, identity.rank) };
}

/** Undefined for a world of one. `lent` is the caller's listener, if it gave one. */
export async function meet(
  deadline: Deadline,
  { identity, method, binding }: Arrangement,
  lent: Acceptor | undefined,
): Promise<Meeting | undefined> {
  if (method.by === "allgather") return meetByAllgather(deadline, identity, binding, method.allgather);
  if (method.by === "coordinator") return meetAtCoordinator(deadline, { ...method, identity, binding });
  if (method.by !== "addresses") return undefined;
  const endpoints = method.addresses.map(({ host, port }) => ({ hosts: [host], port }));
  return { identity, acceptor: lent!, addresses: method.addresses.map((address) => [address]), endpoints };
}

function methodOf(
  options: MeetingOptions,
  env: Environment,
  regroups: boolean,
): { rank: unknown; world: unknown; method: MeetingMethod; token?: bigint | undefined } {
  const { rank, world, coordinator, addresses, listener, allgather } = options;
  const methods = Object.entries({ coordinator, addresses, allgather }).flatMap(([name, value]) =>
    value === undefined ? [] : [name],
  );
  if (methods.length > 1)
    throw new SilvicError("config", `join takes one way to meet, but was given ${methods.join(" and ")}`);
  if ((addresses === undefined) !== (listener === undefined)) {
    throw new SilvicError("config", "`addresses` and `listener` go together: each rank's address is its listener's");
  }
  if (addresses !== undefined) {
    const parsed = parseAddresses(addresses);
    if (world !== undefined && world !== parsed.length) {
      throw new SilvicError("config", `world is ${nameValue(world)}, but there are ${parsed.length} addresses`);
    }
    return { rank, world: parsed.length, method: { by: "addresses", addresses: parsed } };
  }
  if (allgather !== undefined) return { rank, world, method: { by: "allgather", allgather } };

  const meeting = coordinator ?? readText(env, "SILVIC_COORDINATOR");
  if (
    regroups &&
    rank === undefined &&
    meeting !== undefined &&
    (readSwitch(env, "SILVIC_NEWCOMER") ?? !hasRank(env))
  ) {
    const name = coordinator === undefined ? "SILVIC_COORDINATOR" : "coordinator";
    return { rank: 0, world: 1, method: { by: "newcomer", coordinator: parseCoordinator(name, meeting, 0) } };
  }

  const found: Assignment =
    rank === undefined
      ? assignmentIn(env, { world, coordinator })
      : {
          rank,
          world: world!,
          allLocal: false,
          coordinator: coordinator === undefined ? undefined : parseCoordinator("coordinator", coordinator, rank),
        };
  // A world of one that may grow needs its coordinator after all.
  if (identify(found.rank, found.world, {}).world === 1 && !(regroups && found.coordinator))
    return { ...found, method: { by: "nobody" } };
  if (found.coordinator)
    return { ...found, method: { by: "coordinator", coordinator: found.coordinator, allLocal: found.allLocal } };
  throw new SilvicError(
    "config",
    "with `rank`, join also needs `coordinator`, `addresses` and `listener`, or `allgather`",
    { rank },
  );
}

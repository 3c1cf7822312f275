/** A side channel round rank 0. */

import type { Limits } from "@silvic/sys";
import type { Network } from "@silvic/sys/internal";
import { checkOptions } from "@silvic/wire/internal";
import { type BindOptions, parseBinding } from "../bind.js";
import { type Credentials, identify, systemNetwork } from "../identity.js";
import { type MessageLimit, messageLimit } from "../messages.js";
import { QueuedSideChannel, type SideChannel } from "../side-channel.js";
import { withDeadline } from "../time-limit.js";
import { Hub } from "./hub.js";
import { openStar, parseCoordinator } from "./open.js";

/**
 * The options of `Star.connect`. `timeout` limits the connecting, and is also the default for each later call. `host`,
 * `advertise` and `ports` apply only to rank 0.
 */
export interface StarOptions extends Credentials, BindOptions, MessageLimit, Limits {
  /** This rank's number, from 0. */
  rank: number;
  /** The number of ranks, at most 65,536. */
  world: number;
  /** Where the ranks meet: `host:port`, where rank 0 listens, or `file:PATH`, where rank 0 writes its address. */
  coordinator: string;
}

/** A side channel in which every rank is connected to rank 0. */
export type Star = SideChannel;

/** Opens a side channel in which every rank is connected to rank 0: see `Star.connect`. */
export const Star = {
  /** Connects this rank to rank 0 at the coordinator, and resolves to the channel once every rank has arrived. */
  async connect(options: StarOptions): Promise<Star> {
    return connectStar(systemNetwork(), checkOptions(options));
  },
};

export async function connectStar(network: Network, options: StarOptions): Promise<Star> {
  const identity = identify(options.rank, options.world, options);
  const { rank, world } = identity;
  const limit = messageLimit(options, rank);
  const coordinator = parseCoordinator("coordinator", options.coordinator, rank);
  const settings = { identity, coordinator, binding: parseBinding(options, rank), allLocal: world === 1, limit };
  const own = await withDeadline(network, options, rank, (deadline) => openStar(deadline, settings));
  // The coordinator's port is free for the next star, whose ranks may dial before rank 0 has closed this one.
  if (own instanceof Hub) own.handOverListener().close();
  return new QueuedSideChannel({ network, rank, world, limit, timeout: options.timeout }, own);
}

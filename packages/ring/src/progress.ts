/** How far a rank is, for a pool that has to tell which of its ranks holds the others up. */

import { type Group, sessionOf } from "./group.js";

export interface Progress {
  /** The number of its last collective. */
  begun: number;
  /** Whether it has a call pending, in a subgroup too. */
  waiting: boolean;
  /** Whether the group is open, and has no call pending. */
  clean: boolean;
  /** How many messages it has sent, less those that it has received. */
  undelivered: number;
}

export function progressOf(group: Group): Progress {
  const { member, calls } = sessionOf(group);
  const { collectives, refusal, mailboxes } = calls;
  const waiting = [...member.sessions].some(({ calls: { queues } }) => queues.some(({ busy }) => busy));
  let undelivered = -mailboxes.receiver.finished;
  for (const { queue } of mailboxes.outboxes.values()) undelivered += queue.finished;
  return { begun: collectives.begun, waiting, clean: !waiting && !refusal, undelivered };
}

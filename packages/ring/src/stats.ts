/** A group's totals, from the counters of its queues. */

import { total } from "./schedules/schedule.js";
import type { Session } from "./session.js";
import type { Stats } from "./types.js";

export function countersOf({ collectives, mailboxes: { outboxes, receiver } }: Session): Stats {
  const queues = [collectives, ...[...outboxes.values()].map(({ queue }) => queue)];
  const traffic = [
    ...queues.map(({ executor }) => executor),
    ...receiver.inboxes.map(({ execution }) => execution),
  ].map(({ totals }) => totals);
  const sum = (name: "finished" | "milliseconds" | "waitingMilliseconds"): number =>
    total([...queues, receiver].map((each) => each[name]));
  return {
    calls: sum("finished"),
    bytesSent: total(traffic.map(({ sent }) => sent)),
    bytesReceived: total(traffic.map(({ received }) => received)),
    milliseconds: sum("milliseconds"),
    waitingMilliseconds: sum("waitingMilliseconds") + total(traffic.map(({ waited }) => waited)),
  };
}

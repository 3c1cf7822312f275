/** A group's totals, from the counters of its queues. */

import { total } from "../schedules/schedule.js";
import type { Stats } from "../types.js";
import type { Dispatcher } from "./dispatcher.js";

export function countersOf({ collectives, mailboxes: { outboxes, receiver } }: Dispatcher): Stats {
  const queues = [collectives, ...[...outboxes.values()].map(({ queue }) => queue)];
  const traffic = [...queues, ...receiver.inboxes].map(({ execution }) => execution.totals);
  const sum = (name: "finished" | "milliseconds" | "waitingMilliseconds"): number =>
    total([...queues, receiver].map((each) => each[name]));
  return {
    calls: sum("finished"),
    bytesSent: total(traffic.map(({ sent }) => sent)),
    bytesReceived: total(traffic.map(({ received }) => received)),
    milliseconds: sum("milliseconds") + total(traffic.map(({ atOnce }) => atOnce)),
    waitingMilliseconds: sum("waitingMilliseconds") + total(traffic.map(({ waited }) => waited)),
  };
}

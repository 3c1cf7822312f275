/** The time that ranks get to meet. */

import type { Limits } from "@silvic/sys";
import { Deadline, type Network } from "@silvic/sys/internal";
import { abortedBy, checkLimits, nameDuration } from "@silvic/wire/internal";

const DEFAULT_TIMEOUT_MS = 60_000;

/** Runs an operation under its caller's limits. Whatever it leaves waiting is cancelled. */
export async function withDeadline<T>(
  network: Network,
  limits: Limits,
  rank: number | undefined,
  work: (deadline: Deadline) => Promise<T>,
): Promise<T> {
  const { timeout = DEFAULT_TIMEOUT_MS, signal } = checkLimits(limits, rank);
  const deadline = Deadline.foreground(network, timeout, `within ${nameDuration(timeout)}`);
  return deadline.follow(signal, (reason) => abortedBy(reason, rank), work);
}

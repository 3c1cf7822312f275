/** What a pool does with all its ranks at once: forming their group, and running a call in it. */

import { randomBytes } from "node:crypto";
import { uncopiedError } from "./failures.js";
import type { PoolCall } from "./jobs.js";
import type { Order } from "./orders.js";
import type { PoolRank } from "./pool-rank.js";
import { START_MS } from "./roster.js";
import { answersOf } from "./round.js";
import type { Clock, PoolRuntime } from "./runtime.js";
import { leftNothing } from "./verdict.js";

export class PoolCalls {
  /** The ranks whose group is open, with nothing left in it of an earlier call. */
  private members: readonly PoolRank[] = [];

  constructor(
    private readonly runtime: PoolRuntime,
    private readonly clock: Clock,
    private readonly grace: number,
  ) {}

  isFormed(ranks: readonly PoolRank[]): boolean {
    return ranks.every((rank, at) => rank === this.members[at]);
  }

  async form(ranks: readonly PoolRank[]): Promise<void> {
    const { clock, grace } = this;
    const call = { end: clock.now() + START_MS, timeout: START_MS, onProgress: undefined };
    const ask = (order: Order): Promise<unknown[]> => {
      for (const rank of ranks) rank.ask(order);
      return answersOf({ ranks, doing: "while joining the group", call, clock, grace, isReported: false });
    };
    this.members = [];
    if (this.runtime.prepareGroup) await this.runtime.prepareGroup();
    const addresses = (await ask(this.runtime.listening())) as string[];
    await ask({ kind: "join", addresses, key: randomBytes(32).toString("hex") });
    this.members = ranks;
  }

  /** The group must be formed. */
  async run(call: PoolCall): Promise<unknown[]> {
    const { clock, grace, members: ranks } = this;
    const { name, onProgress } = call;
    let order: Order;
    try {
      const { value, repairs } = call.pack();
      order = { kind: "call", name, value };
      if (repairs) order.repairs = repairs;
      if (onProgress) order.wantsProgress = true;
      ranks[0]!.ask(order);
    } catch (cause) {
      throw uncopiedError(`the arguments of ${name}`, cause);
    }
    this.members = [];
    for (let rank = 1; rank < ranks.length; rank++) ranks[rank]!.ask(order);
    const values = await answersOf({ ranks, doing: `in ${name}`, call, clock, grace, isReported: true });
    if (leftNothing(ranks)) this.members = ranks;
    return values;
  }
}

/** A pool's ranks as a whole: starting them, forming their group, running one call, and mending what a failure leaves. */

import { randomBytes } from "node:crypto";
import { newThreadsId } from "@silvic/sys/internal";
import { Cleanup } from "../cleanup.js";
import { LaunchError } from "../error.js";
import { now } from "../time.js";
import { Member } from "./member.js";
import type { Order } from "./orders.js";
import { answersOf, type Deadline, settled } from "./round.js";
import { startProcess, startThread } from "./runtimes.js";

export interface RanksSetup {
  module: string;
  world: number;
  runtime: "thread" | "process";
  grace: number;
}

export class Ranks {
  /** The module's functions. */
  names: readonly string[] = [];
  private members: Member[] = [];
  private cleanup: Cleanup | undefined;
  /** Whether their group is open, with nothing left in it of an earlier call. */
  private formed = false;
  /** Those that are on their way out. */
  private readonly ending = new Map<Member, Promise<unknown>>();
  private failedAt = -Infinity;
  private readonly threadsId = newThreadsId();

  constructor(private readonly setup: RanksSetup) {}

  get ready(): boolean {
    return this.formed && !this.members.some(({ dead }) => dead);
  }

  /** Replaces the ranks that are dead or do not come back, and gives all a new group. */
  async form(deadline: Deadline): Promise<void> {
    const { module, world, runtime } = this.setup;
    const staying = this.members.filter((member) => !this.ending.has(member));
    await settled(staying, this.failedAt + this.setup.grace - now());
    this.end(staying.filter(({ answer, dead }) => dead || !answer));
    await Promise.all(this.ending.values());
    if (runtime === "process") (this.cleanup ??= await Cleanup.open(0)).unref();

    const fresh: Member[] = [];
    for (let rank = 0; rank < world; rank++) {
      if (this.members[rank] && !this.ending.delete(this.members[rank]!)) continue;
      fresh.push(
        (this.members[rank] = new Member(rank, (hear) =>
          this.cleanup ? startProcess(hear, this.cleanup) : startThread(hear, this.threadsId),
        )),
      );
    }
    let unsure = fresh;
    try {
      const [names] = await this.ask(fresh, () => ({ kind: "load", module }), `in loading ${module}`, deadline);
      this.names = (names as string[] | undefined) ?? this.names;
      unsure = this.members;
      const addresses = (await this.ask(unsure, () => ({ kind: "listen" }), "in joining", deadline)) as string[];
      const key = randomBytes(32).toString("hex");
      await this.ask(unsure, (rank) => ({ kind: "join", rank, addresses, key }), "in joining", deadline);
    } catch (error) {
      this.end(unsure);
      throw error;
    }
    this.formed = true;
  }

  async call(name: string, args: readonly unknown[], deadline: Deadline): Promise<unknown[]> {
    const { members } = this;
    const order: Order = { kind: "call", name, args };
    try {
      members[0]!.ask(order);
    } catch (cause) {
      const text = `the arguments of ${name} cannot be copied to the ranks: ${(cause as Error).message}`;
      throw new LaunchError("config", text, { cause });
    }
    try {
      this.formed = false;
      for (let rank = 1; rank < members.length; rank++) members[rank]!.ask(order);
      const values = await answersOf(members, `in ${name}`, deadline, (late) => this.end(late));
      this.formed = this.leftNothing();
      return values;
    } catch (error) {
      this.failedAt = now();
      for (const { answer, runtime } of members)
        if (!answer) runtime.send({ kind: "abort", reason: (error as Error).message });
      throw error;
    }
  }

  /** Whether they keep this process alive. */
  hold(held: boolean): void {
    for (const member of this.members) if (!this.ending.has(member)) member.runtime.hold(held);
  }

  async close(): Promise<void> {
    this.end(this.members);
    await Promise.all(this.ending.values());
    await this.cleanup?.close();
  }

  private ask(
    members: Member[],
    order: (rank: number) => Order,
    doing: string,
    deadline: Deadline,
  ): Promise<unknown[]> {
    for (const member of members) member.ask(order(member.rank));
    return members.length === 0 ? Promise.resolve([]) : answersOf(members, doing, deadline, () => {});
  }

  private end(members: readonly Member[]): void {
    for (const member of members) if (!this.ending.has(member)) this.ending.set(member, member.runtime.end());
  }

  /** A collective that was not awaited, or a message that was not received, must not reach the next call. */
  private leftNothing(): boolean {
    const all = this.members.map(({ answer }) => (answer?.kind === "returned" ? answer.progress : undefined));
    const level = all.every((each) => each?.clean && each.begun === all[0]!.begun);
    return level && all.reduce((sum, each) => sum + each!.undelivered, 0) === 0;
  }
}

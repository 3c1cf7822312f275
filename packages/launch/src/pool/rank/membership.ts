/** A rank's place in the pool's group, which is formed for the first `call` and again after a failure. */

import { compileFunction } from "node:vm";
import type { Group, Listener } from "@silvic/ring";
import type { Standing } from "@silvic/ring/internal";
import type { ListenOrder, RingCode } from "../orders.js";
import { importUrl } from "./load.js";
import type * as Ring from "./ring.js";

export class RankGroup {
  group: Group | undefined = undefined;
  private ring!: typeof Ring;
  private listener: Listener | undefined;

  /** Leaves the last group, and returns this rank's address for the next. */
  async listen({ ring: code, threadsId, bind }: ListenOrder): Promise<string> {
    this.ring ??= await loadRing(code);
    await this.leave();
    this.listener = await (threadsId ? this.ring.bindThreadListener(threadsId) : this.ring.Listener.bind(bind));
    return this.listener.address;
  }

  async join(rank: number, addresses: string[], key: string, signal: AbortSignal): Promise<void> {
    const { listener } = this;
    this.listener = undefined;
    this.group = await this.ring.join({ rank, addresses, key, listener, signal });
  }

  async leave(): Promise<void> {
    const { group, listener } = this;
    if (this.standing()?.waits.length) group!.abort("the pool's call is over");
    this.group = this.listener = undefined;
    await Promise.all([group?.close(), listener?.close()]);
  }

  standing(): Standing | undefined {
    return this.group && this.ring.standingOf(this.group);
  }

  takeBlame(): readonly number[] | undefined {
    return this.group && this.ring.takeBlame(this.group);
  }
}

async function loadRing(code: RingCode): Promise<typeof Ring> {
  if ("url" in code) return importUrl(code.url) as Promise<typeof Ring>;
  const module = { exports: {} };
  const run = compileFunction(code.source, ["require", "module"], { filename: "silvic:ring" });
  (run as (require: NodeJS.Require, module: object) => void)(require, module);
  return module.exports as typeof Ring;
}

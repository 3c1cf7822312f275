/** A schedule with all else that the executor needs to run it, and a cache of them, as programs repeat their calls. */

import { COPY, ELEMENT_BYTES, type Kernel, kernelFor, type Region } from "@silvic/sys/internal";
import { type ElementType, encodeHeader, type Signature } from "@silvic/wire/internal";
import type { Schedule } from "../schedules/schedule.js";

export interface Plan extends Schedule {
  signature: Signature;
  /** The header of its frames, but for their sequence and length. */
  header: Int32Array;
  elementBytes: number;
  kernel: Kernel;
  /** Whether its links have been asked for. */
  linked: boolean;
}

/** A plan and the arrays to run it on. Most calls have one stage; those that first swap lengths have two. */
export interface Stage {
  plan: Plan;
  data: Region;
  out: Region;
}

export const NO_ARRAY = new Uint8Array(0);

/** `type` is that of the elements that the schedule counts, which in a stage of lengths is not the call's. */
export function planOf({ sends, steps, scratch }: Schedule, signature: Signature, type: ElementType): Plan {
  const { op } = signature;
  const kernel = op === undefined ? COPY : kernelFor(op === "avg" ? "sum" : op, type);
  const header = encodeHeader(signature);
  return { sends, steps, scratch, signature, header, elementBytes: ELEMENT_BYTES[type], kernel, linked: false };
}

/** A few megabytes in all. */
const MOST_PLANS = 512;
const MOST_ENTRIES = 50_000;

/** As many different calls as a training step is likely to make. */
const MOST_RECENT = 8;

export class PlanCache {
  private readonly plans = new Map<string, Plan>();
  private entries = 0;
  /** The plans last used that their signatures alone decide, which are found without making a key. */
  private readonly latest: Plan[] = [];

  get(key: string): Plan | undefined {
    return this.plans.get(key);
  }

  recent({ collective, count, type, op, root, ordered }: Signature): Plan | undefined {
    for (const plan of this.latest) {
      const known = plan.signature;
      if (known.count !== count || known.collective !== collective || known.type !== type) continue;
      if (known.op === op && known.root === root && known.ordered === ordered) return plan;
    }
    return undefined;
  }

  remember(plan: Plan): Plan {
    if (this.latest.unshift(plan) > MOST_RECENT) this.latest.pop();
    return plan;
  }

  add(key: string, plan: Plan): Plan {
    this.plans.set(key, plan);
    this.entries += weight(plan);
    for (const [oldKey, old] of this.plans) {
      if (old === plan || (this.plans.size <= MOST_PLANS && this.entries <= MOST_ENTRIES)) break;
      this.plans.delete(oldKey);
      this.entries -= weight(old);
    }
    return plan;
  }
}

function weight({ sends, steps }: Plan): number {
  return sends.length + steps.length;
}

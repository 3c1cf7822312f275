/** A flat plan with the signature of its frames, and a stage that runs one. */

import { flatten, type FlatPlan, type Operand, type Schedule, type FlatStage } from "@silvic/sys/internal";
import { encodeHeader, type Signature } from "../protocol/frame.js";

export interface Plan extends FlatPlan {
  /** At a stretch of 0. */
  readonly signature: Signature;
  /** The name of the algorithm that wrote its schedule. */
  readonly algorithm: string;
}

export interface Stage extends FlatStage<Plan> {
  /** Fills the stage's arrays, just before it runs. */
  readonly fill?: () => void;
}

type Layout = Omit<Parameters<typeof flatten>[1], "header">;

export const NO_ARRAY = new Uint8Array(0);

/** With `longer`, the schedules are those at a stretch of one and of two, and `signature` is at a stretch of 0. */
export function planOf(
  algorithm: string,
  signature: Signature,
  layout: Layout,
  schedule: Schedule,
  longer?: Parameters<typeof flatten>[2],
): Plan {
  const { table, header, countStep, linked } = flatten(
    schedule,
    { ...layout, header: encodeHeader(signature) },
    longer,
  );
  return { table, header, countStep, linked, signature, algorithm };
}

export function signatureOf({ signature, countStep }: Plan, stretch: number): Signature {
  return countStep === 0 ? signature : { ...signature, count: signature.count! + stretch * countStep };
}

/** The same plan, with more in its frames. */
export function signed(plan: Plan, more: Pick<Signature, "label" | "memory">): Plan {
  const signature = { ...plan.signature, ...more };
  return { ...plan, signature, header: encodeHeader(signature) };
}

/** A loop mostly gives a call the same label at every step. */
const lastLabelled = new WeakMap<Plan, Plan>();

export function withLabel(plan: Plan, label: string): Plan {
  let labelled = lastLabelled.get(plan);
  if (labelled?.signature.label !== label) lastLabelled.set(plan, (labelled = signed(plan, { label })));
  return labelled;
}

export function stageOf(plan: Plan, data: Operand = NO_ARRAY, out?: Operand, stretch = 0, when?: Stage["when"]): Stage {
  return { plan, stretch, data, out, when, blocks: undefined };
}

/**
 * The stages in which many ranks swap their blocks, where a link to every peer would cost too much. In the first, each
 * block has a slot with its length, in which a small block travels too. The second is left out if all blocks were small.
 */

import type { Stages } from "../execution/call.js";
import { NO_ARRAY, type Stage, stageOf } from "../execution/plan.js";
import type { TypedArray } from "../types.js";
import { operandOf } from "./elements.js";
import type { BlockParcel } from "./parcel.js";
import { gatherInto, type Planning } from "./stages.js";

/** A slot is so many float64s: a block's length, the longest that its sender gives, their kind, and room for its bytes. */
const [LENGTH, LONGEST, KIND, ELEMENTS, SLOT] = [0, 1, 2, 3, 8];
const SMALL_BYTES = 8 * (SLOT - ELEMENTS);

const bytesOf = (array: TypedArray): Uint8Array => new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

function bytesInSlot(slots: Float64Array, at: number, bytes: number): Uint8Array {
  return new Uint8Array(slots.buffer, 8 * (SLOT * at + ELEMENTS), bytes);
}

export class SlottedBlocks {
  readonly stages: Stages;
  private readonly told: Float64Array;
  private readonly heard: Float64Array;
  private got: TypedArray[] = [];

  constructor(
    private readonly group: Planning,
    private readonly parcel: BlockParcel,
  ) {
    this.heard = new Float64Array(SLOT * group.world);
    this.told = parcel.pattern === "scatter" ? this.heard : new Float64Array(SLOT * parcel.given.length);
    const stage = this.swapSlots();
    // At its turn, as an earlier call may yet write to the blocks.
    this.stages = [{ ...stage, fill: () => this.fillSlots() }, () => this.moveBlocks()];
  }

  result(): TypedArray[] {
    return this.got;
  }

  private fillSlots(): void {
    const { given } = this.parcel;
    const longest = given.reduce((most, { length }) => Math.max(most, length), 0);
    given.forEach((block, at) => {
      this.told.set([block.length, longest, this.parcel.kindNumber], SLOT * at);
      if (block.byteLength <= SMALL_BYTES) bytesInSlot(this.told, at, block.byteLength).set(bytesOf(block));
    });
  }

  private swapSlots(): Stage {
    const { group, told, heard } = this;
    const { pattern, signature } = this.parcel;
    const [plans, type] = [group.plans, "float64"] as const;
    if (pattern === "scatter")
      return stageOf(plans.planFor({ pattern: "treeBroadcast", signature, type, counts: [heard.length] }), heard);
    if (pattern !== "alltoall") return gatherInto(group, signature, told, heard);
    const counts = new Array<number>(group.world).fill(SLOT);
    return stageOf(plans.planFor({ pattern, signature, type, counts, widest: SLOT }), told, heard);
  }

  private moveBlocks(): Stage | undefined {
    const { group, parcel, heard } = this;
    const { pattern, signature, given } = parcel;
    const column = (cell: number): number[] => Array.from({ length: group.world }, (_, at) => heard[SLOT * at + cell]!);
    if (pattern === "scatter") parcel.hearKind(heard[KIND]!);
    const lengths = column(LENGTH);
    const slotOf = (at: number): number => (pattern === "scatter" ? group.rank : at);
    const got = (this.got = Array.from({ length: parcel.count }, (_, at) => parcel.roomFor(at, lengths[slotOf(at)]!)));

    // All ranks find the same longest block, and so go on alike.
    const widest = column(LONGEST).reduce((a, b) => Math.max(a, b));
    if (widest * parcel.elementBytes <= SMALL_BYTES)
      return void got.forEach((block, at) => bytesOf(block).set(bytesInSlot(heard, slotOf(at), block.byteLength)));
    const sizes =
      pattern === "alltoall"
        ? { counts: given.map(({ length }) => length), incoming: lengths, widest }
        : { counts: lengths };
    const plan = group.plans.planFor({ pattern, signature, type: parcel.type, ...sizes });
    return stageOf(plan, given.length > 0 ? operandOf(given) : NO_ARRAY, got.length > 0 ? operandOf(got) : undefined);
  }
}

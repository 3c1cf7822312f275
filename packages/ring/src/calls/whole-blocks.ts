/** The one stage in which a few ranks swap their blocks whole, as `schedules/whole-blocks.ts` lays them out. */

import type { BlockOffer, View } from "@silvic/sys/internal";
import { NO_ARRAY, type Plan, type Stage } from "../execution/plan.js";
import type { TypedArray } from "../types.js";
import { viewOf } from "./elements.js";
import type { Calling } from "./one-array.js";
import type { BlockParcel } from "./parcel.js";

/** A scatter's notes, by the number that each holds. */
const NOTES = Array.from({ length: 16 }, (_, number) => Uint8Array.of(number));

export class WholeBlocks {
  readonly blocks: View[];
  /** Where those that it gets begin among the blocks. */
  private readonly first: number;
  private readonly got: TypedArray[];

  constructor(
    private readonly group: Calling,
    private readonly parcel: BlockParcel,
    readonly plan: Plan,
  ) {
    const { given, out, count } = parcel;
    const first = (this.first = given.length + (parcel.pattern === "scatter" ? 1 : 0));
    const blocks = (this.blocks = new Array<View>(first + count));
    for (let at = 0; at < given.length; at++) blocks[at] = viewOf(given[at]!);
    if (first > given.length) blocks[first - 1] = given.length > 0 ? NOTES[parcel.kindNumber]! : group.families.note;
    for (let at = 0; at < count; at++) blocks[first + at] = out ? viewOf(out[at]!) : NO_ARRAY;
    this.got = new Array<TypedArray>(count);
  }

  get stages(): [Stage] {
    return [{ plan: this.plan, stretch: 0, data: NO_ARRAY, out: undefined, when: undefined, blocks: this.blocks }];
  }

  /** For a block that has nowhere to go yet. */
  answer({ block, bytes }: BlockOffer): void {
    this.hearNote();
    const at = block - this.first;
    this.blocks[block] = viewOf((this.got[at] = this.parcel.roomFor(at, Math.ceil(bytes / this.parcel.elementBytes))));
  }

  /** Right after the stage has run. */
  result(): TypedArray[] {
    const { got, parcel, first } = this;
    const { sizes } = this.group;
    this.hearNote();
    const size = parcel.elementBytes;
    for (let at = 0; at < got.length; at++) got[at] ??= parcel.roomFor(at, sizes[first + at]! / size);
    return got;
  }

  private hearNote(): void {
    if (this.parcel.given.length === 0) this.parcel.hearKind((this.blocks[this.first - 1] as Uint8Array)[0]!);
  }
}

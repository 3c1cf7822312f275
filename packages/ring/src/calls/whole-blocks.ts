/** The one stage in which a few ranks swap their blocks whole, as `schedules/whole-blocks.ts` lays them out. */

import type { Offer, View } from "@silvic/sys/internal";
import { NO_ARRAY, type Plan, type Stage } from "../execution/plan.js";
import type { TypedArray } from "../types.js";
import { viewOf } from "./elements.js";
import type { Calling } from "./one-array.js";
import type { Parcel } from "./parcel.js";

/** A scatter's notes, by the number that each holds. */
const NOTES = Array.from({ length: 16 }, (_, number) => Uint8Array.of(number));

export class WholeBlocks {
  readonly blocks: View[] = [];
  /** Where those that it gets begin among the blocks. */
  private readonly first: number;
  private readonly got: TypedArray[] = [];

  constructor(
    private readonly group: Calling,
    private readonly parcel: Parcel,
    readonly plan: Plan,
  ) {
    const { blocks } = this;
    const { given, out, count } = parcel;
    for (let at = 0; at < given.length; at++) blocks.push(viewOf(given[at]!));
    if (parcel.pattern === "scatter") blocks.push(given.length > 0 ? NOTES[parcel.kindNumber]! : group.families.note);
    this.first = blocks.length;
    for (let at = 0; at < count; at++) blocks.push(out ? viewOf(out[at]!) : NO_ARRAY);
  }

  get stages(): [Stage] {
    return [{ plan: this.plan, stretch: 0, data: NO_ARRAY, out: undefined, when: undefined, blocks: this.blocks }];
  }

  /** For a block that has nowhere to go yet. */
  answer({ block, bytes }: Offer): void {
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
    for (let at = 0; first + at < this.blocks.length; at++) got[at] ??= parcel.roomFor(at, sizes[first + at]! / size);
    return got;
  }

  private hearNote(): void {
    if (this.parcel.pattern === "scatter") this.parcel.hearKind((this.blocks[this.first - 1] as Uint8Array)[0]!);
  }
}

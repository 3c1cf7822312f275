/** One rank's side of a call on blocks: those that it gives, and where those that it gets are to go. */

import type { ElementType } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { nameCall, type Signature } from "../protocol/frame.js";
import type { BlockPattern } from "../schedules/choice.js";
import type { TypedArray } from "../types.js";
import type { Place } from "./arguments.js";
import { classOf, fresh, kindOf, ARRAY_KINDS, startOf, typeOfKind } from "./elements.js";

/** In the order of their numbers in a scatter, whose receivers learn the kind from the root. */
const NUMBERED = [...ARRAY_KINDS, "Buffer"];
const NUMBERS = new Map(NUMBERED.map((kind, number) => [kind, number]));

export class BlockParcel {
  /** Of the blocks that it gets. In a scatter, the root's word on it is what counts. */
  private kind: string | undefined = undefined;

  /** `out` has an array for each block that it gets, if the program has given any. */
  constructor(
    private readonly place: Place,
    readonly pattern: BlockPattern,
    readonly signature: Signature,
    readonly given: readonly TypedArray[],
    readonly out: readonly TypedArray[] | undefined,
  ) {}

  /** How many blocks it gets. */
  get count(): number {
    if (this.pattern === "scatter") return 1;
    return this.pattern === "gather" && this.signature.root !== this.place.rank ? 0 : this.place.world;
  }

  /** The number of the given blocks' kind. */
  get kindNumber(): number {
    const kind = kindOf(this.given[0])!;
    return NUMBERS.get(kind === "Uint8Array" && Buffer.isBuffer(this.given[0]) ? "Buffer" : kind)!;
  }

  get type(): ElementType {
    return this.signature.type ?? typeOfKind(this.plainKind);
  }

  get elementBytes(): number {
    return (this.given[0] ?? this.out?.[0] ?? classOf(this.plainKind) ?? Uint16Array).BYTES_PER_ELEMENT;
  }

  private get plainKind(): string {
    return this.kind === "Buffer" ? "Uint8Array" : (this.kind ?? kindOf(this.given[0])!);
  }

  /** What it throws ends the group, here and in `roomFor`. */
  hearKind(number: number): void {
    this.kind = NUMBERED[number];
    const own = this.out && kindOf(this.out[0]);
    if (own && own !== this.plainKind) throw this.misfit(0, `a ${this.kind}`, `is a ${own}`);
  }

  /** An array of just the length of a block that it gets. */
  roomFor(at: number, length: number): TypedArray {
    const out = this.out?.[at];
    if (!out) return fresh(this.place, this.kind ?? NUMBERED[this.kindNumber]!, length);
    if (length > out.length) throw this.misfit(at, `${length} elements`, `has room for ${out.length}`);
    return length === out.length ? out : startOf(out, length);
  }

  private misfit(at: number, sent: string, found: string): SilvicError {
    const { rank } = this.place;
    const [sender, name] = this.pattern === "scatter" ? [this.signature.root!, "out"] : [at, `out[${at}]`];
    const text = `a block does not fit in ${nameCall(this.signature)}: rank ${sender} gave ${sent}, but rank ${rank}'s ${name} ${found}`;
    return new SilvicError("mismatch", text, { rank, peers: [...new Set([rank, sender])] });
  }
}

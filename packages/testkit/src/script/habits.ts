/** What one rank chooses for itself in one call. No such choice may change any rank's result. */

import { setMaxListeners } from "node:events";
import type { TypedArray } from "@silvic/ring";
import type { Random } from "../random.js";

/** What a random program gives a call, beyond its group. */
export interface Setting {
  /** Room in an array from `alloc`, which the call's arrays take in turn. */
  lent?: Uint8Array | undefined;
  label?: string | undefined;
  /** Whether the call may have limits that are never reached. */
  limited?: boolean;
}

type ArrayClass = new (buffer: ArrayBufferLike, offset: number, length: number) => TypedArray;

/** Every group of a thread listens to it. */
const NEVER_ABORTED = new AbortController().signal;
setMaxListeners(0, NEVER_ABORTED);

export class Habits {
  private lent: Uint8Array | undefined;

  constructor(
    readonly random: Random,
    private readonly setting: Setting,
  ) {
    this.lent = setting.lent;
  }

  /** A copy, in lent memory while there is room, and otherwise in memory of any kind. */
  hold<A extends TypedArray>(values: A): A {
    const { lent, random } = this;
    const [Kind, room] = [values.constructor as ArrayClass, 8 * Math.ceil(values.byteLength / 8)];
    let array;
    if (lent && room <= lent.length) {
      array = new Kind(lent.buffer, lent.byteOffset, values.length);
      this.lent = lent.subarray(room);
    } else {
      const offset = random.pick([0, 0, 8]);
      const buffer = new (random.chance(0.15) ? SharedArrayBuffer : ArrayBuffer)(offset + values.byteLength);
      array = new Kind(buffer, offset, values.length);
    }
    array.set(values as never);
    return array as A;
  }

  /** For a call on arrays: the options that all ranks give, with this rank's own. */
  onArrays(agreed: object = {}): never {
    return this.collective({ ...agreed, background: this.random.chance(0.3) || undefined });
  }

  collective(agreed: object = {}): never {
    return this.message({ ...agreed, label: this.setting.label });
  }

  /** Options are drawn at random, and so are typed loosely. Where none is set, there are mostly none at all. */
  message(agreed: object): never {
    const { random } = this;
    const limited = (): boolean => this.setting.limited === true && random.chance(0.1);
    const options = {
      ...agreed,
      timeout: limited() ? 600_000 : undefined,
      signal: limited() ? NEVER_ABORTED : undefined,
    };
    const isSet = Object.values(options).some((value) => value !== undefined);
    return (isSet || random.chance(0.2) ? options : undefined) as never;
  }
}

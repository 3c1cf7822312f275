/** The walk that copies a value for a parcel, and notes what its reader will have to repair. */

import { types } from "node:util";
import { clone, deserialize, hasBuiltInClass, isPlain, kindOf, serialize } from "./cloning.js";

/** An array that was a `Buffer`, or a blank error with what it lacks. */
export type Repair = Uint8Array | { blank: Error; base: string; hidden: Fields; fields: Fields };

type Fields = Record<string, unknown>;

export interface PackOptions {
  /** The parcel is sent before any other code runs, so whole buffers need no copy here. */
  atOnce?: boolean;
  /** For a `call`: between threads a view keeps its buffer, and only the stack limits the depth. */
  forCall?: boolean;
  /** Objects that are moved, and so must not be copied. */
  transfer?: readonly unknown[] | undefined;
}

/** V8 reads about twice this on Node's stack. A deeper value would spoil the whole batch that carries it. */
const DEEPEST = 1000;

const WEIGHT = { field: 8, object: 32 } as const;

export const ERROR_CLASSES = {
  AggregateError,
  EvalError,
  RangeError,
  ReferenceError,
  SyntaxError,
  TypeError,
  URIError,
  Error,
};

/** The fields that an error does not list. */
const HIDDEN_FIELDS = ["name", "message", "stack", "cause", "errors", "code"];

/** One walk over one value. */
export class Packing {
  repairs: Repair[] | undefined = undefined;
  weight = 0;
  /** The objects that have been copied. The first is kept apart, as most values have no other and a map is slow to make. */
  private first: { value: unknown; copy: unknown } | undefined = undefined;
  private copies: Map<unknown, unknown> | undefined = undefined;
  /** Within an error, what cannot be cloned is left out. */
  private lenient = false;
  private leftOut = false;

  constructor(
    private readonly sharesMemory: boolean,
    private readonly options: PackOptions,
  ) {}

  copy(value: unknown, depth: number): unknown {
    if (isPrimitive(value)) {
      this.weight += weightOf(value);
      return value;
    }
    const known = value === this.first?.value ? this.first!.copy : this.copies?.get(value);
    if (known) return known;
    this.weight += WEIGHT.object;
    try {
      if (depth >= DEEPEST && (this.lenient || !this.options.forCall))
        throw new RangeError(`it is nested more than ${DEEPEST} levels deep`);
      return this.copyObject(value as object, depth + 1);
    } catch (error) {
      if (!this.lenient) throw error;
      this.leftOut = true;
      return undefined;
    }
  }

  private copyObject(value: object, depth: number): unknown {
    if (Object.getPrototypeOf(value) === Object.prototype) return this.copyFields(value, { ...value }, depth);
    if (Array.isArray(value)) return this.copyArray(value, depth);
    if (ArrayBuffer.isView(value)) return this.note(value, this.copyView(value));
    if (this.options.transfer?.includes(value)) return value;
    if (types.isAnyArrayBuffer(value)) return this.note(value, this.copyBuffer(value));
    if (isError(value)) return this.copyError(value, depth);
    if (types.isMap(value)) {
      const copy = this.note(value, new Map());
      for (const [key, item] of Map.prototype.entries.call(value))
        copy.set(this.copy(key, depth), this.copy(item, depth));
      return copy;
    }
    if (types.isSet(value)) {
      const copy = this.note(value, new Set());
      for (const item of Set.prototype.values.call(value)) copy.add(this.copy(item, depth));
      return copy;
    }
    const isBuiltIn = hasBuiltInClass(value);
    if (!isBuiltIn && (kindOf(value) === "Object" || Object.keys(value).length > 0))
      return this.copyFields(value, { ...value }, depth);
    const copy = this.sharesMemory ? clone(value) : deserialize(serialize(value));
    // Node makes an empty object of some of its own, such as a `URL`. Programs have been free to give those to a call.
    if (isPlain(copy) && !this.options.forCall) throw new TypeError(`a ${value.constructor?.name} cannot be cloned`);
    return this.note(value, copy);
  }

  /** `copy` has the same fields as `value`. */
  private copyFields(value: object, copy: object, depth: number): object {
    const fields = this.note(value, copy as Fields);
    for (const name of Object.keys(fields)) fields[name] = this.copy(fields[name], depth);
    return fields;
  }

  private copyArray(array: unknown[], depth: number): unknown {
    // It may have holes, or named fields as the match of a regular expression has.
    if (Object.values(array).length !== array.length || array.includes(undefined)) {
      // With no prototype, `__proto__` is a field like any other.
      const blank = Object.setPrototypeOf(new Array(array.length), null) as object;
      return this.copyFields(array, Object.assign(blank, array), depth);
    }
    // V8 would clone the result of `Object.values` as a sparse array, in three times as long.
    const copy = this.note<unknown[]>(array, []);
    for (let at = 0; at < array.length; at++) copy.push(this.copy(array[at], depth));
    return copy;
  }

  private copyView(view: ArrayBufferView): ArrayBufferView {
    const { buffer, byteOffset, byteLength } = view;
    const { forCall, transfer } = this.options;
    const { sharesMemory } = this;
    const isShared = types.isSharedArrayBuffer(buffer);
    let bytes: ArrayBufferLike;
    if (byteLength === buffer.byteLength || transfer?.includes(buffer) || (sharesMemory && (isShared || forCall)))
      bytes = this.copy(buffer, 0) as ArrayBufferLike;
    else bytes = this.copyBytes(buffer, byteOffset, byteLength);

    let copy = view;
    if (bytes !== buffer) {
      const { BYTES_PER_ELEMENT = 1, [Symbol.toStringTag]: kind } = view as Uint8Array;
      const offset = bytes.byteLength === byteLength ? 0 : byteOffset;
      copy = new globalThis[kind](bytes as ArrayBuffer, offset, byteLength / BYTES_PER_ELEMENT);
    }
    if (Buffer.isBuffer(view)) (this.repairs ??= []).push(copy as Uint8Array);
    return copy;
  }

  private copyBuffer(buffer: ArrayBufferLike): ArrayBufferLike {
    const isShared = types.isSharedArrayBuffer(buffer);
    if (isShared && this.sharesMemory) return buffer;
    if (isShared) return this.copyBytes(buffer, 0, buffer.byteLength);
    this.weight += buffer.byteLength;
    return this.options.atOnce ? buffer : "resizable" in buffer && buffer.resizable ? clone(buffer) : buffer.slice(0);
  }

  private copyBytes(buffer: ArrayBufferLike, offset: number, length: number): ArrayBuffer {
    if (types.isSharedArrayBuffer(buffer)) warnOfCopy();
    this.weight += length;
    return new Uint8Array(buffer, offset, length).slice().buffer;
  }

  private copyError(error: Error, depth: number): Error {
    const blank = this.note(error, new Error());
    const { lenient } = this;
    const known = this.copies?.size ?? 0;
    this.lenient = true;
    const copyOf = (names: string[]): Fields =>
      Object.fromEntries(
        names.flatMap((name) => {
          const copy = this.copy(readField(error, name), depth);
          return copy === undefined ? [] : [[name, copy]];
        }),
      );
    const [hidden, fields] = [copyOf(HIDDEN_FIELDS), copyOf(Object.keys(error))];
    this.lenient = lenient;
    // A copy that lacks a part must not stand for the same object outside the error.
    if (!lenient && this.leftOut)
      for (const value of [...(this.copies?.keys() ?? [])].slice(known)) this.copies!.delete(value);
    this.leftOut &&= lenient;
    const [base = "Error"] = Object.entries(ERROR_CLASSES).find(([, Class]) => error instanceof Class) ?? [];
    (this.repairs ??= []).push({ blank, base, hidden, fields });
    return blank;
  }

  private note<T>(value: unknown, copy: T): T {
    if (!this.first) this.first = { value, copy };
    else (this.copies ??= new Map()).set(value, copy);
    return copy;
  }
}

let hasWarned = false;

function warnOfCopy(): void {
  if (hasWarned) return;
  hasWarned = true;
  const text =
    'a SharedArrayBuffer is copied for a pool of processes, so its writes are not shared; use runtime: "thread"';
  process.emitWarning(text, "SilvicWarning", "SILVIC_COPIED");
}

function readField(error: Error, name: string): unknown {
  try {
    return Reflect.get(error, name);
  } catch {
    return undefined;
  }
}

export function isError(value: unknown): value is Error {
  return value instanceof Error || types.isNativeError(value);
}

/** A symbol is none here, as it cannot be cloned. */
export function isPrimitive(value: unknown): boolean {
  return typeof value === "object" ? value === null : typeof value !== "function" && typeof value !== "symbol";
}

export function weightOf(primitive: unknown): number {
  return WEIGHT.field + (typeof primitive === "string" ? primitive.length : 0);
}

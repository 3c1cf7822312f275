/** A copy of a program's state. Its typed arrays are copied as they are, into memory that the last copy had. */

import { DefaultDeserializer, DefaultSerializer } from "node:v8";
import { SilvicError } from "@silvic/wire";
import { explain } from "@silvic/wire/internal";

export interface Snapshot {
  /** All but the arrays, as `v8.serialize` has it. */
  outline: Uint8Array;
  arrays: { kind: string; bytes: Uint8Array }[];
}

/** Documented for subclasses, but not in Node's types. */
interface Hooks {
  _writeHostObject(view: ArrayBufferView): void;
  _readHostObject(): unknown;
}

/** `last` is overwritten, unless the state cannot be serialized. */
export function snapshotOf(state: unknown, last?: Snapshot): Snapshot {
  const views: ArrayBufferView[] = [];
  const serializer = new DefaultSerializer() as DefaultSerializer & Hooks;
  serializer._writeHostObject = (view) => {
    if (!ArrayBuffer.isView(view)) throw new Error("it holds an object of Node's own, such as a socket");
    serializer.writeUint32(views.push(view) - 1);
  };
  try {
    serializer.writeHeader();
    serializer.writeValue(state);
  } catch (cause) {
    throw new SilvicError("config", `the state cannot be serialized: ${explain(cause)}`, { cause });
  }
  const arrays = views.map((view, at) => {
    const kept = last?.arrays[at]?.bytes;
    const bytes = kept?.length === view.byteLength ? kept : new Uint8Array(view.byteLength);
    bytes.set(new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
    return { kind: Buffer.isBuffer(view) ? "Buffer" : (view as Uint8Array)[Symbol.toStringTag], bytes };
  });
  return { outline: serializer.releaseBuffer(), arrays };
}

/** A fresh copy each time. */
export function stateOf({ outline, arrays }: Snapshot): unknown {
  const deserializer = new DefaultDeserializer(outline) as DefaultDeserializer & Hooks;
  deserializer._readHostObject = () => {
    const { kind, bytes } = arrays[deserializer.readUint32()]!;
    const { buffer } = new Uint8Array(bytes);
    return kind === "Buffer"
      ? Buffer.from(buffer)
      : new (globalThis as unknown as Record<string, typeof DataView>)[kind]!(buffer);
  };
  deserializer.readHeader();
  return deserializer.readValue();
}

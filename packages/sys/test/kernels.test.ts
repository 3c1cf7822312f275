import { BACKENDS, ELEMENTS, hasNative, operatorsOf, reduced, valuesOf } from "@silvic/testkit";
import { describe, expect, test } from "vitest";
import { COPY, networkNamed } from "../src/internal.js";
import { kernelFor } from "../src/kernels.js";
import { loadAddon } from "../src/native/addon.js";
import { CLAIMING, STREAMING } from "../src/native/copy-trials.js";
import fc from "fast-check";

const typeName = ({ name }) => name.replace(/Array$|^Big/g, "").toLowerCase();

/** Any bits, with plenty of the bytes that make zeros, denormals, infinities, NaNs and the largest integers. */
const byte = fc.oneof(
  fc.constantFrom(0, 0, 0, 1, 0x7c, 0x7f, 0x80, 0xf0, 0xfc, 0xff),
  fc.integer({ min: 0, max: 255 }),
);

function arrays(element, count) {
  const size = new element.Array(0).BYTES_PER_ELEMENT;
  return fc.integer({ min: 0, max: 160 / size }).chain((length) => {
    const one = fc.array(byte, { minLength: length * size, maxLength: length * size });
    return fc.tuple(...Array(count).fill(one.map((bytes) => new element.Array(Uint8Array.from(bytes).buffer))));
  });
}

function folded(backend, element, op, [a, b], divisor = 2) {
  const { kernels } = networkNamed(backend);
  const kernel = kernelFor(op === "avg" ? "sum" : op, typeName(element));
  const into = a.slice();
  kernels.fold(kernel, into, 0, b, 0, b.byteLength);
  if (op === "avg") kernels.divide(kernel, into, 0, into.byteLength, divisor);
  // Equal values are equal bits: 0 and -0 differ here, and only NaNs count as one.
  return valuesOf(element, into);
}

describe.each(ELEMENTS)("$name", (element) => {
  test.each(operatorsOf(element))("%s gives the oracle's bits on every back end", (op) => {
    const property = fc.property(arrays(element, 2), (inputs) => {
      const wanted = valuesOf(element, reduced(element, op, inputs, [inputs[0].length]));
      for (const backend of BACKENDS) expect(folded(backend, element, op, inputs), backend).toEqual(wanted);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  if (!element.float) return;
  test.skipIf(!hasNative)("native and portable divide alike by any world", () => {
    const property = fc.property(arrays(element, 2), fc.integer({ min: 1, max: 65_536 }), (inputs, world) => {
      expect(folded("native", element, "avg", inputs, world)).toEqual(
        folded("portable", element, "avg", inputs, world),
      );
    });
    fc.assert(property, { seed: 2, numRuns: 60 });
  });

  if (!element.dtype) return;
  test.each(["sum", "prod", "max"])("%s is right for each of the 65,536 values", (op) => {
    const all = Uint16Array.from({ length: 65_536 }, (_, bits) => bits);
    const inputs = [all, all.map((bits) => bits * 40_503 + 7)];
    const wanted = valuesOf(element, reduced(element, op, inputs, [all.length]));
    for (const backend of BACKENDS) {
      expect(folded(backend, element, op, inputs).findIndex((value, at) => !Object.is(value, wanted[at]))).toBe(-1);
    }
  });
});

test.each(BACKENDS)(
  "%s kernels touch only the stretch that they are given, and refuse one outside the array",
  (backend) => {
    const { kernels } = networkNamed(backend);
    const whole = new Int32Array(8);
    const [view, ones] = [whole.subarray(2, 6), new Int32Array(8).fill(1)];
    kernels.fold(kernelFor("sum", "int32"), view, 4, ones, 0, 8);
    expect(() => kernels.fold(COPY, view, 12, ones, 0, 8)).toThrow(RangeError);
    expect(() => kernels.fold(kernelFor("sum", "int32"), ones, 0, view, 4, 16)).toThrow(RangeError);
    expect([...whole]).toEqual([0, 0, 0, 1, 1, 0, 0, 0]);
  },
);

test.skipIf(!hasNative).each([CLAIMING, STREAMING])("copy %i moves exactly its stretch, at any alignment", (kernel) => {
  const addon = loadAddon();
  const from = Uint8Array.from({ length: 5000 }, (_, at) => 1 + (at % 251));
  const [offset, size] = [fc.nat(130), fc.oneof(fc.nat(200), fc.nat(4800))];
  const property = fc.property(offset, offset, size, (to, at, length) => {
    const [got, wanted] = [Buffer.alloc(5000), Buffer.alloc(5000)];
    addon.fold(kernel, got, to, from, at, length);
    wanted.set(from.subarray(at, at + length), to);
    return got.equals(wanted);
  });
  fc.assert(property, { seed: 3, numRuns: 1000 });
});

test.skipIf(!hasNative)("the addon checks whatever it is handed", () => {
  const addon = loadAddon();
  const [bytes, gone] = [new Uint8Array(8), new Uint8Array(8)];
  structuredClone(gone.buffer, { transfer: [gone.buffer] });
  const fd = addon.listen("127.0.0.1", 0);
  const misuses = [
    () => addon.fold(0, bytes, -1, bytes, 0, 1),
    () => addon.fold(0, bytes, 0, bytes, 0, NaN),
    () => addon.fold(0, bytes, 2 ** 53, bytes, 0, 1),
    () => addon.fold(0, gone, 0, bytes, 0, 1),
    () => addon.fold(0, {}, 0, bytes, 0, 1),
    () => addon.fold(),
    () => addon.fold(5, bytes, 0, bytes.slice(), 0, 8),
    () => addon.fold(16 + 13, bytes, 0, bytes.slice(), 0, 8),
    () => addon.fold(kernelFor("xor", "float32"), bytes, 0, bytes.slice(), 0, 8),
    () => addon.fold(kernelFor("sum", "uint8"), bytes, 0, bytes, 1, 4),
    () => addon.fold(STREAMING, bytes, 0, bytes, 1, 4),
    () => addon.divide(kernelFor("sum", "int32"), bytes, 0, 8, 2),
    () => addon.send(fd, bytes, 0, 9, bytes, 0, 0),
    () => addon.receive(fd, bytes, 0, 0, bytes, 8, 1),
    () => addon.send(1, bytes, 0, 1, bytes, 0, 0),
    () => addon.close(2),
    () => addon.poll(Int32Array.of(fd, 1, 0), 2, 0),
    () => addon.poll(Int32Array.of(0, 1, 0), 1, 0),
    () => addon.poll(bytes, 1, 0),
    () => addon.watch(fd, 1),
    () => addon.listen("1".repeat(500), 0),
    () => addon.attachMemory(fd, fd, 0),
    () => addon.memoryReady(fd, 1, 0),
    () => addon.traffic(0, 0),
  ];
  for (const misuse of misuses) expect(misuse, String(misuse)).toThrow(RangeError);
  expect(addon.openMemory("/dev/null", 1)).toBeLessThan(0);
  addon.close(fd);
  expect(() => addon.accept(fd)).toThrow(RangeError);
});

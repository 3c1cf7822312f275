import fc from "fast-check";
import { expect, test } from "vitest";
import { ByteRanges } from "../src/native/byte-ranges.js";

test("an array overlaps the ranges exactly if it shares a byte with one that was added and not deleted", () => {
  const buffers = [new ArrayBuffer(40), new ArrayBuffer(40)];
  const views = fc
    .tuple(fc.nat(1), fc.nat(30), fc.nat(9))
    .map(([buffer, at, more]) => new Uint8Array(buffers[buffer], at, 1 + more));
  const shareBytes = (a, b) =>
    a.buffer === b.buffer && a.byteOffset < b.byteOffset + b.length && b.byteOffset < a.byteOffset + a.length;
  const property = fc.property(fc.array(fc.tuple(views, fc.nat(3)), { size: "medium" }), (moves) => {
    const [ranges, held] = [new ByteRanges(), []];
    for (const [view, move] of moves) {
      const overlaps = held.some((each) => shareBytes(each.view, view));
      expect(ranges.overlaps(view)).toBe(overlaps);
      if (move === 0 && held.length > 0) ranges.delete(held.shift().added);
      else if (!overlaps) held.push({ view, added: ranges.add([view.subarray(-1), view]) });
    }
  });
  fc.assert(property, { seed: 8 });
});

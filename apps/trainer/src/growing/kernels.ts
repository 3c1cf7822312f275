/**
 * The loops that run for every row, as WebAssembly text: JavaScript has no SIMD, and V8 checks the bounds of its every
 * access to a typed array, which together nearly double the time. The memory is small and never grows: rows
 * are copied in and out a tile or a block at a time, so the table's size is not bound by WebAssembly's.
 */

import compile from "watr/compile";
import { BAND } from "../binning/dataset";
import { InputError, messageOf } from "../errors";
import { BLOCK, TILE } from "./rows";

/** A cache line more than 256 pairs, so that like bins of neighbouring features do not contend for one cache set. */
export const FEATURE_BYTES = 256 * 16 + 64;

/** `exp` is a table of this many steps to a unit, from -32 to 32, times a cubic for the rest. */
export const EXP = { steps: 64, middle: 2048 } as const;

const BYTES = {
  sums: BAND * FEATURE_BYTES,
  tileBins: BAND * TILE,
  tilePairs: 8 * TILE,
  sides: 256,
  blockBins: BLOCK,
  offsets: 2 * BLOCK,
  lefts: 2 * BLOCK,
  rights: 2 * BLOCK,
  powers: 16 * EXP.middle,
  scores: 8 * TILE,
  labels: 8 * TILE,
  weights: 8 * TILE,
};
type Region = keyof typeof BYTES;

/** Each region is followed by a spare cache line, for loops that take several elements at a go. */
const AT = {} as Record<Region, number>;
let used = 0;
for (const name of Object.keys(BYTES) as Region[]) [AT[name], used] = [used, used + BYTES[name] + 64];

const times = (count: number, text: (i: number) => string): string =>
  Array.from({ length: count }, (_, i) => text(i)).join("\n");
const both = (value: number): string => `(v128.const f64x2 ${value} ${value})`;
const advance = (local: string, by: number): string =>
  `(local.tee ${local} (i32.add (local.get ${local}) (i32.const ${by})))`;

/** Adds each row's gradient and hessian, as one vector, to its bin of `width` features. Their sums just fit the L1 cache. */
const add = (width: number): string => `
  (func (export "add${width}") (param $count i32) (param $feature i32) (param $stride i32)
    (local $bins i32) (local $sums i32) (local $row i32) (local $at i32) (local $pair v128)
    (local.set $bins (local.get $feature))
    (local.set $sums (i32.mul (local.get $feature) (i32.const ${FEATURE_BYTES})))
    (local.set $count (i32.shl (local.get $count) (i32.const 3)))
    (loop $rows
      (local.set $pair (f64x2.convert_low_i32x4_s (v128.load64_zero offset=${AT.tilePairs} (local.get $row))))
      ${times(
        width,
        (k) => `
        (local.set $at (i32.add (local.get $sums)
          (i32.shl (i32.load8_u offset=${AT.tileBins + k} (local.get $bins)) (i32.const 4))))
        (v128.store offset=${AT.sums + k * FEATURE_BYTES} (local.get $at)
          (f64x2.add (local.get $pair) (v128.load offset=${AT.sums + k * FEATURE_BYTES} (local.get $at))))`,
      )}
      (local.set $bins (i32.add (local.get $bins) (local.get $stride)))
      (br_if $rows (i32.lt_u ${advance("$row", 8)} (local.get $count)))))`;

/** Writes a row to both sides and keeps one, as a branch here would be mispredicted half of the time. */
const place = (k: number): string => `
  (local.set $row (i32.load16_u offset=${AT.offsets + 2 * k} (local.get $at)))
  (i32.store16 offset=${AT.lefts} (local.get $left) (local.get $row))
  (i32.store16 offset=${AT.rights + 2 * k} (i32.sub (local.get $at) (local.get $left)) (local.get $row))
  (local.set $left (i32.add (local.get $left)
    (i32.load8_u offset=${AT.sides} (i32.load8_u offset=${AT.blockBins} (local.get $row)))))`;

/** In `$at + 2 * k - $left`, the difference must not be negative, so `$at` is ahead by the most that `k` adds. */
const AHEAD = 16;

const placeAll = (count: number): string => `
  (block $done (loop $rows
    (br_if $done (i32.gt_u (i32.add (local.get $at) (i32.const ${2 * count})) (local.get $end)))
    ${times(count, (k) => place(k - AHEAD / 2))}
    (drop ${advance("$at", 2 * count)})
    (br $rows)))`;

const divide = `
  (func (export "divide") (param $end i32) (result i32) (local $at i32) (local $left i32) (local $row i32)
    (local.set $at (i32.const ${AHEAD}))
    (local.set $end (i32.add (i32.shl (local.get $end) (i32.const 1)) (local.get $at)))
    ${placeAll(AHEAD / 2)}
    ${placeAll(1)}
    (memory.copy (i32.add (i32.const ${AT.lefts}) (local.get $left)) (i32.const ${AT.rights})
      (i32.sub (i32.sub (local.get $end) (i32.const ${AHEAD})) (local.get $left)))
    (i32.shr_u (local.get $left) (i32.const 1)))`;

const power = (lane: number): string => `
  (i32.shl (i32.and (i32x4.extract_lane ${2 * lane} (local.get $step)) (i32.const ${2 * EXP.middle - 1})) (i32.const 3))`;

/** Adding this leaves a small whole number in a double's low bits, rounded, and subtracting it leaves that as a double. */
export const ROUNDER = 6755399441055744;

const whole = (value: string): string => `(f64x2.add (f64x2.trunc ${value}) (local.get $rounder))`;

/** Two rows at a go, in two short loops, which overlap more rows in the processor than one long loop does. */
const logistic = `
  (func (export "logistic") (param $scale f64)
    (local $at i32) (local $x v128) (local $step v128) (local $p v128) (local $weight v128) (local $rounder v128)
    (local.set $rounder ${both(ROUNDER)})
    (loop $odds
      (local.set $x (f64x2.sub ${both(EXP.middle)} (f64x2.mul (v128.load offset=${AT.scores} (local.get $at)) ${both(EXP.steps)})))
      (local.set $x (f64x2.pmin (f64x2.pmax (local.get $x) ${both(0)}) ${both(2 * EXP.middle - 1)}))
      (local.set $step (f64x2.add (local.get $x) (local.get $rounder)))
      (local.set $x (f64x2.mul (f64x2.sub (local.get $x) (f64x2.sub (local.get $step) (local.get $rounder))) ${both(1 / EXP.steps)}))
      (v128.store offset=${AT.scores} (local.get $at) (f64x2.mul
        (v128.load64_lane offset=${AT.powers} 1 ${power(1)} (v128.load64_zero offset=${AT.powers} ${power(0)}))
        (f64x2.add (f64x2.add ${both(1)} (local.get $x))
          (f64x2.mul (f64x2.mul (local.get $x) (local.get $x)) (f64x2.add ${both(0.5)} (f64x2.mul (local.get $x) ${both(1 / 6)}))))))
      (br_if $odds (i32.lt_u ${advance("$at", 16)} (i32.const ${BYTES.scores}))))
    (local.set $at (i32.const 0))
    (loop $pairs
      (local.set $p (f64x2.div ${both(1)} (f64x2.add ${both(1)} (v128.load offset=${AT.scores} (local.get $at)))))
      (local.set $weight (f64x2.mul (v128.load offset=${AT.weights} (local.get $at)) (f64x2.splat (local.get $scale))))
      (v128.store offset=${AT.tilePairs} (local.get $at) (i8x16.shuffle 0 1 2 3 16 17 18 19 8 9 10 11 24 25 26 27
        ${whole(`(f64x2.mul (f64x2.sub (local.get $p) (v128.load offset=${AT.labels} (local.get $at))) (local.get $weight))`)}
        ${whole(`(f64x2.mul (f64x2.mul (local.get $p) (f64x2.sub ${both(1)} (local.get $p))) (local.get $weight))`)}))
      (br_if $pairs (i32.lt_u ${advance("$at", 16)} (i32.const ${BYTES.scores})))))`;

interface Exports {
  readonly memory: { readonly buffer: ArrayBuffer };
  /** Adds the tile's first `count` rows, `stride` bytes apart, to the sums of so many features from `feature` on. */
  readonly [name: `add${number}`]: (count: number, feature: number, stride: number) => void;
  /**
   * Copies the first `count` of `offsets` to `lefts`: those whose bin has a 2 in `sides`, then those with a 0, each
   * side in its order. Returns how many went left.
   */
  readonly divide: (count: number) => number;
  /** From a tile's `scores`, `labels` and `weights` to its `tilePairs`. The scores are overwritten. */
  readonly logistic: (scale: number) => void;
}

/** Node's types leave this to the DOM's. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Exports };
};

function instantiate(): Exports {
  const pages = Math.ceil(used / 2 ** 16);
  const functions = [times(8, (i) => add(i + 1)), divide, logistic].join("");
  const bytes = compile(`(module (memory (export "memory") ${pages} ${pages}) ${functions})`) as Uint8Array;
  try {
    return new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;
  } catch (error) {
    throw new InputError(
      `training needs WebAssembly, which did not start (${messageOf(error)}); ` +
        "under `ulimit -v`, set NODE_OPTIONS=--disable-wasm-trap-handler",
    );
  }
}

export const kernels = instantiate();

/** A view of a region of the kernels' memory. */
export function region<A>(
  name: Region,
  type: { new (buffer: ArrayBuffer, start: number, length: number): A; BYTES_PER_ELEMENT: number },
): A {
  return new type(kernels.memory.buffer, AT[name], BYTES[name] / type.BYTES_PER_ELEMENT);
}

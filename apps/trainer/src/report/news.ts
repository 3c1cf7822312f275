/** What rank 0 tells whoever shows the run. Between processes, each piece is a line of JSON. */

import type { ColumnNote } from "../columns/discover";
import type { Metrics } from "../growing/metrics";
import type { Importance, Label } from "../model/model";

/** Seconds and bytes, during boosting; `peakMemory` is for the whole run. */
export interface WorkerTime {
  readonly computing: number;
  readonly communicating: number;
  readonly waiting: number;
  readonly bytesSent: number;
  readonly peakMemory: number;
}

/** Also what `train --json` prints. */
export interface Summary {
  /** The files that were written, if any. */
  readonly model: string | undefined;
  readonly report: string | undefined;
  readonly label: Label;
  readonly rows: { readonly train: number; readonly valid: number };
  readonly columns: readonly ColumnNote[];
  /** What was noticed about the data and may need looking at. */
  readonly notices?: readonly string[];
  readonly rounds: { readonly grown: number; readonly kept: number };
  readonly metrics: Metrics | undefined;
  readonly importance: readonly Importance[];
  readonly seconds: { readonly loading: number; readonly boosting: number };
  readonly backend: string;
  readonly transports: readonly string[];
  /** Those that finished the run. */
  readonly workers: readonly WorkerTime[];
  /** The workers that were lost on the way, if any, by their first ranks. */
  readonly lost?: readonly number[];
}

/** Marks a line of a worker's stdout as news. */
export const NEWS = "silvic-news ";

export type News =
  | { kind: "reading"; path: string; workers: number }
  | { kind: "regrouped"; lost: readonly number[]; workers: number }
  | { kind: "notice"; message: string }
  | { kind: "boosting"; label: Label; rows: Summary["rows"]; from: number; to: number }
  | { kind: "round"; round: number; loss: number }
  | { kind: "saved"; path: string; rounds: number }
  | { kind: "stopped" }
  | { kind: "failed"; message: string }
  | { kind: "done"; summary: Summary };

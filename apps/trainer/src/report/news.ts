/** What rank 0 tells whoever shows the run. Between processes, each piece is a line of JSON. */

import type { ColumnNote } from "../columns/discover";
import type { Metrics } from "../growing/metrics";
import type { Importance, Label } from "../model/model";

/** What one worker spent. The times and `bytesSent` cover boosting only, not the reading of the table. */
export interface WorkerTime {
  /** Seconds spent on its own work. */
  readonly computing: number;
  /** Seconds spent sending, receiving and adding up data. */
  readonly communicating: number;
  /** Seconds spent waiting for other workers. */
  readonly waiting: number;
  /** Bytes sent to other workers. */
  readonly bytesSent: number;
  /** The most memory that its process held during the whole run, in bytes. */
  readonly peakMemory: number;
}

/** What a training run did. `silvic-train train --json` prints the same object. */
export interface Summary {
  /** The path of the model file, if one was written. */
  readonly model: string | undefined;
  /** The path of the HTML report, if one was written. */
  readonly report: string | undefined;
  /** Under a launcher such as `silvic run`: the host that has those files, and the working directory of their writer. */
  readonly writtenOn?: { readonly host: string; readonly folder: string };
  /** The column that the model predicts. */
  readonly label: Label;
  /** How many rows were learnt from, and how many were held out for validation. */
  readonly rows: { readonly train: number; readonly valid: number };
  /** How each column was read, in the table's order. */
  readonly columns: readonly ColumnNote[];
  /** The warnings about the data, in the words that the command prints. */
  readonly notices?: readonly string[];
  /** How many rounds were grown, and how many the model keeps. Early stopping drops the rounds after the best. */
  readonly rounds: { readonly grown: number; readonly kept: number };
  /** How good the model is on the validation rows; `undefined` if there were none. */
  readonly metrics: Metrics | undefined;
  /** How much the model uses each feature, the most useful first. */
  readonly importance: readonly Importance[];
  /** How long it took to read the table, and to grow the trees. */
  readonly seconds: { readonly loading: number; readonly boosting: number };
  /** How the workers communicated: "native" with silvic's addon, or "portable" with plain Node sockets. */
  readonly backend: string;
  /** What carried their data: "shm" (shared memory), "tcp", or both. Empty for one worker. */
  readonly transports: readonly string[];
  /** What each worker that finished the run spent. */
  readonly workers: readonly WorkerTime[];
  /** The workers that were lost during the run, if any, by the numbers that they started with. */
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

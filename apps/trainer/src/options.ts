/** The options of `train`: the command's flags, in camel case. */

import type { LearningParameters } from "./growing/parameters";
import type { Row } from "./tables/rows";

/** `T`, with every member optional. A member that is `undefined` counts as left out. */
type Given<T> = { readonly [K in keyof T]?: T[K] | undefined };

/** What `train` learns, and how. The options are the flags of `silvic-train train`, in camel case. Only `label` is required. */
export type TrainOptions = {
  /** The name of the column to predict. Every row must have a value in it. */
  readonly label: string;
} & Given<
  LearningParameters & {
    /**
     * What to predict: a number, one of two classes, or one of several. By default a label with two values is binary, any
     * other label of text is multiclass, and any other label of numbers is regression.
     */
    objective: "regression" | "binary" | "multiclass";
    /** The class whose probability a binary model gives. Default: the class that sorts last, such as 1, true or "yes". */
    positive: string | number | boolean;
    /** Columns to read as categories even if they look like numbers. Text is read as categories anyway. */
    categorical: readonly string[];
    /** Columns to leave out. */
    ignore: readonly string[];
    /** The name of a column that holds each row's weight, which is 0 or more. */
    weight: string;
    /** Rows to measure the model on, and not to learn from: a file, a folder of parts, or an array of rows. */
    valid: string | readonly Row[];
    /** The share of the rows to hold out at random for validation, such as 0.2. Give this or `valid`, not both. */
    validFraction: number;
    /** Values that mean missing, besides an empty cell, "NA", "null" and their like. The model remembers them. */
    missing: readonly (string | number)[];
    /** Texts such as "NA" to keep as text, though they usually mean missing. The model remembers them. */
    notMissing: readonly string[];
    /** The decimal mark, for a table in which "1,234" could be read both ways. The model remembers it. */
    decimal: "point" | "comma";
    /** Whether the day or the month is first in a date such as "01/02/2024". The model remembers it. */
    dateOrder: "dmy" | "mdy";
    /** How many processes to train with. Default: one for each core, up to 8. Under a launcher, leave it out. */
    workers: number;
    /** Go on after a worker is lost, as long as this many workers are left. By default, any loss fails the run. */
    minWorkers: number;
    /** Where to write the model. By default, no file is written. */
    out: string;
    /** A file in which to save progress. If the file exists, training resumes from it. */
    checkpoint: string;
    /** Where to write an HTML page of learning curves, importance and timings. */
    report: string;
    /** Called after each round. `round` counts from 1. `loss` is on the validation rows, or else on the training rows. */
    onRound: (progress: { round: number; loss: number }) => void;
    /** Called with each warning that the command would print, as it arises. Without it, no warning is printed. */
    onWarning: (message: string) => void;
    /** Stops the training, and `train` then rejects with the signal's reason. */
    signal: AbortSignal;
  }
>;

/** The options of `train`: the command's flags, in camel case. */

import type { Parameters } from "./growing/parameters";
import type { Row } from "./tables/rows";

type Given<T> = { readonly [K in keyof T]?: T[K] | undefined };

export type TrainOptions = { readonly label: string } & Given<
  Parameters & {
    /** Default: from the label. */
    objective: "regression" | "binary" | "multiclass";
    positive: string | number | boolean;
    categorical: readonly string[];
    ignore: readonly string[];
    weight: string;
    valid: string | readonly Row[];
    validFraction: number;
    missing: readonly (string | number)[];
    notMissing: readonly string[];
    decimal: "point" | "comma";
    dateOrder: "dmy" | "mdy";
    /** Processes to train with. Default: the cores, up to 8. */
    workers: number;
    /** Go on after a worker is lost, while this many are left. */
    minWorkers: number;
    /** Files to write. By default, none. */
    out: string;
    checkpoint: string;
    report: string;
    /** `loss` is on the held-out rows, if there are any. */
    onRound: (progress: { round: number; loss: number }) => void;
    signal: AbortSignal;
  }
>;

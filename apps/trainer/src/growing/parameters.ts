/** The parameters of learning, with LightGBM's defaults, and its names as aliases. Flags are made from this table. */

export interface Parameter {
  readonly about: string;
  readonly fallback: number;
  readonly least: number;
  readonly most: number;
  readonly whole: boolean;
  readonly aliases: readonly string[];
}

const whole = (fallback: number, least: number, most: number, about: string, aliases: string): Parameter => ({
  ...real(fallback, least, most, about, aliases),
  whole: true,
});

function real(fallback: number, least: number, most: number, about: string, aliases: string): Parameter {
  return { about, fallback, least, most, whole: false, aliases: aliases.split(" ") };
}

export const PARAMETERS = {
  rounds: whole(100, 1, 1e6, "rounds of boosting", "num_iterations n_estimators num_boost_round"),
  leaves: whole(31, 2, 4096, "most leaves in a tree", "num_leaves"),
  depth: whole(-1, -1, 4096, "greatest depth of a tree; 0 or -1 for any", "max_depth"),
  learningRate: real(0.1, 1e-9, 10, "the share of each tree that is kept", "learning_rate eta"),
  bins: whole(255, 2, 255, "most bins for a numeric feature", "max_bin"),
  l1: real(0, 0, 1e30, "L1 penalty on leaf values", "lambda_l1 reg_alpha"),
  l2: real(0, 0, 1e30, "L2 penalty on leaf values", "lambda_l2 reg_lambda"),
  minRows: whole(20, 0, 1e9, "least rows in a leaf", "min_data_in_leaf min_child_samples"),
  minHessian: real(1e-3, 0, 1e30, "least sum of hessians in a leaf", "min_sum_hessian_in_leaf min_child_weight"),
  minGain: real(0, 0, 1e30, "least gain of a split", "min_gain_to_split min_split_gain"),
  rowFraction: real(1, 1e-9, 1, "the share of rows that a round sees", "bagging_fraction subsample"),
  resampleEvery: whole(1, 1, 1e6, "rounds between draws of those rows", "bagging_freq subsample_freq"),
  featureFraction: real(1, 1e-9, 1, "the share of features that a tree sees", "feature_fraction colsample_bytree"),
  earlyStopping: whole(
    0,
    0,
    1e6,
    "stop after N rounds with no better validation loss",
    "early_stopping_round early_stopping_rounds",
  ),
  seed: whole(0, 0, 2 ** 31 - 1, "seed for sampling and --valid-fraction", "random_state"),
} as const;

export type Parameters = Readonly<Record<keyof typeof PARAMETERS, number>>;

export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

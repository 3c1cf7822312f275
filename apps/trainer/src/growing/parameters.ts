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
  rounds: whole(
    100,
    1,
    1e6,
    "rounds of boosting",
    "num_iterations n_estimators num_boost_round num_iteration n_iter num_tree num_trees num_round num_rounds nrounds max_iter",
  ),
  leaves: whole(31, 2, 4096, "most leaves in a tree", "num_leaves num_leaf max_leaves max_leaf max_leaf_nodes"),
  depth: whole(-1, -1, 4096, "greatest depth of a tree; 0 or -1 for any", "max_depth"),
  learningRate: real(0.1, 1e-9, 10, "the share of each tree that is kept", "learning_rate eta shrinkage_rate"),
  bins: whole(255, 2, 255, "most bins for a numeric feature", "max_bin max_bins"),
  l1: real(0, 0, 1e30, "L1 penalty on leaf values", "lambda_l1 reg_alpha l1_regularization"),
  l2: real(0, 0, 1e30, "L2 penalty on leaf values", "lambda_l2 reg_lambda lambda l2_regularization"),
  minRows: whole(
    20,
    0,
    1e9,
    "least rows in a leaf",
    "min_data_in_leaf min_child_samples min_data min_data_per_leaf min_samples_leaf",
  ),
  minHessian: real(
    1e-3,
    0,
    1e30,
    "least sum of hessians in a leaf",
    "min_sum_hessian_in_leaf min_child_weight min_sum_hessian_per_leaf min_sum_hessian min_hessian",
  ),
  minGain: real(0, 0, 1e30, "least gain of a split", "min_gain_to_split min_split_gain"),
  rowFraction: real(1, 1e-9, 1, "the share of rows that a round sees", "bagging_fraction subsample sub_row bagging"),
  resampleEvery: whole(
    1,
    -1,
    1e6,
    "rounds between draws of those rows; 0 or -1 to see all rows",
    "bagging_freq subsample_freq",
  ),
  featureFraction: real(
    1,
    1e-9,
    1,
    "the share of features that a tree sees",
    "feature_fraction colsample_bytree sub_feature",
  ),
  earlyStopping: whole(
    0,
    -1,
    1e6,
    "stop after N rounds with no better validation loss; 0 or -1 for never",
    "early_stopping_round early_stopping_rounds early_stopping n_iter_no_change",
  ),
  seed: whole(0, -(2 ** 31), 2 ** 31 - 1, "seed for sampling and --valid-fraction", "random_state random_seed"),
} as const;

export type Parameters = Readonly<Record<keyof typeof PARAMETERS, number>>;

export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

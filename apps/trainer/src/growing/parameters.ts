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

/** How the trees are grown. The defaults are LightGBM's. */
export interface LearningParameters {
  /** Rounds of boosting. Each round adds a tree, or with several classes a tree for each class. Default: 100. */
  readonly rounds: number;
  /** The most leaves in a tree, from 2 to 4,096. Default: 31. */
  readonly leaves: number;
  /** The greatest depth of a tree. Default: -1, which like 0 means any depth. */
  readonly depth: number;
  /** The factor by which each tree's values are scaled. A smaller rate needs more rounds. Default: 0.1. */
  readonly learningRate: number;
  /** The most ranges into which a numeric column's values are grouped, from 2 to 255. Default: 255. */
  readonly bins: number;
  /** The L1 penalty on leaf values. Default: 0. */
  readonly l1: number;
  /** The L2 penalty on leaf values. Default: 0. */
  readonly l2: number;
  /** The fewest rows in a leaf. As in LightGBM, the count is an estimate, except for unweighted regression. Default: 20. */
  readonly minRows: number;
  /** The least sum of hessians (second derivatives of the loss) in a leaf. Default: 0.001. */
  readonly minHessian: number;
  /** The least gain (reduction of the loss) for which a leaf is split. Default: 0. */
  readonly minGain: number;
  /** The share of the rows, drawn at random, that a round learns from. Default: 1. */
  readonly rowFraction: number;
  /** How many rounds use one draw of `rowFraction`. With 0 or -1, every round sees all rows. Default: 1. */
  readonly resampleEvery: number;
  /** The share of the features, drawn at random, that a tree may split on. Default: 1. */
  readonly featureFraction: number;
  /** Stop after this many rounds with no better validation loss, and keep the rounds up to the best. Default: 0, never. */
  readonly earlyStopping: number;
  /** The seed of all random draws, including that of `validFraction`. Default: 0. */
  readonly seed: number;
}

export const PARAMETERS: Readonly<Record<keyof LearningParameters, Parameter>> = {
  rounds: whole(
    100,
    1,
    1e6,
    "rounds of boosting",
    "num_iterations n_estimators num_boost_round num_iteration n_iter num_tree num_trees num_round num_rounds nrounds max_iter",
  ),
  leaves: whole(31, 2, 4096, "the most leaves in a tree", "num_leaves num_leaf max_leaves max_leaf max_leaf_nodes"),
  depth: whole(-1, -1, 4096, "the greatest depth of a tree; 0 or -1 for any", "max_depth"),
  learningRate: real(0.1, 1e-9, 10, "the factor that scales each tree's values", "learning_rate eta shrinkage_rate"),
  bins: whole(255, 2, 255, "the most ranges that a numeric column is grouped into", "max_bin max_bins"),
  l1: real(0, 0, 1e30, "L1 penalty on leaf values", "lambda_l1 reg_alpha l1_regularization"),
  l2: real(0, 0, 1e30, "L2 penalty on leaf values", "lambda_l2 reg_lambda lambda l2_regularization"),
  minRows: whole(
    20,
    0,
    1e9,
    "the fewest rows in a leaf",
    "min_data_in_leaf min_child_samples min_data min_data_per_leaf min_samples_leaf",
  ),
  minHessian: real(
    1e-3,
    0,
    1e30,
    "the least sum of hessians (second derivatives of the loss) in a leaf",
    "min_sum_hessian_in_leaf min_child_weight min_sum_hessian_per_leaf min_sum_hessian min_hessian",
  ),
  minGain: real(
    0,
    0,
    1e30,
    "the least reduction of the loss for which a leaf is split",
    "min_gain_to_split min_split_gain",
  ),
  rowFraction: real(1, 1e-9, 1, "the share of rows that a round sees", "bagging_fraction subsample sub_row bagging"),
  resampleEvery: whole(
    1,
    -1,
    1e6,
    "rounds between draws of --row-fraction; 0 or -1 to use all rows",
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
};

export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

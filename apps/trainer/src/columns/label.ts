/** What the label asks for: two values mean binary, other text multiclass, other numbers regression. */

import { InputError } from "../errors";
import { LIMITS } from "../limits";
import type { Label, ObjectiveName } from "../model/model";
import { figure, quote, quoteSome } from "../phrases";
import type { Edition } from "../tables/edition";
import { classCoder, toCategories } from "./categories";
import { filledCells, type Tally } from "./tally";

export interface LabelRequest {
  readonly label: string;
  readonly objective?: ObjectiveName | undefined;
  readonly positive?: string | undefined;
}

export function decideLabel(
  path: string,
  request: LabelRequest,
  tally: Tally,
  rows: number,
  isText: boolean,
  edition: Edition,
): Label {
  const { label: name, positive } = request;
  const subject = `${path}: the label ${quote(name)}`;
  // Classes are codes, and keep their spelling, unless they were read as numbers or only that makes them two.
  const twoAsked = request.objective === "binary" || positive !== undefined;
  const byValue = edition === 1 || !isText || (twoAsked && tally.texts.size > 2);
  const classes = tally.complete ? [...toCategories(tally.texts, byValue).keys()] : undefined;
  // The other class may be a text such as NA. Reading the rows will stop there, and quote it.
  if (classes?.length === 1 && filledCells(tally) < rows) return { name, objective: "multiclass", classes };
  if (classes && classes.length < 2) {
    const has = classes.length === 0 ? "is missing in every row" : `is ${quote(classes[0]!)} in every row`;
    throw new InputError(`${subject} ${has}, so there is nothing to learn`);
  }
  const two = classes?.length === 2 || positive !== undefined;
  const objective = request.objective ?? (two ? "binary" : isText ? "multiclass" : "regression");
  if (positive !== undefined && objective !== "binary") {
    throw new InputError(`--positive is for the binary objective, not ${objective}`);
  }
  if (objective === "regression") return { name, objective };
  if (objective === "binary" && classes?.length !== 2) {
    throw new InputError(`${subject} needs two values to be binary, but has ${classes ? quoteSome(classes) : "many"}`);
  }
  if (!classes || classes.length > LIMITS.classes) {
    throw new InputError(`${subject} has more than ${figure(LIMITS.classes)} classes, which is the limit`);
  }
  if (positive !== undefined) {
    const index = classCoder(classes)(positive);
    if (Number.isNaN(index))
      throw new InputError(`${subject} has no class ${quote(positive)}, only ${quoteSome(classes)}`);
    if (index === 0) classes.reverse();
  }
  return { name, objective, classes };
}

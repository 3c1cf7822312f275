/** Flags that several commands share, and the checks of their values. */

import { type Command, InvalidArgumentError, Option } from "commander";
import Papa from "papaparse";
import { InputError } from "../errors";
import { flagOf, PARAMETERS, type LearningParameters } from "../growing/parameters";
import { type ObjectiveName, OBJECTIVES } from "../model/model";
import { type TrainOptions } from "../options";
import { figure } from "../phrases";
import { tidy } from "../tables/text";

export function numberIn(least: number, most: number, whole: boolean): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? NaN : Number(text);
    if (value >= least && value <= most && (!whole || Number.isInteger(value))) return value;
    const range = whole
      ? `a whole number from ${figure(least)} to ${figure(most)}`
      : `a number from ${least} to ${most}`;
    throw new InvalidArgumentError(`It must be ${range}.`);
  };
}

/** A flag that may be repeated. Its value is one row of CSV, so a name with a comma can be quoted. */
export function listOption(flags: string, about: string): Option {
  const parse = (text: string, earlier: string[]): string[] => {
    const [cells = []] = Papa.parse<string[]>(text, { delimiter: "," }).data;
    return [...earlier, ...cells.map(tidy).filter(Boolean)];
  };
  return new Option(flags, about).argParser(parse).default([], "none");
}

function spellings(name: string, aliases: readonly string[]): string[] {
  const dashed = aliases.map((alias) => alias.replaceAll("_", "-"));
  return [...new Set([flagOf(name), ...[...aliases, ...dashed].map((alias) => `--${alias}`)])];
}

export function addParameters(command: Command): Command {
  command.optionsGroup("Learning (LightGBM's names work too):");
  for (const [name, { about, fallback, least, most, whole, aliases }] of Object.entries(PARAMETERS)) {
    for (const [index, flag] of spellings(name, aliases).entries()) {
      const option = new Option(`${flag} <n>`, `${about} (default: ${fallback}; --${aliases[0]})`);
      command.addOption(option.argParser(numberIn(least, most, whole)).hideHelp(index > 0));
    }
  }
  return command;
}

/** LightGBM's names for what this trainer can learn. */
const OBJECTIVE_NAMES: Record<ObjectiveName, string> = {
  regression: "regression regression_l2 l2 mean_squared_error mse l2_root root_mean_squared_error rmse",
  binary: "binary",
  multiclass: "multiclass softmax",
};

export function objectiveNamed(text: string): ObjectiveName {
  const found = OBJECTIVES.find((name) => OBJECTIVE_NAMES[name].split(" ").includes(text.trim().toLowerCase()));
  if (!found) throw new InvalidArgumentError(`Allowed choices are ${OBJECTIVES.join(", ")}.`);
  return found;
}

export function onlyOnce(text: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError("Give it once; a folder of parts is one table.");
  return text;
}

/** The flags of `train`, with each parameter under its own name. */
export function optionsOf(flags: Record<string, unknown>): TrainOptions {
  const spelt = Object.entries(PARAMETERS).flatMap(([name, { aliases }]) => spellings(name, aliases));
  const dropped = new Set(["json", ...spelt.map((flag) => new Option(flag).attributeName())]);
  const others = Object.fromEntries(Object.entries(flags).filter(([name]) => !dropped.has(name)));
  return { ...(others as TrainOptions), ...readParameters(flags) };
}

function readParameters(options: Record<string, unknown>): LearningParameters {
  const entries = Object.entries(PARAMETERS).map(([name, { fallback, aliases }]) => {
    const valueOf = (flag: string): unknown => options[new Option(flag).attributeName()];
    const given = spellings(name, aliases).filter((flag) => valueOf(flag) !== undefined);
    if (new Set(given.map(valueOf)).size > 1)
      throw new InputError(`${given.join(" and ")} are one parameter; give it once`);
    return [name, given[0] ? valueOf(given[0]) : fallback];
  });
  return Object.fromEntries(entries) as LearningParameters;
}

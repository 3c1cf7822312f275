/** Flags that several commands share, and the checks of their values. */

import { type Command, InvalidArgumentError, Option } from "commander";
import Papa from "papaparse";
import { InputError } from "../errors";
import { flagOf, PARAMETERS, type Parameters } from "../growing/parameters";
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

export function readParameters(options: Record<string, unknown>): Parameters {
  const entries = Object.entries(PARAMETERS).map(([name, { fallback, aliases }]) => {
    const valueOf = (flag: string): unknown => options[new Option(flag).attributeName()];
    const given = spellings(name, aliases).filter((flag) => valueOf(flag) !== undefined);
    if (new Set(given.map(valueOf)).size > 1)
      throw new InputError(`${given.join(" and ")} are one parameter; give it once`);
    return [name, given[0] ? valueOf(given[0]) : fallback];
  });
  return Object.fromEntries(entries) as Parameters;
}

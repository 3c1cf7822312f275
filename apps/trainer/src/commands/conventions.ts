/** The flags that say how to read a table. */

import { type Command, Option } from "commander";
import { listOption } from "./flags";

export function addConventions(command: Command): Command {
  return command
    .optionsGroup("Where a table is ambiguous (a model remembers these):")
    .addOption(listOption("--missing <texts>", "more cells that mean missing, such as ?,-999"))
    .addOption(listOption("--not-missing <texts>", "cells to keep as text, such as NA"))
    .addOption(new Option("--decimal <mark>", "the decimal mark").choices(["point", "comma"]))
    .addOption(new Option("--date-order <order>", "how to read 01/02/2024").choices(["dmy", "mdy"]));
}

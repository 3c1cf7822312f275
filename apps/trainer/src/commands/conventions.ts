/** The flags that say how to read a table. */

import { type Command, Option } from "commander";
import { listOption } from "./flags";

export function addConventions(command: Command): Command {
  return command
    .optionsGroup("How to read an ambiguous table (a model remembers these flags):")
    .addOption(listOption("--missing <texts>", "more texts that mean missing, such as ?,-999"))
    .addOption(listOption("--not-missing <texts>", "texts to keep though they usually mean missing, such as NA"))
    .addOption(
      new Option("--decimal <mark>", "the decimal mark, which decides how to read 1,234").choices(["point", "comma"]),
    )
    .addOption(
      new Option("--date-order <order>", "whether 01/02/2024 has the day or the month first").choices(["dmy", "mdy"]),
    );
}

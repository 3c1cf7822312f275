/** The `silvic-train` command. */

import { createRequire } from "node:module";
import { Command, Option } from "commander";
import { addConventions } from "./commands/conventions";
import { ALL_FLIGHTS, demo } from "./commands/demo";
import { evaluate } from "./commands/evaluate";
import { addParameters, listOption, numberIn, objectiveNamed, onlyOnce, optionsOf } from "./commands/flags";
import { predict } from "./commands/predict";
import { trainCommand } from "./commands/train";
import { messageOf } from "./errors";
import { LIMITS } from "./limits";
import { MOST_DEFAULT_WORKERS, VALID_FRACTION } from "./run/job";
import { tidy } from "./tables/text";

const { version } = createRequire(import.meta.url)("../package.json") as { version: string };
const program = new Command("silvic-train")
  .description("Gradient-boosted trees, trained by several processes")
  .version(version);
const workers = numberIn(1, LIMITS.workers, true);

const training = program
  .command("train")
  .description("train a model on a CSV, TSV or Parquet file, or a folder of them")
  .argument("<data>", "the table: a file, or a folder of files with the same columns")
  .addHelpText(
    "after",
    `
To train on several machines, start the command under a launcher, and leave out --workers:
  npx silvic run --hosts node-a:4,node-b:4 silvic-train train sales.csv --label sold
The first host writes the model, and the summary names the folder.`,
  )
  .requiredOption("--label <column>", "the column to predict", tidy)
  .option("--out <file>", "where to write the model", "model.txt")
  .option(
    "--workers <n>",
    `processes to train with (default: one for each core, up to ${MOST_DEFAULT_WORKERS})`,
    workers,
  )
  .option("--min-workers <n>", "go on after a worker is lost, as long as this many are left", workers)
  .option("--objective <name>", "regression, binary or multiclass (default: from the label)", objectiveNamed)
  .option(
    "--positive <class>",
    "the class whose probability a binary model gives (default: the class that sorts last)",
    tidy,
  )
  .addOption(listOption("--categorical <columns>", "columns to read as categories, even if they are numbers"))
  .addOption(listOption("--ignore <columns>", "columns to leave out"))
  .option("--weight <column>", "the column that holds each row's weight", tidy)
  .addOption(
    new Option("--valid <data>", "a table to measure the model on, and not to learn from")
      .argParser(onlyOnce)
      .conflicts("validFraction"),
  )
  .option(
    "--valid-fraction <f>",
    "the share of rows to hold out for validation",
    numberIn(VALID_FRACTION.least, VALID_FRACTION.most, false),
  )
  .option("--checkpoint <file>", "save progress in this file, and resume from the file if it exists")
  .option("--report <file>", "write an HTML report")
  .option("--json", "print the summary as JSON")
  .action((data: string, flags: Record<string, unknown>) => trainCommand(data, optionsOf(flags), flags.json === true));
addConventions(addParameters(training));

addConventions(
  program
    .command("predict")
    .description("write a model's predictions for a file, as CSV")
    .arguments("<model> <data>")
    .addOption(listOption("--keep <columns>", "columns to copy to the output, such as an id"))
    .option("--keep-empty-rows", "also predict for rows in which every cell is empty (default: skip them)")
    .option("--out <file>", "where to write the predictions (default: stdout)")
    .action(predict),
);

addConventions(
  program
    .command("evaluate")
    .description("measure a model on a file that has the label")
    .arguments("<model> <data>")
    .option("--weight <column>", "the column that holds each row's weight", tidy)
    .option("--json", "print the metrics as JSON")
    .action(evaluate),
);

program
  .command("demo")
  .description("learn which flights are late, from real data")
  .option("--rows <n>", `how many of the ${ALL_FLIGHTS} flights to use`, numberIn(1000, ALL_FLIGHTS, true), 1_000_000)
  .option("--workers <n>", "processes to train with", workers, 2)
  .option("--out <file>", "where to write the model", "flights-model.txt")
  .option("--report <file>", "write an HTML report")
  .option("--json", "print the summary as JSON")
  .action(demo);

// As in `silvic-train predict … | head`.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") console.error(`error: cannot write the output: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : 1);
});

try {
  await program.parseAsync();
} catch (error) {
  console.error(`error: ${messageOf(error)}`);
  process.exitCode = 1;
}

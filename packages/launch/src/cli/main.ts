/** The `silvic` command. Each subcommand is one file beside this one. */

import { createRequire } from "node:module";
import { Command } from "commander";
import { addDoctor } from "./doctor.js";
import { addRun } from "./run.js";
import { USAGE_STATUS } from "./status.js";
import { addTrace } from "./trace.js";

// The built file is one folder below the package's root.
const { version } = createRequire(import.meta.url)("../package.json") as { version: string };

const silvic = new Command("silvic")
  .description("Collective communication for Node.js")
  .version(version)
  .enablePositionalOptions()
  .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, "silvic:")) })
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : USAGE_STATUS));

addRun(silvic);
addDoctor(silvic);
addTrace(silvic);

void silvic.parseAsync();

/** `silvic run`: `launch` from a shell. */

import { parseDuration } from "@silvic/wire/internal";
import { type Command, InvalidArgumentError, Option } from "commander";
import { LaunchError } from "../error.js";
import { launch } from "../launch.js";
import type { LaunchOptions } from "../options.js";
import { handOverDebugger } from "./debugger.js";
import { addHostFlags, type HostFlags, hostOptionsOf } from "./hosts.js";
import { holdSignals } from "./signals.js";
import { exitStatus } from "./status.js";

const EXAMPLES = `
Flags after the program are the program's own.

Examples:
  silvic run -n 4 train.js --epochs 10
  silvic run --hosts node-a:4,node-b:4 train.js
  silvic run -n 8 --nodes 2 --node-rank 0 --coordinator node-a:29400 train.js`;

/** Output that nobody reads would keep the command alive long past its timeout. */
const UNREAD_OUTPUT_MS = 250;

export function addRun(silvic: Command): void {
  const command = silvic
    .command("run")
    .description("start a program once for each rank, on this machine or on several")
    .argument("<program>", "a program, or the path of a Node script")
    .argument("[arguments...]", "the program's arguments, passed on untouched")
    .option(
      "-n, --world <count>",
      "the number of ranks (copies of the program), on all machines together (default: the usable cores)",
      wholeNumber,
    )
    .option("--no-prefix", "do not start each line with its rank")
    .addOption(
      new Option("--bind <to>", "whether to restrict each rank to its share of the cores (default: cores)").choices([
        "cores",
        "none",
      ]),
    )
    .option("--restarts <count>", "start all ranks again after a failure, this many times (default: 0)", wholeNumber)
    .option(
      "--min-world <count>",
      "continue after a failure while at least this many ranks are left; each restart then replaces one lost rank",
      wholeNumber,
    )
    .option("--grace <time>", "the time between SIGTERM and SIGKILL when ranks are stopped (default: 5s)", time)
    .option("--timeout <time>", "stop the job after this long (default: no limit)", time)
    .option(
      "--inspect <rank>",
      "open Node's debugger in this rank, and turn off the timeouts of joins and calls on all ranks",
      wholeNumber,
    )
    .option("--inspect-brk <rank>", "like --inspect, and wait for the debugger before the first line", wholeNumber)
    .option(
      "--nodes <count>",
      "the number of machines on which you run this command yourself (default: 1)",
      wholeNumber,
    )
    .option("--node-rank <index>", "which of the --nodes this machine is, from 0", wholeNumber)
    .option("--coordinator <address>", "where ranks meet: host:port on node 0, or file:PATH");
  addHostFlags(command).passThroughOptions().addHelpText("after", EXAMPLES).action(run);
}

export async function run(program: string, args: string[], flags: LaunchOptions & HostFlags): Promise<void> {
  let restarts = 0;
  const count = (): string => `(restart ${++restarts} of ${flags.restarts})`;
  const onRestart = (failure: LaunchError): void => {
    report(failure);
    const mayGoOn = flags.minWorld !== undefined && (flags.nodes ?? 1) > 1;
    const what = mayGoOn ? "this node's ranks again, to rejoin the job if it has gone on" : "all ranks again";
    console.error(`silvic: starting ${what} ${count()}`);
  };
  const onLoss = (failure: LaunchError, replaced: boolean): void => {
    report(failure);
    // A rank that is lost with its host has neither, and spends no restart.
    const hasExited = failure.exitCode !== undefined || failure.signal !== undefined;
    const when = (): string => (hasExited ? count() : `when ${failure.host} is back`);
    console.error("%s", `silvic: the others go on${replaced ? `, and a newcomer takes its place ${when()}` : ""}`);
  };
  const debugging = await handOverDebugger(flags);
  const endBySignal = holdSignals();
  try {
    const options = {
      ...flags,
      ...debugging,
      env: { ...debugging.env, ...flags.env },
      ...(await hostOptionsOf(flags)),
    };
    await launch([program, ...args], { ...options, stdin: true, forwardSignals: true, onRestart, onLoss });
  } catch (error) {
    if (!(error instanceof LaunchError)) throw error;
    // A reader that has had enough, as `head` does, needs no explanation.
    const readerLeft = (error.cause as NodeJS.ErrnoException | undefined)?.code === "EPIPE";
    if (!readerLeft && error.code !== "aborted") report(error);
    process.exitCode = exitStatus(error);
    if (error.code === "timeout") setTimeout(() => process.exit(), UNREAD_OUTPUT_MS).unref();
  }
  await endBySignal();
}

function report({ message, output, hint }: LaunchError): void {
  const quoted = output === "" ? "" : `; its last output:\n${output.replace(/^(?=.)/gm, "  ")}`;
  console.error("%s", `silvic: ${message}${quoted}`);
  if (hint !== undefined) console.error("%s", `silvic: ${hint}`);
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

function time(text: string): number {
  const ms = parseDuration(text);
  if (ms === undefined) throw new InvalidArgumentError("Give a time with its unit, such as 500ms, 90s, 10m or 1h.");
  return ms;
}

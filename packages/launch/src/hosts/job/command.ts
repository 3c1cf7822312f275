/** A job's command, as it has to be given on another host. Only the program is translated: its arguments stay as they are. */

import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { LaunchError } from "../../error.js";
import { type Command, findOnPath, isFile, NODE_SCRIPT } from "../../program.js";
import type { HostSession } from "../session.js";

const isNode = (program: string): boolean => program === "node" || program === process.execPath;

/** The usual flags of Node that may take their value as the next word. */
const TAKES_VALUE =
  /^(-r|-C|--(require|import|(experimental-)?loader|conditions|env-file[\w-]*|title|disable-warning))$/;

/** Where in the command the script is named: after `node` and its flags, or else first. */
function scriptAt(command: Command): number {
  for (let at = 1; isNode(command[0]) && at < command.length; at++) {
    const word = command[at]!;
    if (/^(-e|-p|-pe|--(eval|print|run))(=|$)/.test(word)) break;
    if (!word.startsWith("-")) return at;
    if (TAKES_VALUE.test(word)) at++;
  }
  return 0;
}

/** The file of this machine that the command runs. Programs such as `python3` and `/bin/sh` are each host's own. */
export function programOf(command: Command, cwd: string): string | undefined {
  const at = scriptAt(command);
  const [word, path] = [command[at]!, resolve(cwd, command[at]!)];
  const isOwn = at > 0 || NODE_SCRIPT.test(word) || (word.includes("/") && !isAbsolute(word));
  return isOwn && isFile(path) ? path : undefined;
}

/** A misspelt script is this machine's fault, and no host should be named for it. */
export function checkScript([program]: Command, cwd: string, env: NodeJS.ProcessEnv): void {
  if (findOnPath(program, { cwd, env })) return;
  if (NODE_SCRIPT.test(program) && !isAbsolute(program) && !isFile(resolve(cwd, program)))
    throw new LaunchError("config", `cannot run ${program}: it is not a file in ${cwd}`);
}

export function commandOn(session: HostSession, command: Command, cwd: string): Command {
  const words: [string, ...string[]] = [...command];
  const at = scriptAt(command);
  const path =
    programOf(command, cwd) ?? (isAbsolute(command[at]!) && existsSync(command[at]!) ? command[at] : undefined);
  if (path !== undefined) words[at] = session.pathOf(path) ?? path;
  if (isNode(command[0])) words[0] = session.facts.node;
  return words;
}

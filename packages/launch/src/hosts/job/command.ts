/** A job's command, as it has to be given on another host. Only the program is translated: its arguments stay as they are. */

import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { type Command, isFile, NODE_SCRIPT } from "../../program.js";
import type { Session } from "../session.js";

const isNode = (program: string): boolean => program === "node" || program === process.execPath;

/** Where in the command the script is named: `node train.js` names it second. */
function scriptAt([program, first]: Command): number {
  return isNode(program) && first !== undefined && !first.startsWith("-") ? 1 : 0;
}

/** The file of this machine that the command runs. Programs such as `python3` and `/bin/sh` are each host's own. */
export function programOf(command: Command, cwd: string): string | undefined {
  const at = scriptAt(command);
  const [word, path] = [command[at]!, resolve(cwd, command[at]!)];
  const isOwn = at === 1 || NODE_SCRIPT.test(word) || (word.includes("/") && !isAbsolute(word));
  return isOwn && isFile(path) ? path : undefined;
}

export function commandOn(session: Session, command: Command, cwd: string): Command {
  const words: [string, ...string[]] = [...command];
  const at = scriptAt(command);
  const path =
    programOf(command, cwd) ?? (isAbsolute(command[at]!) && existsSync(command[at]!) ? command[at] : undefined);
  if (path !== undefined) words[at] = session.pathOf(path) ?? path;
  if (isNode(command[0])) words[0] = session.facts.node;
  return words;
}

/**
 * Finding the program that a command names. It is looked up before anything starts, so that a missing one is a single
 * clear error and not one from `taskset` for each rank. No shell is involved: arguments stay as they are.
 */

import { accessSync, closeSync, constants, openSync, readSync, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { LaunchError } from "./error.js";

export type Command = readonly [program: string, ...args: string[]];

interface SearchContext {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

export const NODE_SCRIPT = /\.[cm]?[jt]s$/;

/** Where `execvp` looks when there is no PATH. */
const DEFAULT_PATH = "/usr/bin:/bin";

export function checkCommand(command: readonly string[]): Command {
  const isText = (word: unknown): boolean => typeof word === "string" && !word.includes("\0");
  const [program, ...args] = Array.isArray(command) && command.every(isText) ? (command as string[]) : [];
  if (!program) {
    throw new LaunchError("config", 'the command must be a program and its arguments, such as ["node", "train.js"]');
  }
  return [program, ...args];
}

/** The command to start: the given one or, for a script named by its path alone, this Node with that script. */
export function resolveCommand(command: readonly string[], place: SearchContext): Command {
  const [program, ...args] = checkCommand(command);
  const path = resolve(place.cwd, program);
  const windows = process.platform === "win32";
  if (NODE_SCRIPT.test(program) && isFile(path)) {
    const runsItself = !windows && isExecutable(path) && hasShebang(path);
    return runsItself ? [path, ...args] : [process.execPath, path, ...args];
  }
  // Windows has its own rules for extensions, and reports a missing program when it is started.
  if (windows) return [program, ...args];

  const bare = !program.includes("/");
  if (bare ? findOnPath(program, place) : isExecutable(path)) return [program, ...args];
  if (isExecutable(path)) return [path, ...args];
  let reason = `${path} is not a file`;
  if (isFile(path)) reason = "it is not executable; put its interpreter before it, or use chmod +x";
  else if (bare) reason = `it is neither on PATH nor a file in ${place.cwd}`;
  throw new LaunchError("config", `cannot run ${program}: ${reason}`);
}

export function findOnPath(name: string, { cwd, env }: SearchContext): string | undefined {
  const directories = (env.PATH ?? DEFAULT_PATH).split(delimiter);
  return directories.map((directory) => resolve(cwd, directory, name)).find(isExecutable);
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return isFile(path);
  } catch {
    return false;
  }
}

function hasShebang(path: string): boolean {
  const start = Buffer.alloc(2);
  const descriptor = openSync(path, "r");
  try {
    readSync(descriptor, start);
  } finally {
    closeSync(descriptor);
  }
  return start.toString() === "#!";
}

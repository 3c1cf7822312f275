/** The flags that take `silvic run` and `silvic doctor` to several machines. */

import { readFileSync } from "node:fs";
import { type Command, InvalidArgumentError } from "commander";
import { LaunchError } from "../error.js";
import { textOfFile } from "../hosts/user-text.js";
import type { LaunchOptions } from "../options.js";

export interface HostFlags {
  hosts?: string[];
  hostfile?: string;
  ssh?: string;
  node?: string;
  env?: Record<string, string>;
  copy: boolean;
}

export function addHostFlags(command: Command): Command {
  return command
    .option(
      "--hosts <list>",
      "run on these machines, by ssh, as in node-a:4,node-b:4 (a host with no count gets a rank for each core)",
      moreHosts,
    )
    .option("--hostfile <file>", "read the hosts from a file in Open MPI's or MPICH's format")
    .option("--ssh <command>", "the command that logs in to a host (default: SILVIC_SSH, or ssh)")
    .option("--node <path>", "the path of Node on the hosts (default: on PATH, or under nvm, fnm or Volta)")
    .option(
      "--env <name[=value]>",
      "give the ranks this environment variable; other hosts get only these variables and SILVIC_*",
      moreVariables,
    )
    .option("--no-copy", "do not copy the project, as the hosts have it at the same path");
}

export async function hostOptionsOf(flags: HostFlags): Promise<LaunchOptions> {
  const { hostfile, ssh, node, copy } = flags;
  if (hostfile !== undefined && flags.hosts)
    throw new LaunchError("config", "give --hosts or --hostfile, but not both");
  const hosts = hostfile === undefined ? flags.hosts : await readHostfile(hostfile);
  if (!hosts && (ssh !== undefined || node !== undefined || !copy))
    throw new LaunchError("config", "--ssh, --node and --no-copy need --hosts or --hostfile");
  return { hosts, ssh, node, copy };
}

async function readHostfile(file: string): Promise<string[]> {
  let bytes;
  try {
    bytes = readFileSync(file);
  } catch (cause) {
    throw new LaunchError("config", `cannot read the host file: ${(cause as Error).message}`, { cause });
  }
  return (await import("../hosts/list.js")).parseHostfile(textOfFile(bytes, file), file);
}

function moreHosts(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",")];
}

function moreVariables(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, given] = /^([^=\s,]+)(?:=(.*))?$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Give one NAME or NAME=VALUE for each --env.");
  const value = given ?? process.env[name];
  if (value === undefined) throw new InvalidArgumentError(`${name} is not set here.`);
  return { ...earlier, [name]: value };
}

/** The options that take a job or a pool to other machines, checked and completed with their defaults. */

import { JS_RUNTIME } from "@silvic/sys/internal";
import { LaunchError } from "../error.js";
import { wrong } from "../options.js";
import { type ListedHost, parseHosts } from "./list.js";

/**
 * The options that take `launch` or `startPool` to other machines, by ssh. Without `hosts`, the rest have no effect.
 */
export interface HostOptions {
  /**
   * The machines to run on, each as `name` or `name:ranks`. A host with no count gets a rank for each usable core.
   * Default: this machine only.
   */
  hosts?: readonly string[] | undefined;
  /**
   * The command that logs in to a host, as a shell would read it or as a list of words. Default: `SILVIC_SSH`, or
   * `ssh`.
   */
  ssh?: string | readonly string[] | undefined;
  /** The path of Node on the hosts. By default it is looked for on `PATH`, and where nvm, fnm and Volta put it. */
  node?: string | undefined;
  /**
   * Whether the project is copied to the hosts. With `false`, each host must have it at the same path. Default: true.
   */
  copy?: boolean | undefined;
  /**
   * Called with each notice about the hosts, such as what is being sent to them. By default notices go to stderr,
   * unless `launch` has `onLine`.
   */
  onNotice?: ((text: string) => void) | undefined;
}

export interface HostSettings {
  listed: ListedHost[];
  ssh: string | readonly string[];
  node: string | undefined;
  copy: boolean;
  notify: (text: string) => void;
}

const isWord = (word: unknown): boolean => typeof word === "string" && word.trim() !== "" && !word.includes("\0");

export function checkHostOptions(options: HostOptions, env: NodeJS.ProcessEnv): HostSettings {
  const { hosts, ssh = env.SILVIC_SSH || "ssh", node, copy = true, onNotice = print } = options;
  if (!Array.isArray(hosts) || !hosts.every((host) => typeof host === "string"))
    throw wrong("hosts", 'an array of names, such as ["node-a:4", "node-b"]', hosts);
  if (Array.isArray(ssh) ? ssh.length === 0 || !ssh.every(isWord) : !isWord(ssh))
    throw wrong("ssh", 'a command, such as "ssh -p 2222"', ssh);
  if (node !== undefined && !isWord(node)) throw wrong("node", "the path of Node on the hosts", node);
  if (typeof copy !== "boolean") throw wrong("copy", "true or false", copy);
  if (typeof onNotice !== "function") throw wrong("onNotice", "a function", onNotice);
  if (!JS_RUNTIME.hasNodeInside) {
    const lack = `${JS_RUNTIME.title} does not serialize values as the Node on the hosts does`;
    throw new LaunchError("config", `hosts cannot be used, as ${lack}; start the job with Node`);
  }
  return { listed: parseHosts(hosts), ssh, node, copy, notify: onNotice };
}

function print(text: string): void {
  console.error("%s", `silvic: ${text}`);
}

/** The variables that a host gets without being named. The others are about this process, or the job that it is a rank of. */
export function travelling(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const travels = /^SILVIC_(?!SSH$|RANK_HELD$|NEWCOMER$|INTERNAL_)/;
  return Object.fromEntries(Object.entries(env).filter(([name]) => travels.test(name)));
}

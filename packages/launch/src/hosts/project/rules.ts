/** What of a project stays at home: its dotfiles, and what its `.silvicignore` files list. */

import ignore, { type Ignore } from "ignore";
import { textOfFile } from "../user-text.js";

export const IGNORE_FILE = ".silvicignore";

/** The patterns of one such file. */
export interface Rules {
  /** The path of its folder, as the paths that it is asked about begin. */
  base: string;
  forOwnFiles: Ignore;
  /** Only the lines that name node_modules, or `data/` and `dist/` would take parts out of other people's packages. */
  forPackages: Ignore;
  /** The dotted names that a line such as `!.output` asks for. A line such as `!config/**` asks for none. */
  wanted: Ignore[];
}

/** These hold passwords, wherever they are and whatever a `.silvicignore` says. */
const SECRET = /^\.(env(\..*|rc)?|npmrc|git)$/i;

export function parseRules(bytes: Uint8Array, file: string, base: string): Rules {
  const lines = textOfFile(bytes, file).split(/\r\n|[\r\n]/);
  // As git does by default.
  const matcherOf = (some: string[]): Ignore => ignore({ ignorecase: process.platform !== "linux" }).add(some);
  return {
    base,
    forOwnFiles: matcherOf(lines),
    forPackages: matcherOf(lines.filter((line) => line.includes("node_modules"))),
    wanted: lines.filter((line) => /^!(.*\/)?\.[^/]+\/?$/.test(line)).map((line) => matcherOf([line.slice(1)])),
  };
}

/** `rules` are those of the folders above `path`, the outermost first. A folder's path ends with a slash. */
export function staysHome(rules: readonly Rules[], path: string, name: string, inPackages: boolean): boolean {
  if (name.startsWith(".")) {
    if (SECRET.test(name)) return true;
    // In node_modules, dotted names are part of the install.
    if (!inPackages && !rules.some((each) => asksFor(each, path, name))) return true;
  }
  // As in git, the nearest file that mentions a path decides.
  for (let at = rules.length - 1; at >= 0; at--) {
    const { base, forOwnFiles, forPackages } = rules[at]!;
    const { ignored, unignored } = (inPackages ? forPackages : forOwnFiles).test(path.slice(base.length + 1));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** A line that asks for a folder does not ask for other dotted names in it. */
function asksFor({ base, wanted }: Rules, path: string, name: string): boolean {
  const inner = path.slice(base.length + 1);
  const folder = inner.replace(/[^/]+\/?$/, "");
  return wanted.some(
    (line) => line.ignores(inner) && (!folder || !line.ignores(folder) || line.ignores(`any/${name}/`)),
  );
}

/**
 * Which files of a project travel, and where each goes in a host's copy. The project's own folder becomes `project`.
 * What its symbolic links lead to elsewhere, as after `npm link`, goes under `linked`, by its whole path.
 */

import { lstatSync, readdirSync, readFileSync, realpathSync, type Stats } from "node:fs";
import { dirname, isAbsolute, join, posix, relative, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { LaunchError } from "../../error.js";
import { FOLDER, linkMark } from "./marks.js";
import type { Pace } from "./pace.js";

/** A file still has to be read for its mark. */
export type Found = { mark: string } | { source: string; stats: Stats };

/** The patterns of one `.silvicignore`, and the place of its folder. */
interface Rules {
  place: string;
  forOwnFiles: Ignore;
  /** Only the lines that name node_modules, or `data/` and `dist/` would take parts out of other people's packages. */
  forPackages: Ignore;
}

export const MOST_ENTRIES = 500_000;

const IGNORE_FILE = ".silvicignore";
const IN_PACKAGES = /(^|[\\/])node_modules([\\/]|$)/;

export function placeOf(root: string, real: string): string {
  const path = relative(root, real);
  const isOutside = path.split(sep)[0] === ".." || isAbsolute(path);
  return posix.join(...(isOutside ? ["linked", ...real.split(sep)] : ["project", ...path.split(sep)]));
}

/** Dotfiles hold secrets, history and caches. In node_modules they are part of the install, but for `.env`. */
function staysHome(name: string, inPackages: boolean): boolean {
  return inPackages ? /^\.env(\.|$)/i.test(name) : name.startsWith(".");
}

export class Walk {
  /** By place. It stops growing just past `MOST_ENTRIES`. */
  readonly found = new Map<string, Found>();
  readonly #walked = new Set<string>();
  readonly #linked: string[] = [];

  constructor(
    private readonly root: string,
    private readonly pace: Pace,
  ) {}

  /** Adds a file or a whole folder, by its real path, and whatever links lead to from there. */
  async add(real: string): Promise<void> {
    for (let next: string | undefined = real; next !== undefined; next = this.#linked.pop()) {
      const place = placeOf(this.root, next);
      this.addFolder(posix.dirname(place));
      const inPackages = place.startsWith("linked") && IN_PACKAGES.test(next);
      if (this.#note(next, place, lstatIfThere(next))) await this.#walk(next, place, [], inPackages);
    }
  }

  /** Adds an empty folder, and those above it. */
  addFolder(place: string): void {
    for (let at = place; at !== "." && !this.found.has(at); at = posix.dirname(at))
      this.found.set(at, { mark: FOLDER });
  }

  async #walk(folder: string, place: string, outer: readonly Rules[], inPackages: boolean): Promise<void> {
    if (this.#walked.has(folder) || (folder === this.root && place !== "project")) return;
    this.#walked.add(folder);
    const names = reading(folder, () => readdirSync(folder));
    const rules = !inPackages && names.includes(IGNORE_FILE) ? [...outer, readRules(folder, place)] : outer;
    for (const name of names) {
      if (this.found.size > MOST_ENTRIES) return;
      if (this.pace.isDue) await this.pace.pause();
      if (staysHome(name, inPackages)) continue;
      const [source, inner] = [folder.endsWith(sep) ? folder + name : folder + sep + name, `${place}/${name}`];
      const stats = lstatIfThere(source);
      if (isIgnored(rules, inner, stats, inPackages)) continue;
      if (!stats && name.includes("\uFFFD")) throw unreadable(source, "its name is not UTF-8");
      if (this.#note(source, inner, stats))
        await this.#walk(source, inner, rules, inPackages || name === "node_modules");
    }
  }

  /** Returns whether it is a folder. Sockets, pipes and devices are left out. */
  #note(source: string, place: string, stats: Stats | undefined): boolean {
    if (stats?.isFile()) this.found.set(place, { source, stats });
    else if (stats?.isDirectory()) this.found.set(place, { mark: FOLDER });
    else if (stats?.isSymbolicLink()) this.#noteLink(source, place);
    return stats?.isDirectory() ?? false;
  }

  /** In the copy every link is relative, and stays inside the copy. */
  #noteLink(source: string, place: string): void {
    let real;
    try {
      real = realpathSync.native(source);
    } catch {
      // It leads nowhere.
      return;
    }
    const target = placeOf(this.root, real);
    this.found.set(place, { mark: linkMark(posix.relative(`/${posix.dirname(place)}`, `/${target}`) || ".") });
    if (target.startsWith("project") || (this.found.has(target) && this.#walked.has(real))) return;
    // A package finds its dependencies beside it.
    let packages = real;
    while (IN_PACKAGES.test(packages) && !packages.endsWith(`${sep}node_modules`)) packages = dirname(packages);
    const isHidden = relative(this.root, real)
      .split(sep)
      .some((name) => name !== ".." && staysHome(name, false));
    if (IN_PACKAGES.test(real) || !isHidden) this.#linked.push(packages);
  }
}

function readRules(folder: string, place: string): Rules {
  const file = join(folder, IGNORE_FILE);
  const text = new TextDecoder().decode(reading(file, () => readFileSync(file)));
  if (text.includes("\0")) throw new LaunchError("config", `${file} is not UTF-8 text; save it as UTF-8`);
  const lines = text.split(/\r\n|[\r\n]/);
  const forPackages = ignore().add(lines.filter((line) => line.includes("node_modules")));
  return { place, forOwnFiles: ignore().add(lines), forPackages };
}

/** As in git, the nearest file that mentions a path decides. */
function isIgnored(rules: readonly Rules[], place: string, stats: Stats | undefined, inPackages: boolean): boolean {
  for (let at = rules.length - 1; at >= 0; at--) {
    const { place: folder, forOwnFiles, forPackages } = rules[at]!;
    // A link to a folder is that folder, to whoever wrote `data/`.
    const path = place.slice(folder.length + 1) + (stats?.isFile() ? "" : "/");
    const { ignored, unignored } = (inPackages ? forPackages : forOwnFiles).test(path);
    if (ignored || unignored) return ignored;
  }
  return false;
}

function lstatIfThere(path: string): Stats | undefined {
  return reading(path, () => lstatSync(path, { throwIfNoEntry: false }));
}

function reading<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw unreadable(path, error);
  }
}

export function unreadable(path: string, cause: unknown): LaunchError {
  const why = (cause as NodeJS.ErrnoException).code ?? String(cause);
  return new LaunchError("io", `cannot read ${path} (${why}); if the hosts do not need it, list it in ${IGNORE_FILE}`, {
    cause,
  });
}

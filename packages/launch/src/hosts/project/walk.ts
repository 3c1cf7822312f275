/**
 * Finding the files of a project that travel. Each has a *place*, its path in a host's copy. The project's own folder becomes
 * `project`. What its symbolic links lead to elsewhere, as after `npm link`, goes under `linked`, by its whole path.
 */

import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync, type Stats } from "node:fs";
import { basename, dirname, isAbsolute, join, posix, relative, resolve, sep } from "node:path";
import { LaunchError } from "../../error.js";
import { quietly } from "../quietly.js";
import { FOLDER, linkMark, stampOf } from "./marks.js";
import type { Pace } from "./pace.js";
import { projectAround, upFrom } from "./root.js";
import { IGNORE_FILE, parseRules, type Rules, staysHome } from "./rules.js";

/** A file still has to be read for its mark. */
export type Found = { mark: string } | { source: string; size: number; stamp: string };

interface Visit {
  source: string;
  place: string;
  /** The path by which the walk came to it, which is what `rules` are about. Behind a link it differs from the place. */
  path: string;
  rules: readonly Rules[];
  inPackages: boolean;
}

export const MOST_ENTRIES = 500_000;

const isInPackages = (path: string): boolean => path.split(sep).includes("node_modules");

export function placeOf(root: string, real: string): string {
  const path = relative(root, real);
  const isOutside = path.split(sep)[0] === ".." || isAbsolute(path);
  return posix.join(...(isOutside ? ["linked", ...real.split(sep)] : ["project", ...path.split(sep)]));
}

export class Walk {
  /** By place. It stops growing just past `MOST_ENTRIES`. */
  readonly found = new Map<string, Found>();
  /** The links outside node_modules, each with the place that it leads to. */
  readonly links = new Map<string, string>();
  readonly #walked = new Set<string>();
  /** The project's own links go first, as their rules leave more out of a folder that is also a package. */
  readonly #waiting = { own: [] as Visit[], packages: [] as Visit[] };

  constructor(
    private readonly root: string,
    private readonly pace: Pace,
  ) {}

  /** Adds a file or a whole folder, by its real path, and whatever links lead to from there. */
  async add(real: string): Promise<void> {
    this.#queue(real);
    for (let next; (next = this.#waiting.own.shift() ?? this.#waiting.packages.shift());) {
      this.addFolder(posix.dirname(next.place));
      if (this.#note(next, lstatIfThere(next.source))) await this.#walk(next);
    }
  }

  /** Adds an empty folder, and those above it. */
  addFolder(place: string): void {
    for (let at = place; at !== "." && !this.found.has(at); at = posix.dirname(at))
      this.found.set(at, { mark: FOLDER });
  }

  #queue(source: string, { path, rules, inPackages }: Partial<Visit> = {}): void {
    const place = placeOf(this.root, source);
    this.#waiting[inPackages ? "packages" : "own"].push({
      source,
      place,
      path: path ?? place,
      rules: rules ?? [],
      inPackages: place !== "project" && isInPackages(source),
    });
  }

  async #walk(folder: Visit): Promise<void> {
    const { source, inPackages } = folder;
    if (this.#walked.has(source)) return;
    this.#walked.add(source);
    const names = reading(source, () => readdirSync(source));
    let { rules } = folder;
    if (!inPackages && names.includes(IGNORE_FILE)) {
      const file = join(source, IGNORE_FILE);
      const bytes = reading(file, () => readFileSync(file));
      rules = [...rules, parseRules(bytes, file, folder.path)];
    }
    for (const name of names) {
      if (this.found.size > MOST_ENTRIES) return;
      if (this.pace.isDue) await this.pace.pause();
      const entry = {
        source: source.endsWith(sep) ? source + name : source + sep + name,
        place: `${folder.place}/${name}`,
        path: `${folder.path}/${name}`,
        rules,
        inPackages: inPackages || name === "node_modules",
      };
      const stats = lstatIfThere(entry.source);
      // A link to a folder is that folder, to whoever wrote `data/`.
      if (staysHome(rules, stats?.isFile() ? entry.path : `${entry.path}/`, name, inPackages)) continue;
      if (!stats && name.includes("\uFFFD")) throw unreadable(entry.source, "its name is not UTF-8");
      if (this.#note(entry, stats)) await this.#walk(entry);
    }
  }

  /** Returns whether it is a folder. Sockets, pipes and devices are left out. */
  #note(entry: Visit, stats: Stats | undefined): boolean {
    if (entry.source === this.root && entry.place !== "project") {
      // The project lies inside a folder that is linked.
      this.#link(entry.place, "project");
      return false;
    }
    if (stats?.isFile()) this.found.set(entry.place, { source: entry.source, size: stats.size, stamp: stampOf(stats) });
    else if (stats?.isDirectory()) this.found.set(entry.place, { mark: FOLDER });
    else if (stats?.isSymbolicLink()) this.#noteLink(entry);
    return stats?.isDirectory() ?? false;
  }

  /** In the copy every link is relative, and stays inside the copy. One that leads nowhere is left out. */
  #noteLink(link: Visit): void {
    const real = quietly(() => realpathSync.native(link.source));
    if (real === undefined) return;
    const target = placeOf(this.root, real);
    this.#link(link.place, target);
    if (!link.inPackages) this.links.set(link.source, target);

    // One that leaves the project through another link is for that link's rules to decide.
    const isOutside = !target.startsWith("project");
    if (!(isOutside && !link.inPackages && this.#passesAnotherLink(link.source))) this.#follow(link, real, isOutside);
  }

  /** Queues what has to travel because `link` leads to `real`. */
  #follow(link: Visit, real: string, isOutside: boolean): void {
    const path = relative(this.root, real);
    const isDotted = path.split(sep).some((name) => name !== ".." && name.startsWith("."));
    // The walk finds the rest of the project by itself, but not a package in a dotted folder, as yalc links them.
    if (!isOutside && (!isDotted || isInPackages(path))) return;
    if (isOutside && isInPackages(real)) {
      const install = installOf(real);
      return this.#queue(install, install === real ? link : {});
    }
    if (link.inPackages && existsSync(join(real, "package.json"))) {
      this.#queue(real, { ...link, rules: link.rules.map((rules) => ({ ...rules, forOwnFiles: rules.forPackages })) });
      // A workspace keeps its packages' dependencies at its top.
      const hoisted = isOutside && join(projectAround(real) ?? real, "node_modules");
      if (hoisted && existsSync(hoisted)) this.#queue(hoisted);
    } else if (isOutside && !isDotted) this.#queue(real, link);
  }

  /** For a link that ends outside the project: whether its own target lies in the project. */
  #passesAnotherLink(source: string): boolean {
    const folders = upFrom(dirname(resolve(dirname(source), readlinkSync(source))));
    return folders.some((folder) => quietly(() => realpathSync.native(folder)) === this.root);
  }

  #link(place: string, target: string): void {
    this.found.set(place, { mark: linkMark(posix.relative(`/${posix.dirname(place)}`, `/${target}`) || ".") });
  }
}

/** A package finds its dependencies beside it. A global package has its own, and its neighbours have nothing to do with it. */
function installOf(real: string): string {
  const packages = upFrom(real).find((each) => basename(each) === "node_modules")!;
  const isGlobal = basename(dirname(packages)) === "lib" && !existsSync(join(dirname(packages), "package.json"));
  const [name = "", scoped = ""] = relative(packages, real).split(sep);
  return isGlobal ? join(packages, name, name.startsWith("@") ? scoped : "") : packages;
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
  const advice = `if the hosts do not need it, list it in ${IGNORE_FILE}`;
  return new LaunchError("io", `cannot read ${path} (${why}); ${advice}`, { cause });
}

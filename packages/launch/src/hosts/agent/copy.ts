/**
 * One copy of a project in a host's cache. Its *record* lists what silvic has put there. Whatever else is in the folder,
 * or no longer matches the record, was written by ranks. That is never deleted: where it is in the way, it is moved aside.
 */

import fs from "node:fs";
import { posix } from "node:path";
import { LaunchError } from "../../error.js";
import {
  FOLDER,
  linkMark,
  type Listing,
  listingOf,
  loadListing,
  type Marked,
  markFile,
  type Marks,
  readMark,
  saveListing,
  stampOf,
} from "../project/marks.js";
import { Pace } from "../project/pace.js";
import { quietly } from "../quietly.js";

export const RECORD = "record.json";

/** The folder that takes what is moved aside. It keeps the latest of each path. */
export const ASIDE = "replaced";

/** Takes the record's place in a copy that has been pruned, and has only the ranks' own files left. */
const PRUNED = "pruned";

const TOP_FOLDERS = ["project", "linked"];

/** The stamp of a path that was about to be written when the record was saved. */
const UNFINISHED = "unfinished";

/** A folder comes before what is in it. */
const inOrder = (marks: Marks): string[] => [...marks.keys()].sort();

export class Copy {
  /** The recorded paths that are there as they were sent. */
  present: Marks = new Map();
  /** The places that have been moved aside. */
  readonly moved: string[] = [];
  readonly #recorded: Listing | undefined;
  readonly #pace = new Pace();

  constructor(readonly folder: string) {
    this.#recorded = loadListing(this.pathOf(RECORD));
  }

  pathOf(place: string): string {
    return `${this.folder}/${place}`;
  }

  /** Whether all of a project with these digests was put here, whatever ranks have changed or removed since. */
  hasHad(digests: readonly string[]): boolean {
    const recorded = this.#recorded;
    if (recorded?.digests.join() !== digests.join()) return false;
    const isWhole = [...recorded.marks.values()].every(({ stamp }) => stamp !== UNFINISHED);
    return isWhole && TOP_FOLDERS.every((place) => !recorded.marks.has(place) || this.#has(place));
  }

  /** Looks at every recorded path, as a rank may have changed it. Resolves to the digests of what is present. */
  async survey(): Promise<string[]> {
    const recorded = this.#recorded;
    if (!recorded) {
      // Without a record, old code cannot be told from the ranks' own files.
      if (this.#has(PRUNED)) fs.rmSync(this.pathOf(PRUNED));
      else for (const place of TOP_FOLDERS) if (this.#has(place)) this.#moveAside(place, `whole-${place}`);
      return this.save();
    }
    const touched = new Set<string>();
    for (const [place, before] of recorded.marks) {
      if (this.#pace.isDue) await this.#pace.pause();
      if (!this.#isUntouched(place, before)) touched.add(place);
    }
    if (touched.size === 0) {
      this.present = recorded.marks;
      return recorded.digests;
    }
    for (const place of inOrder(recorded.marks)) {
      // Nothing is reached through a link that has taken a folder's place.
      if (!isSound(place, this.present)) continue;
      const before = recorded.marks.get(place)!;
      const now = touched.has(place) ? await this.#look(place) : before;
      if (now?.mark === before.mark) this.present.set(place, { ...now, isRanks: before.isRanks });
      else if (now && now.mark !== FOLDER && before.stamp === UNFINISHED) fs.rmSync(this.pathOf(place));
    }
    // A full disk must not keep the copy from being emptied.
    return quietly(() => this.save()) ?? listingOf(this.present).digests;
  }

  /**
   * Removes what is not `wanted`, and makes the folders and links. Resolves to the files that are still lacking, after it has
   * taken what it can from `siblings`, the folders of the project's other copies.
   */
  async reshape(wanted: Marks, siblings: readonly string[]): Promise<string[]> {
    for (const [place, { mark }] of wanted) {
      if (!isSound(place, wanted) || leadsOut(place, readMark(mark).target))
        throw new LaunchError("config", `${place} leads out of the copy`);
    }
    await this.#remove((place, { mark }) => wanted.get(place)?.mark !== mark);
    const missing: Marks = new Map();
    for (const place of inOrder(wanted).filter((place) => !this.present.has(place))) {
      const { mark } = wanted.get(place)!;
      const there = await this.#look(place);
      if (there && there.mark !== mark) this.#moveAside(place);
      if (there?.mark === mark) this.present.set(place, { ...there, isRanks: true });
      else if (mark !== FOLDER) missing.set(place, { mark, stamp: UNFINISHED });
      else {
        fs.mkdirSync(this.pathOf(place));
        this.present.set(place, { mark });
      }
    }
    // Should this agent die, the next must know of every file that it may have written.
    saveListing(this.pathOf(RECORD), listingOf(new Map([...missing, ...this.present])));

    const others = siblings.map((folder) => new Copy(folder));
    const lacking = [];
    for (const [place, { mark }] of missing) {
      const { target } = readMark(mark);
      const other = others.find((other) => other.#recorded?.marks.get(place)?.mark === mark);
      if (target !== undefined) fs.symlinkSync(target, this.pathOf(place));
      // The other copy's job may be changing the file.
      else if (other)
        quietly(() => fs.copyFileSync(other.pathOf(place), this.pathOf(place), fs.constants.COPYFILE_FICLONE));
      if ((target === undefined && !other) || !(await this.check(place, mark))) lacking.push(place);
    }
    return lacking;
  }

  /** Takes note of what has just been written. If it does not have that mark, it is removed, and this resolves to false. */
  async check(place: string, mark: string): Promise<boolean> {
    const now = await this.#look(place);
    if (now?.mark === mark) this.present.set(place, now);
    else fs.rmSync(this.pathOf(place), { force: true });
    return now?.mark === mark;
  }

  /** Returns the digests. */
  save(): string[] {
    const listing = listingOf(this.present);
    saveListing(this.pathOf(RECORD), listing);
    return listing.digests;
  }

  /** Removes all that was sent. */
  async empty(): Promise<void> {
    await this.survey();
    await this.#remove(() => true);
    if (TOP_FOLDERS.some((place) => this.#has(place))) fs.writeFileSync(this.pathOf(PRUNED), "");
    fs.rmSync(this.pathOf(RECORD));
  }

  /** A folder stays if ranks have written to it. */
  async #remove(isUnwanted: (place: string, now: Marked) => boolean): Promise<void> {
    for (const place of inOrder(this.present).reverse()) {
      const now = this.present.get(place)!;
      if (!isUnwanted(place, now)) continue;
      if (this.#pace.isDue) await this.#pace.pause();
      if (now.mark === FOLDER) quietly(() => fs.rmdirSync(this.pathOf(place)));
      else if (!now.isRanks) fs.rmSync(this.pathOf(place), { force: true });
      this.present.delete(place);
    }
  }

  #moveAside(place: string, as = place): void {
    const names = [ASIDE, ...as.split("/")];
    // What was moved there earlier may be a file or a link, where a folder is now needed.
    for (let depth = 1; depth <= names.length; depth++) {
      const path = this.pathOf(names.slice(0, depth).join("/"));
      const isLast = depth === names.length;
      if (isLast || !fs.lstatSync(path, { throwIfNoEntry: false })?.isDirectory())
        fs.rmSync(path, { recursive: true, force: true });
      if (isLast) fs.renameSync(this.pathOf(place), path);
      else fs.mkdirSync(path, { recursive: true });
    }
    this.moved.push(place);
  }

  #has(place: string): boolean {
    return fs.existsSync(this.pathOf(place));
  }

  #isUntouched(place: string, { mark, stamp }: Marked): boolean {
    const path = this.pathOf(place);
    const stats = quietly(() => fs.lstatSync(path, { throwIfNoEntry: false }));
    if (stats?.isFile()) return stampOf(stats) === stamp;
    return stats?.isSymbolicLink()
      ? linkMark(fs.readlinkSync(path)) === mark
      : mark === FOLDER && stats?.isDirectory() === true;
  }

  async #look(place: string): Promise<Marked | undefined> {
    if (this.#pace.isDue) await this.#pace.pause();
    const path = this.pathOf(place);
    const stats = fs.lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (stats.isDirectory()) return { mark: FOLDER };
    if (stats.isSymbolicLink()) return { mark: linkMark(fs.readlinkSync(path)) };
    const unreadable = { mark: "unreadable" };
    return stats.isFile() ? markFile(path, stats, this.#pace).catch(() => unreadable) : unreadable;
  }
}

/** Whether a place is a plain name in one of the folders of `marks`, and so inside the copy. */
function isSound(place: string, marks: Marks): boolean {
  const slash = place.lastIndexOf("/");
  if (slash < 0) return TOP_FOLDERS.includes(place);
  return marks.get(place.slice(0, slash))?.mark === FOLDER && !/^\.{0,2}$/.test(place.slice(slash + 1));
}

function leadsOut(link: string, target: string | undefined): boolean {
  if (target === undefined) return false;
  return target.startsWith("/") || !TOP_FOLDERS.includes(posix.join(posix.dirname(link), target).split("/")[0]!);
}

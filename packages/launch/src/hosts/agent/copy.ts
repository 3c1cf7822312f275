/**
 * One copy of a project in a host's cache. Its *record* lists every path that silvic may have put there. Whatever else is
 * in the folder was written by ranks, and is left alone.
 */

import { constants, copyFileSync, lstatSync, mkdirSync, readlinkSync, rmdirSync, rmSync, symlinkSync } from "node:fs";
import { posix } from "node:path";
import { LaunchError } from "../../error.js";
import {
  FOLDER,
  linkMark,
  loadMarks,
  type Marked,
  markFile,
  type Marks,
  readMark,
  saveMarks,
} from "../project/marks.js";
import { Pace } from "../project/pace.js";
import { quietly } from "./claim.js";

export const RECORD = "record.json";

/** A folder comes before what is in it. */
const inOrder = (marks: Marks): string[] => [...marks.keys()].sort();

export class Copy {
  /** The recorded paths that are there, as they are now. */
  readonly present: Marks = new Map();
  readonly #recorded: Marks;
  readonly #pace = new Pace();

  constructor(readonly folder: string) {
    this.#recorded = loadMarks(this.pathOf(RECORD));
  }

  pathOf(place: string): string {
    return `${this.folder}/${place}`;
  }

  /** Looks at every recorded path, as a rank may have changed it. Returns whether the record is out of date. */
  async survey(): Promise<boolean> {
    let hasNews = false;
    for (const place of inOrder(this.#recorded)) {
      const before = this.#recorded.get(place)!;
      // Nothing is reached through a link that has taken a folder's place.
      const now = isSound(place, this.present) ? await this.#look(place, before) : undefined;
      if (now) this.present.set(place, now);
      hasNews ||= now?.stamp !== before.stamp;
    }
    return hasNews;
  }

  /**
   * Removes what is not `wanted`, and makes the folders and links. Resolves to the files that are still lacking, after it has
   * taken what it can from `siblings`, the folders of the project's other copies.
   */
  async reshape(wanted: Marks, siblings: readonly string[]): Promise<string[]> {
    for (const [place, { mark }] of wanted) {
      const { target } = readMark(mark);
      const escapes =
        target !== undefined && !/^(project|linked)(\/|$)|^\.$/.test(posix.join(posix.dirname(place), target));
      if (!isSound(place, wanted) || escapes || target?.startsWith("/"))
        throw new LaunchError("config", `${place} leads out of the copy`);
    }
    // Should this agent die, the next must know of every file that it may have written.
    saveMarks(this.pathOf(RECORD), new Map([...wanted, ...this.present]));
    await this.remove((place, { mark }) => wanted.get(place)?.mark !== mark);

    const others = siblings.map((folder) => new Copy(folder));
    const lacking = [];
    for (const place of inOrder(wanted)) {
      if (this.present.has(place)) continue;
      if (this.#pace.isDue) await this.#pace.pause();
      const [path, { mark }] = [this.pathOf(place), wanted.get(place)!];
      const { file, target } = readMark(mark);
      const there = lstatSync(path, { throwIfNoEntry: false });
      const isKept = mark === FOLDER && there?.isDirectory();
      if (there && !isKept) rmSync(path, { recursive: true, force: true });
      if (target !== undefined) symlinkSync(target, path);
      else if (!file && !isKept) mkdirSync(path);
      if (!file) this.present.set(place, { mark });
      else if (!(await this.#takeFrom(others, place, mark))) lacking.push(place);
    }
    return lacking;
  }

  /** Takes note of a file that has been written. Resolves to whether it has that mark. */
  async check(place: string, mark: string): Promise<boolean> {
    const now = await this.#look(place, undefined);
    if (now?.mark === mark) this.present.set(place, now);
    else rmSync(this.pathOf(place), { force: true });
    return now?.mark === mark;
  }

  save(): void {
    saveMarks(this.pathOf(RECORD), this.present);
  }

  /** Removes all that was sent and is unchanged. */
  async empty(): Promise<void> {
    await this.survey();
    await this.remove((place, { mark }) => this.#recorded.get(place)!.mark === mark);
    rmSync(this.pathOf(RECORD), { force: true });
  }

  /** A folder stays if ranks have written to it. */
  async remove(isUnwanted: (place: string, now: Marked) => boolean): Promise<void> {
    for (const place of inOrder(this.present).reverse()) {
      const now = this.present.get(place)!;
      if (!isUnwanted(place, now)) continue;
      if (this.#pace.isDue) await this.#pace.pause();
      if (now.mark === FOLDER) quietly(() => rmdirSync(this.pathOf(place)));
      else rmSync(this.pathOf(place), { force: true });
      this.present.delete(place);
    }
  }

  async #takeFrom(others: readonly Copy[], place: string, mark: string): Promise<boolean> {
    const other = others.find((other) => other.#recorded.get(place)?.mark === mark);
    if (!other) return false;
    // The other copy's job may be changing the file.
    quietly(() => copyFileSync(other.pathOf(place), this.pathOf(place), constants.COPYFILE_FICLONE));
    return this.check(place, mark);
  }

  async #look(place: string, before: Marked | undefined): Promise<Marked | undefined> {
    if (this.#pace.isDue) await this.#pace.pause();
    const path = this.pathOf(place);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (stats.isDirectory()) return { mark: FOLDER };
    if (stats.isSymbolicLink()) return { mark: linkMark(readlinkSync(path)) };
    const odd = { mark: "neither" };
    return stats.isFile() ? Promise.resolve(markFile(path, stats, before, this.#pace)).catch(() => odd) : odd;
  }
}

/** Whether a place is a plain name in one of the folders of `marks`, and so inside the copy. */
function isSound(place: string, marks: Marks): boolean {
  const slash = place.lastIndexOf("/");
  if (slash < 0) return place === "project" || place === "linked";
  return marks.get(place.slice(0, slash))?.mark === FOLDER && !/^\.{0,2}$/.test(place.slice(slash + 1));
}

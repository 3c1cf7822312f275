/** The host's side of copying the project. The launcher calls these in order, and stops after `compare` if nothing differs. */

import { readdirSync, rmSync, statfsSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { LaunchError } from "../../error.js";
import { nameSize } from "../../phrases.js";
import { cacheFolder, plainName } from "../project/cache.js";
import { bucketOf, type Marks, readMark } from "../project/marks.js";
import { quietly } from "../quietly.js";
import { claim } from "./claim.js";
import { ASIDE, Copy } from "./copy.js";
import { prune } from "./prune.js";
import { unpacker } from "./unpack.js";

export class CopyService {
  #copy!: Copy;
  #digests: string[] = [];
  #siblings: string[] = [];
  #wanted: Marks = new Map();
  #lacking: string[] = [];
  #unpack!: (piece: Buffer) => void;
  #failure: LaunchError | undefined;
  #release: (() => void) | undefined;

  /**
   * Takes the first free copy of the project. A host that comes back gives its `earlier` copy, which is left as its ranks
   * left it: the other hosts' copies are not set back either.
   */
  claim(
    project: string,
    owner: string,
    earlier?: { number: number; digests: string[] },
  ): Promise<{ folder: string; number: number }> {
    return this.#writing(async () => {
      const copies = cacheFolder("copies", plainName(hostname()));
      let number = earlier?.number ?? 1;
      while (!(this.#release = claim(join(copies, `${project}-${number}`), owner))) number++;
      const { folder } = (this.#copy = new Copy(join(copies, `${project}-${number}`)));
      await prune(copies, owner, folder);
      const isResumed = number === earlier?.number && this.#copy.hasHad(earlier.digests);
      this.#digests = isResumed ? earlier.digests : await this.#copy.survey();
      const all = readdirSync(copies).filter((name) => name.startsWith(`${project}-`));
      this.#siblings = all.map((name) => join(copies, name)).filter((other) => other !== folder);
      return { folder, number };
    });
  }

  /** Resolves to the buckets that differ. */
  compare(digests: readonly string[]): number[] {
    return this.#digests.flatMap((digest, at) => (digest === digests[at] ? [] : [at]));
  }

  /** Given the marks of those buckets, resolves to the files to send. */
  plan(buckets: readonly number[], marks: readonly [place: string, mark: string][]): Promise<string[]> {
    return this.#writing(async () => {
      const [copy, differing] = [this.#copy, new Set(buckets)];
      this.#wanted = new Map([...copy.present].filter(([place]) => !differing.has(bucketOf(place))));
      for (const [place, mark] of marks) this.#wanted.set(place, { mark });
      this.#lacking = await copy.reshape(this.#wanted, this.#siblings);
      const files = this.#lacking.map((place) => ({
        path: copy.pathOf(place),
        ...readMark(this.#wanted.get(place)!.mark).file!,
      }));
      const bytes = files.reduce((sum, { size }) => sum + size, 0);
      const { bavail, bsize, blocks } = statfsSync(copy.folder);
      if (blocks > 0 && bytes > bavail * bsize)
        throw fullDisk(`${nameSize(bytes)} needed, ${nameSize(bavail * bsize)} free`);
      this.#unpack = unpacker(files);
      return this.#lacking;
    });
  }

  unpack(piece: Buffer): Promise<void> {
    return this.#writing(() => this.#unpack(piece));
  }

  /** Resolves to the first file that did not arrive with its mark, if there is one. */
  finish(): Promise<string | undefined> {
    return this.#writing(async () => {
      let spoilt;
      for (const place of this.#lacking)
        if (!(await this.#copy.check(place, this.#wanted.get(place)!.mark))) spoilt ??= place;
      this.#copy.save();
      return spoilt;
    });
  }

  /** The paths that were moved aside, and the folder that has them now. */
  movedAside(): { places: string[]; folder: string } {
    return { places: this.#copy.moved, folder: this.#copy.pathOf(ASIDE) };
  }

  close(): void {
    this.#release?.();
  }

  /** The first failure is the answer to all later calls. What was being written is removed, so a disk is not left full. */
  async #writing<T>(work: () => T | Promise<T>): Promise<T> {
    if (this.#failure) throw this.#failure;
    try {
      return await work();
    } catch (error) {
      for (const place of this.#lacking) quietly(() => rmSync(this.#copy.pathOf(place)));
      const { code, errno, message } = error as NodeJS.ErrnoException;
      // Node 20 has no name for Linux's error of a quota.
      const isFull = code === "ENOSPC" || code === "EDQUOT" || errno === -122;
      const other = new LaunchError("io", `it cannot keep a copy of the project (${message}); ${elsewhere()}`);
      throw (this.#failure = error instanceof LaunchError ? error : isFull ? fullDisk(code!) : other);
    }
  }
}

const elsewhere = (): string =>
  `check ${dirname(cacheFolder())} there, or set XDG_CACHE_HOME in its login to another folder`;

function fullDisk(detail: string): LaunchError {
  const advice = `make room for ${cacheFolder()} there, or list what it does not need in .silvicignore`;
  return new LaunchError("io", `its disk is full (${detail}); ${advice}`);
}

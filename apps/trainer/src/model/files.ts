/** Files that are whole or absent, and sealed so that damage is noticed. */

import { createHash, randomBytes } from "node:crypto";
import { accessSync, closeSync, constants, existsSync, fsyncSync, openSync, readFileSync, realpathSync } from "node:fs";
import { renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { fileError, InputError } from "../errors";
import { LIMITS } from "../limits";
import { isHidden } from "../tables/listing";

/** Written beside its path, and moved there by `commit`. A device or a pipe is written to as it is. */
export class PendingFile {
  private readonly target: string;
  private readonly draft: string | undefined;
  private descriptor: number | undefined;

  constructor(private readonly path: string) {
    const existing = this.attempt(() => statSync(path, { throwIfNoEntry: false }));
    this.target = existing?.isFile() ? realpathSync(path) : path;
    if (!existing || existing.isFile()) {
      this.draft = join(dirname(this.target), `.silvic-${randomBytes(6).toString("hex")}.tmp`);
    }
    this.descriptor = this.attempt(() => openSync(this.draft ?? path, this.draft ? "wx" : "w", existing?.mode));
  }

  write(text: string): void {
    this.attempt(() => writeFileSync(this.descriptor!, text));
  }

  commit(): void {
    this.attempt(() => {
      if (!this.draft) return;
      fsyncSync(this.descriptor!);
      renameSync(this.draft, this.target);
    });
    this.discard();
  }

  discard(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
    if (this.draft) rmSync(this.draft, { force: true });
  }

  private attempt<T>(step: () => T): T {
    try {
      return step();
    } catch (error) {
      this.discard();
      throw fileError("write", this.path, error);
    }
  }
}

export function writeWhole(path: string, text: string): void {
  const file = new PendingFile(path);
  file.write(text);
  file.commit();
}

/** Fails now, not after the work, if an output cannot be written or would replace an input or another output. */
export function checkOutputs(outputs: readonly (string | undefined)[], inputs: readonly (string | undefined)[]): void {
  const identify = (path: string): string => {
    try {
      return realpathSync(path);
    } catch {
      return dirname(path) === path ? resolve(path) : join(identify(dirname(path)), basename(path));
    }
  };
  const taken = new Set(inputs.filter((path) => path !== undefined).map(identify));
  for (const path of outputs.filter((each) => each !== undefined)) {
    if (taken.has(identify(path)))
      throw new InputError(`cannot write ${path}: this command also reads that file, or writes another output to it`);
    // A hidden file is not a part. Nor is a file outside the folder, whose relative path starts with dots too.
    const folder = [...taken].find(
      (each) => !relative(each, identify(path)).split(sep).some(isHidden) && isFolder(each),
    );
    if (folder) throw new InputError(`cannot write ${path}: it would become a part of the table in ${folder}`);
    taken.add(identify(path));
    try {
      const existing = statSync(path, { throwIfNoEntry: false });
      if (path === "" || path.endsWith("/") || existing?.isDirectory()) throw new Error("it is a folder");
      accessSync(existing && !existing.isFile() ? path : dirname(path), constants.W_OK);
    } catch (error) {
      throw fileError("write", path, error);
    }
  }
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** Line ends are put back as they were written, in case git or an editor has changed them. */
export function readWhole(path: string, what: string): string {
  try {
    if (statSync(path).size > LIMITS.modelBytes)
      throw new Error(`a ${what} is at most ${LIMITS.modelBytes / 2 ** 20} MiB`);
    return readFileSync(path, "utf8").replaceAll("\r\n", "\n");
  } catch (error) {
    throw fileError("read", path, error);
  }
}

export function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

export function checkVersion(path: string, what: string, found: number, newest: number): void {
  if (found <= newest) return;
  throw new InputError(
    `${path} is a ${what} of format ${found}, and this release reads up to ${newest}; upgrade silvic to open it`,
  );
}

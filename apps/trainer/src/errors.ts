/** Errors that the user can mend. */

export class InputError extends Error {
  override name = "InputError";

  /** `place` is the row at fault. Of the errors that workers find at once, the one nearest the top is reported. */
  constructor(
    message: string,
    readonly place = -1,
  ) {
    super(message);
  }
}

const REASONS: Record<string, string> = {
  ENOENT: "no such file or folder",
  ENOTDIR: "no such file or folder",
  EACCES: "permission denied",
  EISDIR: "it is a folder",
  ENOSPC: "the disk is full",
};

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function fileError(verb: "read" | "write", path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const reason = REASONS[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
  return new InputError(`cannot ${verb} ${path}: ${reason}`);
}

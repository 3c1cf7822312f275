/** Errors that the user can mend, and the wording that their messages share. */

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

/** Control characters would let a file move the cursor or retitle the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

export function quote(value: string | number | boolean): string {
  const text = String(value);
  return `"${printable(text.length > 60 ? `${text.slice(0, 60)}…` : text)}"`;
}

export function quoteSome(values: readonly (string | number | boolean)[], most = 12): string {
  const shown = values.slice(0, most).map(quote).join(", ");
  return values.length > most ? `${shown} and ${figure(values.length - most)} more` : shown;
}

export function figure(count: number): string {
  return count.toLocaleString("en-US");
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${figure(count)} ${count === 1 ? one : many}`;
}

/** The error that `launch` and a pool reject with. */

export type LaunchErrorCode = "config" | "failed" | "timeout" | "aborted" | "io" | "closed";

interface Details {
  rank?: number | undefined;
  host?: string | undefined;
  index?: number | undefined;
  exitCode?: number | undefined;
  signal?: NodeJS.Signals | undefined;
  output?: string;
  hint?: string | undefined;
  cause?: unknown;
}

export class LaunchError extends Error {
  override readonly name = "LaunchError";
  /** `failed` when a rank did; `config` for a bad command or option; `io` when the system let the launcher down; `closed` for a call on a closed pool. */
  readonly code: LaunchErrorCode;
  /** The rank at fault. */
  readonly rank: number | undefined;
  /** With `hosts`: the host at fault, or the host of the rank at fault. */
  declare readonly host?: string;
  /** In a pool's `map`: the place of the item that failed, from 0. */
  declare readonly index?: number;
  /** That rank's exit code, unless a signal ended it. Where it exited with 0 or was stopped, that of a rank that it failed. */
  readonly exitCode: number | undefined;
  /** The signal that ended that rank or, with `aborted`, the one that this process received. */
  readonly signal: NodeJS.Signals | undefined;
  /** That rank's last lines: those of stdout, then those of stderr. */
  readonly output: string;
  /** What to try, where the launcher knows. */
  readonly hint: string | undefined;

  constructor(code: LaunchErrorCode, message: string, details: Details = {}) {
    super(message, "cause" in details ? { cause: details.cause } : undefined);
    this.code = code;
    this.rank = details.rank;
    if (details.host !== undefined) this.host = details.host;
    if (details.index !== undefined) this.index = details.index;
    this.exitCode = details.exitCode;
    this.signal = details.signal;
    this.output = details.output ?? "";
    this.hint = details.hint;
  }
}

/** As in "rank 2", or "rank 2 on node-b". */
export function nameRank({ rank, host }: { rank: number; host?: string | undefined }): string {
  return host === undefined ? `rank ${rank}` : `rank ${rank} on ${host}`;
}

/** The error for a system call that failed while the launcher tried to do `what`. */
export function ioError(what: string, cause: unknown): LaunchError {
  return new LaunchError("io", `cannot ${what}: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
}

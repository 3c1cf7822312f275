/** The error that `launch` and a pool reject with. */

/** The kind of failure that a `LaunchError` reports. */
export type LaunchErrorCode = "config" | "failed" | "timeout" | "aborted" | "io" | "closed";

/** The optional fields of a new `LaunchError`. */
interface Details {
  /** The rank at fault. */
  rank?: number | undefined;
  /** The host at fault, or the host of the rank at fault. */
  host?: string | undefined;
  /** The position of the map's item that failed, from 0. */
  index?: number | undefined;
  /** The exit code of the rank at fault. */
  exitCode?: number | undefined;
  /** The signal that ended the rank at fault, or that this process received. */
  signal?: NodeJS.Signals | undefined;
  /** The last lines that the rank at fault printed. Default: empty. */
  output?: string;
  /** Advice on what to try. */
  hint?: string | undefined;
  /** The underlying error, or the reason of the signal that aborted. */
  cause?: unknown;
}

/** The error that `launch` and a pool reject with. Branch on its fields, because the wording of messages may change. */
export class LaunchError extends Error {
  /** Always `"LaunchError"`, which tells it from a `SilvicError`. */
  override readonly name = "LaunchError";
  /**
   * The kind of failure.
   *
   * `failed`: a rank threw, exited or was killed. `config`: a command, name or option is wrong. `timeout`: a time limit
   * passed. `aborted`: a signal stopped the work. `io`: the launcher could not start a process, write output or reach a
   * host. `closed`: the pool was closed.
   */
  readonly code: LaunchErrorCode;
  /** The rank at fault, if there is one. */
  readonly rank: number | undefined;
  /** The host at fault, or the host of the rank at fault. Present only with the option `hosts`. */
  declare readonly host?: string;
  /** The position of the item that failed, from 0. Present only in a pool's `map`. */
  declare readonly index?: number;
  /**
   * The exit code of the rank at fault, unless a signal ended it. If that rank exited with 0 or had to be stopped, this
   * is the exit code of the first rank to blame it.
   */
  readonly exitCode: number | undefined;
  /** The signal that ended the rank at fault or, with `aborted`, the signal that this process received. */
  readonly signal: NodeJS.Signals | undefined;
  /** The last lines that the rank at fault printed under `launch`: up to 5 of stdout, then up to 30 of stderr. */
  readonly output: string;
  /** Advice on what to try, if the launcher has any. */
  readonly hint: string | undefined;

  /** Makes an error with this code and message, and with the fields in `details`. */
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

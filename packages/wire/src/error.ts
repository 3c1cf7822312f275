/** The one error type of every layer above `sys`. */

/** Every value that a `SilvicError`'s `code` can have. */
export const ERROR_CODES = [
  "config",
  "rejected",
  "timeout",
  "peer-lost",
  "mismatch",
  "protocol",
  "too-large",
  "aborted",
  "closed",
  "io",
] as const;

/**
 * The kind of failure that a `SilvicError` reports.
 *
 * `config`: an argument, option or variable is wrong. `rejected`: another rank refused the connection, or a regroup
 * left this rank out. `timeout`: a time limit passed. `peer-lost`: a rank died, left or was cut off. `mismatch`: ranks
 * made different calls. `protocol`: a peer sent something that this rank cannot read. `too-large`: data is past a
 * limit, or memory ran out. `aborted`: a rank called `abort`, or a signal aborted. `closed`: the group, channel or
 * listener was closed. `io`: something failed on a rank's own side.
 */
export type ErrorCode = (typeof ERROR_CODES)[number];

/** The optional fields of a new `SilvicError`. */
export interface ErrorDetails {
  /** The rank that throws. The message is prefixed with it. */
  rank?: number | undefined;
  /** The ranks at fault. Default: none. */
  peers?: readonly number[];
  /** Whether the fault lies in the connection between the two `peers`, and in neither rank. */
  link?: boolean | undefined;
  /** The underlying error, or the reason of the signal that aborted. */
  cause?: unknown;
}

/** Packages are versioned apart, so two copies of this class may be loaded. Both know this mark. */
const BRAND = Symbol.for("silvic.error");

/**
 * The error of a failed join, group call or rendezvous. Branch on `code` and `peers`, because the wording of messages
 * may change.
 */
export class SilvicError extends Error {
  /** The kind of failure, such as `"timeout"` or `"peer-lost"`. */
  readonly code: ErrorCode;
  /** The rank that throws this error, or `undefined` if the error belongs to no rank. */
  readonly rank: number | undefined;
  /** The ranks at fault, in ascending order. It may be empty. */
  readonly peers: readonly number[];
  /** Present when the fault lies in the connection between the two `peers`, and in neither rank. */
  declare readonly link?: true;

  /** Makes an error. If a `rank` is given, the message is prefixed with it, as in "rank 2: ". */
  constructor(code: ErrorCode, message: string, { rank, peers = [], link, cause }: ErrorDetails = {}) {
    super(prefix(rank) + message, cause === undefined ? undefined : { cause });
    this.code = code;
    this.rank = rank;
    this.peers = Object.freeze([...new Set(peers)].sort((a, b) => a - b));
    if (link && this.peers.length === 2) this.link = true;
  }

  static {
    // A bundler may rename the class, and Node prints this name for an uncaught error.
    Object.defineProperty(this, "name", { value: "SilvicError" });
    Object.defineProperties(this.prototype, {
      name: { value: "SilvicError", writable: true, configurable: true },
      [BRAND]: { value: true },
    });
  }

  /** Makes `instanceof` also recognize the errors of another copy of this package. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    if (this !== SilvicError) return Function.prototype[Symbol.hasInstance].call(this, value);
    return typeof value === "object" && value !== null && BRAND in value;
  }

  /** Returns the fields that `JSON.stringify` writes. The stack and the cause are left out. */
  toJSON(): {
    /** The name of the error's class: `"SilvicError"`. */
    name: string;
    /** The kind of failure. */
    code: ErrorCode;
    /** The message, with its "rank N: " prefix. */
    message: string;
    /** The rank that threw the error, if there is one. */
    rank?: number;
    /** The ranks at fault, in ascending order. */
    peers: readonly number[];
  } {
    const { name, code, message, rank, peers } = this;
    return { name, code, message, ...(rank === undefined ? {} : { rank }), peers };
  }
}

function prefix(rank: number | undefined): string {
  return rank === undefined ? "" : `rank ${rank}: `;
}

const RETOLD = Symbol.for("silvic.retold");

/**
 * For an error about the rank that throws it. Its own message has the rank as its prefix, and need not repeat it. Other
 * ranks put their own prefix before what they hear, so they are told `text`, which names the rank.
 */
export function retoldAs(error: SilvicError, text: string): SilvicError {
  return Object.defineProperty(error, RETOLD, { value: text });
}

/** An error's message without the prefix of the rank that threw it, fit to be quoted or sent to another rank. */
export function explain(error: unknown): string {
  try {
    if (error instanceof SilvicError)
      return (error as { [RETOLD]?: string })[RETOLD] ?? error.message.slice(prefix(error.rank).length);
    return String(error instanceof Error ? error.message : error);
  } catch {
    return "a value that cannot be turned into a string";
  }
}

/** What a pool and its ranks say to each other. Each order but `probe` and `abort` has one answer. */

import { inspect } from "node:util";
import { isNativeError } from "node:util/types";
import type { Progress } from "@silvic/ring/internal";

/** What a thread is started with. */
export interface ThreadData {
  /** Counts the pool's orders. */
  posted: Int32Array;
  /** The same for all threads of the pool. */
  threadsId: string;
}

export type Order =
  | { kind: "load"; module: string }
  | { kind: "listen" }
  | { kind: "join"; rank: number; addresses: string[]; key: string }
  | { kind: "call"; name: string; args: readonly unknown[] }
  | { kind: "probe" }
  | { kind: "abort"; reason: string };

export type Answer =
  | { kind: "returned"; value: unknown; progress?: Progress }
  /** `blames` is set if its group had failed before, and names the ranks at fault for that. */
  | { kind: "threw"; error: Thrown; blames?: readonly number[] | undefined }
  | { kind: "died"; how: string; error?: Thrown | undefined; exitCode?: number; signal?: NodeJS.Signals };

export type Report = Answer | { kind: "progress"; progress: Progress } | { kind: "crashing"; error: Thrown };

/** A structured clone of an error would lose its name and its `code`. */
export interface Thrown {
  name: string;
  message: string;
  stack?: string | undefined;
  code?: unknown;
  cause?: Thrown;
}

const MOST_CAUSES = 8;

export function flatten(error: unknown, depth = 0): Thrown {
  if (!(error instanceof Error || isNativeError(error)))
    return { name: "Error", message: typeof error === "string" ? error : inspect(error) };
  const isPlain = (value: unknown): boolean => Object(value) !== value && typeof value !== "symbol";
  const own = Object.entries(error).filter(([, value]) => [value].flat().every(isPlain));
  const { name, message, stack, cause } = error;
  const rest = cause !== undefined && depth < MOST_CAUSES && { cause: flatten(cause, depth + 1) };
  return { ...Object.fromEntries(own), name, message, stack, ...rest };
}

export function revive({ name, message, stack, cause, ...own }: Thrown): Error {
  const error = new Error(message, cause && { cause: revive(cause) });
  Object.defineProperty(error, "name", { value: name, writable: true, configurable: true });
  return Object.assign(error, own, { stack: stack ?? `${name}: ${message}` });
}

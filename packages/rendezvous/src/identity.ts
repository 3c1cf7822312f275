/** Who a rank says it is, checked once, before any socket is opened. */

import { isUint8Array } from "node:util/types";
import { defaultNetwork, type Network } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { explain, nameValue } from "@silvic/wire/internal";

/** The options that decide who may connect. Give every rank the same values. */
export interface Credentials {
  /** A number that keeps jobs apart, from 0 to 2^64 - 1. It is not a secret. Default: 0. */
  token?: bigint | number | undefined;
  /**
   * A secret of 16 bytes or more that keeps strangers out: both ends of every connection must prove that they hold it.
   * Default: none.
   */
  key?: string | Uint8Array | undefined;
  /** Whether every connection uses TLS 1.3. It needs `key`. Default: false. */
  encrypt?: boolean | undefined;
}

export interface Identity {
  rank: number;
  world: number;
  token: bigint;
  key: Uint8Array | undefined;
  encrypt: boolean;
}

/** Several steps take memory or sockets for each rank, so a mistyped world is refused before them. */
export const LARGEST_WORLD = 65_536;
const SHORTEST_KEY = 16;

export function identify(rank: unknown, world: unknown, { token = 0n, key, encrypt = false }: Credentials): Identity {
  if (typeof world !== "number" || !Number.isInteger(world) || world < 1 || world > LARGEST_WORLD) {
    throw new SilvicError("config", `world must be a whole number from 1 to ${LARGEST_WORLD}, not ${nameValue(world)}`);
  }
  if (typeof rank !== "number" || !Number.isInteger(rank) || rank < 0 || rank >= world) {
    const range = `from 0 to ${world - 1} in a world of ${world}`;
    throw new SilvicError("config", `rank must be a whole number ${range}, not ${nameValue(rank)}`);
  }
  const wide = Number.isSafeInteger(token) ? BigInt(token) : token;
  if (typeof wide !== "bigint" || BigInt.asUintN(64, wide) !== wide) {
    // Not quoted, in case the key was given in its place.
    throw new SilvicError("config", "token must be a whole number from 0 to 2^64 - 1", { rank });
  }
  const bytes = typeof key === "string" || isUint8Array(key) ? Buffer.from(key) : undefined;
  if (key !== undefined && (bytes?.length ?? 0) < SHORTEST_KEY) {
    throw new SilvicError("config", `key must be a string or a Uint8Array of ${SHORTEST_KEY} bytes or more`, { rank });
  }
  if (typeof encrypt !== "boolean")
    throw new SilvicError("config", `encrypt must be true or false, not ${nameValue(encrypt)}`, { rank });
  if (encrypt && !bytes) {
    throw new SilvicError("config", "encrypt needs a key: give every rank the same `key` or SILVIC_KEY", { rank });
  }
  return { rank, world, token: wide, key: bytes, encrypt };
}

/** The back end of this thread; one that was asked for and cannot run is a `config` error. */
export function systemNetwork(): Network {
  try {
    return defaultNetwork();
  } catch (cause) {
    throw new SilvicError("config", explain(cause), { cause });
  }
}

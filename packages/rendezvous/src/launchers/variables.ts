/** Reading environment variables, with errors that name them. An empty variable counts as unset. */

import { SilvicError } from "@silvic/wire";
import { nameValue, parseDuration } from "@silvic/wire/internal";

export type Environment = Readonly<Record<string, string | undefined>>;

export function readText(env: Environment, name: string): string | undefined {
  return env[name]?.trim() || undefined;
}

function read<T>(
  env: Environment,
  name: string,
  wanted: string,
  parse: (text: string) => T | undefined,
): T | undefined {
  const text = readText(env, name);
  const value = text === undefined ? undefined : parse(text);
  if (text === undefined || value !== undefined) return value;
  throw new SilvicError("config", `${name} must be ${wanted}, not ${nameValue(text)}`);
}

export function readCount(env: Environment, name: string): number | undefined {
  return read(env, name, "a whole number", (text) => (/^\d{1,15}$/.test(text) ? Number(text) : undefined));
}

export function readDuration(env: Environment, name: string): number | undefined {
  return read(env, name, "a time with its unit, such as 500ms, 90s, 10m or 1h, or Infinity", (text) =>
    text === "Infinity" ? Infinity : parseDuration(text),
  );
}

export function readSwitch(env: Environment, name: string): boolean | undefined {
  return read(env, name, "1 or 0", (text) =>
    /^(1|true|on)$/i.test(text) ? true : /^(0|false|off)$/i.test(text) ? false : undefined,
  );
}

export function readToken(env: Environment, name: string): bigint | undefined {
  const text = readText(env, name);
  if (text === undefined) return undefined;
  if (/^(\d{1,20}|0x[\da-f]{1,16})$/i.test(text) && BigInt(text) < 2n ** 64n) return BigInt(text);
  // Not quoted, in case the key was put there.
  throw new SilvicError("config", `${name} must be a whole number from 0 to 2^64 - 1, in decimal or 0x hex`);
}

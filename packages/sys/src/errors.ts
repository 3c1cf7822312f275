/** Errors in the shape of Node's own, so that `code` means the same on both back ends. */

import { constants } from "node:os";
import { getSystemErrorName } from "node:util";
import type { Address } from "./network.js";

export type SystemError = Error & { code: string; errno: number; syscall: string };

/** `errno` is negative, as the addon gives it, or a name. */
export function systemError(errno: number | keyof typeof constants.errno, syscall: string, at?: Address): SystemError {
  const number = typeof errno === "number" ? errno : -constants.errno[errno];
  const code = typeof errno === "string" ? errno : getSystemErrorName(number);
  const error = new Error(`${syscall} ${code}${at ? ` ${at.host}:${at.port}` : ""}`);
  return Object.assign(error, { code, errno: number, syscall }, at && { address: at.host, port: at.port });
}

export function outOfRange(message: string): RangeError {
  return Object.assign(new RangeError(message), { code: "ERR_OUT_OF_RANGE" });
}

export function wrongType(message: string): TypeError {
  return Object.assign(new TypeError(message), { code: "ERR_INVALID_ARG_TYPE" });
}

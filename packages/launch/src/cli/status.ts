/** The command's exit statuses, which follow the shell's and `timeout`'s. */

import { constants } from "node:os";
import type { LaunchError } from "../error.js";

export const USAGE_STATUS = 2;
const TIMEOUT_STATUS = 124;
const SIGNAL_BASE = 128;

export function exitStatus({ code, exitCode, signal }: LaunchError): number {
  if (signal !== undefined) return SIGNAL_BASE + constants.signals[signal];
  if (code === "config") return USAGE_STATUS;
  if (code === "timeout") return TIMEOUT_STATUS;
  return exitCode ?? 1;
}

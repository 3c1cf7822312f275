/** A process that cannot open another socket, or cannot do its half of a handshake: telling that from a peer's fault. */

import { readFileSync } from "node:fs";
import { SilvicError } from "@silvic/wire";
import { explain, retoldAs } from "@silvic/wire/internal";

/** A program may hold all its descriptors for a moment, so a shortage is a failure only once it has lasted this long. */
export const SHORTAGE_MS = 400;

const CODES = ["EMFILE", "ENFILE", "ENOMEM", "ENOBUFS"];

export function isShortage(error: unknown): error is NodeJS.ErrnoException {
  return CODES.includes((error as NodeJS.ErrnoException | undefined)?.code ?? "");
}

export function lacksTls(error: unknown): error is NodeJS.ErrnoException {
  return (error as NodeJS.ErrnoException | undefined)?.code === "ERR_TLS_SETUP";
}

/** Whether an error in a handshake comes from this process's code or runtime. No connection or peer gives these. */
export function isDefect(error: unknown): error is Error {
  return lacksTls(error) || /^(Type|Range|Reference|Syntax)Error$/.test((error as Error | undefined)?.name ?? "");
}

/** Read ahead, as reading it takes a descriptor. Only Linux shows it. */
const LIMIT = ((): string | undefined => {
  try {
    return /^Max open files +(\d+)/m.exec(readFileSync("/proc/self/limits", "utf8"))?.[1];
  } catch {
    return undefined;
  }
})();

/** `what` is what the rank cannot do, such as "connect to rank 2". */
export function ownFaultError(rank: number | undefined, what: string, cause: NodeJS.ErrnoException): SilvicError {
  const [who, peers] = rank === undefined ? ["this rank", []] : [`rank ${rank}`, [rank]];
  const code = isShortage(cause) ? "io" : "config";
  const error = new SilvicError(code, `cannot ${what}: ${reasonOf(cause, "this")}`, { rank, peers, cause });
  return retoldAs(error, `${who} cannot ${what}: ${reasonOf(cause, "its")}`);
}

function reasonOf(cause: NodeJS.ErrnoException, whose: "this" | "its"): string {
  if (!isShortage(cause)) return explain(cause);
  const advice =
    cause.code === "EMFILE"
      ? `${whose} process is at its limit of ${LIMIT ? `${LIMIT} ` : ""}open descriptors; raise \`ulimit -n\``
      : `${whose} host is out of ${cause.code === "ENFILE" ? "descriptors" : "memory"}`;
  return `${advice} (${explain(cause)})`;
}

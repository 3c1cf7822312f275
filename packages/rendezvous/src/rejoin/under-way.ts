/** The byte after the verdict on a "rejoin" or "recall" connection, which says how far the acceptor's job has come. */

import type { Stream } from "@silvic/sys";
import type { Deadline } from "@silvic/sys/internal";
import type { PurposeKind } from "@silvic/wire/internal";
import { readRecord } from "../records.js";

const [MEETING, UNDER_WAY] = [0, 1];

const asksIfUnderWay = (kind: PurposeKind): boolean => kind === "rejoin" || kind === "recall";

/** Empty for the other kinds. */
export function encodeUnderWay(kind: PurposeKind, underWay: boolean): Uint8Array {
  return asksIfUnderWay(kind) ? Uint8Array.of(underWay ? UNDER_WAY : MEETING) : new Uint8Array(0);
}

/** Whether the acceptor has said that its job is under way. */
export async function readUnderWay(deadline: Deadline, stream: Stream, kind: PurposeKind): Promise<boolean> {
  return asksIfUnderWay(kind) && (await readRecord(deadline, stream, 1))[0] === UNDER_WAY;
}

/** The first record on each of a group's connections: the versions of all that follows, and an offer of memory. */

import { SilvicError } from "@silvic/wire";
import { FRAMES_VERSION } from "./frame.js";

/** Covers the algorithms and the choice among them, as ranks that differ there would send each other the wrong frames. */
export const SCHEDULES_VERSION = 2;

export const OPENING_BYTES = 48;
const [OFFER_AT, SCHEDULES_AT] = [8, 44];

/** `offer` is for the transport to fill in and read. */
export function encodeOpening(offer?: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(OPENING_BYTES);
  const view = new DataView(bytes.buffer);
  view.setUint32(0, FRAMES_VERSION, true);
  view.setUint32(4, offer?.length ?? 0, true);
  if (offer) bytes.set(offer, OFFER_AT);
  view.setUint32(SCHEDULES_AT, SCHEDULES_VERSION, true);
  return bytes;
}

/** The offer, if there is one. */
export function decodeOpening(bytes: Uint8Array): Uint8Array | undefined {
  if (bytes.length !== OPENING_BYTES)
    throw new SilvicError("protocol", "the peer's first message on the link is cut short");
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  checkVersion("frames", view.getUint32(0, true), FRAMES_VERSION, "ring");
  checkVersion("schedules", view.getUint32(SCHEDULES_AT, true), SCHEDULES_VERSION, "ring");
  const end = OFFER_AT + view.getUint32(4, true);
  if (end > SCHEDULES_AT) throw new SilvicError("protocol", "the peer's first message on the link is malformed");
  return end === OFFER_AT ? undefined : bytes.subarray(OFFER_AT, end);
}

/** `owner` is the package that can change the format. */
export function checkVersion(format: string, theirs: number, ours: number, owner: string): void {
  if (theirs === ours) return;
  const advice = `install the same @silvic/${owner} on every rank`;
  throw new SilvicError("protocol", `the peer has ${format} of version ${theirs}, not ${ours}; ${advice}`);
}

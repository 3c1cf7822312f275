/** The first record on each of a group's connections: the version of all that follows, and an offer of memory. */

import { SilvicError } from "./error.js";

/** Raised whenever frames, notices or any schedule change, as ranks that differ there cannot work together. */
const VERSION = 2;

export const OPENING_BYTES = 48;
const OFFER_BYTES = 40;

/** `offer` is for the transport to fill in and read. */
export function encodeOpening(offer?: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(OPENING_BYTES);
  const view = new DataView(bytes.buffer);
  view.setUint32(0, VERSION, true);
  view.setUint32(4, offer?.length ?? 0, true);
  if (offer) bytes.set(offer, 8);
  return bytes;
}

/** The offer, if there is one. */
export function decodeOpening(bytes: Uint8Array): Uint8Array | undefined {
  if (bytes.length !== OPENING_BYTES) throw new SilvicError("protocol", "the link's opening is cut short");
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const [version, length] = [view.getUint32(0, true), view.getUint32(4, true)];
  if (version !== VERSION) {
    const advice = "install the same @silvic/ring on every rank";
    throw new SilvicError("protocol", `the peer has frame and schedule version ${version}, not ${VERSION}; ${advice}`);
  }
  if (length > OFFER_BYTES) throw new SilvicError("protocol", "the link's opening is malformed");
  return length === 0 ? undefined : bytes.subarray(8, 8 + length);
}

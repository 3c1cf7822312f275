/** With `encrypt`, a connection is TLS from its first byte, and the usual handshake follows inside. */

import { hkdfSync } from "node:crypto";
import type { Deadline, FrameStream } from "@silvic/sys/internal";
import { formatAddress } from "./address.js";
import type { Identity } from "./identity.js";
import { refusal } from "./introduce.js";

/** The first byte of a TLS client's hello. */
export const TLS_HANDSHAKE = 22;

/** So that TLS and the proof of the key never use the same secret. */
function secretOf({ key }: Identity): Uint8Array {
  return new Uint8Array(hkdfSync("sha256", key!, "", "silvic tls", 32));
}

/** Throws a `SilvicError` for a peer that cannot agree, and another error for a connection that broke. */
export async function encryptAsDialler(
  deadline: Deadline,
  stream: FrameStream,
  identity: Identity,
  peer: number,
): Promise<FrameStream> {
  try {
    return await deadline.network.encrypt!(stream, { secret: secretOf(identity) }, deadline.limits());
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    if (!code.startsWith("ERR_SSL_") && !(code === "EPROTO" && message.includes("SSL"))) throw error;
    // A plain peer answers with a verdict, in which TLS finds no version.
    const plain = /wrong.version.number|packet.length.too.long/i.test(`${code} ${message}`);
    const whom = `rank ${peer} at ${formatAddress(stream.remote)}`;
    throw refusal(identity.rank, peer, whom, plain ? "wrong-encryption" : "wrong-key", plain ? "" : TAMPERED);
  }
}

export async function encryptAsAcceptor(
  deadline: Deadline,
  stream: FrameStream,
  identity: Identity,
  heard: Uint8Array,
): Promise<FrameStream> {
  try {
    return await deadline.network.encrypt!(stream, { secret: secretOf(identity), heard }, deadline.limits());
  } catch (cause) {
    const isTls = (cause as NodeJS.ErrnoException).code?.startsWith("ERR_SSL_");
    throw isTls ? new Error(`wrong key${TAMPERED}`, { cause }) : cause;
  }
}

const TAMPERED = ", or a TLS handshake that was changed or replayed";

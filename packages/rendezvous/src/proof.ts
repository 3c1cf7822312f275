/**
 * Proof of the key. Each end's proof covers its role, both fresh nonces and every byte of the handshake before it,
 * so one that was recorded, or is reflected back, proves nothing.
 */

import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";

export const NONCE_BYTES = 32;
export const PROOF_BYTES = 32;

type Role = "dialler" | "acceptor";

export function freshNonce(): Uint8Array {
  return randomBytes(NONCE_BYTES);
}

export function prove(key: Uint8Array, role: Role, transcript: readonly Uint8Array[]): Uint8Array {
  const hmac = createHmac("sha256", key).update(`silvic ${role}\n`);
  for (const part of transcript) hmac.update(part);
  return hmac.digest();
}

export function isProof(proof: Uint8Array, key: Uint8Array, role: Role, transcript: readonly Uint8Array[]): boolean {
  return timingSafeEqual(proof, prove(key, role, transcript));
}

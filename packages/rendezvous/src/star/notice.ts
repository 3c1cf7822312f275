/** What rank 0 puts in a store: where it listens, a fresh token and, where that is safe, a fresh key. */

import { createHmac, randomBytes } from "node:crypto";
import { isEndpoint, type Endpoint } from "../endpoint.js";
import type { Identity } from "../identity.js";

export interface CoordinatorNotice {
  silvic: 1;
  endpoint: Endpoint;
  /** Both in hex. */
  token: string;
  key?: string | undefined;
  /** The world of a rank 0 that is waiting for a meeting, and would rejoin a running job of that world instead. */
  rejoins?: number | undefined;
}

export function freshNotice(endpoint: Endpoint, withKey: boolean): CoordinatorNotice {
  return {
    silvic: 1,
    endpoint,
    token: randomBytes(8).toString("hex"),
    key: withKey ? randomBytes(32).toString("hex") : undefined,
  };
}

export function formatNotice(notice: CoordinatorNotice): string {
  return `${JSON.stringify(notice)}\n`;
}

export function parseNotice(text: string): CoordinatorNotice | undefined {
  try {
    const notice = JSON.parse(text) as CoordinatorNotice;
    const sound = notice.silvic === 1 && isEndpoint(notice.endpoint) && /^[0-9a-f]{16}$/.test(notice.token);
    return sound && (notice.key === undefined || /^[0-9a-f]{64}$/.test(notice.key)) ? notice : undefined;
  } catch {
    return undefined;
  }
}

/** The user's own token and key still count, mixed with the notice's, and are never written down. */
export function identityUnder(notice: CoordinatorNotice, identity: Identity): Identity {
  const fresh = notice.key === undefined ? undefined : Buffer.from(notice.key, "hex");
  const key =
    fresh && identity.key ? createHmac("sha256", identity.key).update(fresh).digest() : (fresh ?? identity.key);
  return { ...identity, token: identity.token ^ BigInt(`0x${notice.token}`), key };
}

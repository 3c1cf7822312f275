/** TLS 1.3 with a pre-shared key, from `node:tls`. There are no certificates: only the key says who the peer is. */

import type { Socket } from "node:net";
import type * as Tls from "node:tls";
import { systemError } from "../errors.js";
import { JS_RUNTIME } from "../js-runtime.js";
import type { Kernels } from "../kernels.js";
import type { TlsSide, WaitOptions } from "../network.js";
import { startTimer } from "../waiting.js";
import { PortableStream } from "./tcp.js";

/** A key from OpenSSL's callback goes with SHA-256, and so with this cipher. */
const SETTINGS = { ciphers: "TLS_AES_128_GCM_SHA256", minVersion: "TLSv1.3", maxVersion: "TLSv1.3" } as const;

/** Loaded late, as it takes some milliseconds that most programs can save. */
let loading: Promise<Loaded> | undefined;

interface Loaded {
  tls: typeof Tls;
  secureContext: Tls.SecureContext;
}

/** It takes over the socket that `detach` gives, also if it fails. Where this runtime has no TLS, the code is ERR_TLS_SETUP. */
export async function encryptSocket(
  detach: () => Socket,
  kernels: Kernels,
  side: TlsSide,
  options: WaitOptions,
): Promise<PortableStream> {
  const { tls, secureContext } = await (loading ??= load());
  const [socket, psk] = [detach(), Buffer.from(side.secret)];
  socket.unref().on("error", () => {});
  // The peer may have hung up meanwhile.
  if (socket.destroyed) throw systemError("ECONNRESET", "read");
  if (side.heard) socket.unshift(side.heard);
  const secure = side.heard
    ? new tls.TLSSocket(socket, { secureContext, isServer: true, pskCallback: () => psk } as Tls.TLSSocketOptions)
    : tls.connect({
        socket,
        secureContext,
        pskCallback: () => ({ psk, identity: "silvic" }),
        checkServerIdentity: () => undefined,
      });
  return handshake(secure, kernels, side, options);
}

async function load(): Promise<Loaded> {
  try {
    // They ignore the key, so their handshakes would fail as if the peer had another.
    if (JS_RUNTIME.name !== "Node")
      throw new Error(`${JS_RUNTIME.title} has no TLS 1.3 with a pre-shared key; run on Node, or without \`encrypt\``);
    const tls = await import("node:tls");
    return { tls, secureContext: tls.createSecureContext(SETTINGS) };
  } catch (cause) {
    const error = new Error(`TLS could not be set up: ${(cause as Error).message}`, { cause });
    throw Object.assign(error, { code: "ERR_TLS_SETUP" });
  }
}

function handshake(
  secure: Tls.TLSSocket,
  kernels: Kernels,
  side: TlsSide,
  options: WaitOptions,
): Promise<PortableStream> {
  const { signal } = options;
  return new Promise((resolve, reject) => {
    function settle(): void {
      stopTimer();
      signal?.removeEventListener("abort", abort);
      secure
        .off("close", closed)
        .off("error", fail)
        .on("error", () => {});
    }
    function fail(error: Error): void {
      settle();
      secure.destroy();
      reject(error);
    }
    const abort = (): void => fail(signal?.reason as Error);
    const closed = (): void => fail(systemError("ECONNRESET", "read"));
    const stopTimer = startTimer(options, () => fail(systemError("ETIMEDOUT", "read")));
    secure.on("error", fail).on("close", closed);
    secure.once(side.heard ? "secure" : "secureConnect", () => {
      // A peer with a certificate and no key would get this far too.
      if (!secure.isSessionReused())
        return fail(Object.assign(new Error("the key was not used"), { code: "ERR_SSL_NO_KEY" }));
      settle();
      // Node tells a server of a bad record only once it is known to have been handed to its user.
      (secure as { _releaseControl?: () => void })._releaseControl?.();
      resolve(new PortableStream(secure, kernels));
    });
    secure.on("_tlsError", (error: Error) => secure.listeners("error").includes(fail) && fail(error));
    signal?.addEventListener("abort", abort);
    if (signal?.aborted) abort();
  });
}

/** TLS 1.3 with a pre-shared key, from `node:tls`. There are no certificates: only the key says who the peer is. */

import type { Socket } from "node:net";
import type * as Tls from "node:tls";
import { systemError } from "../errors.js";
import type { Kernels } from "../kernels.js";
import type { TlsSide, WaitOptions } from "../network.js";
import { startTimer } from "../waiting.js";
import { PortableStream } from "./tcp.js";

/** A key from OpenSSL's callback goes with SHA-256, and so with this cipher. */
const SETTINGS = { ciphers: "TLS_AES_128_GCM_SHA256", minVersion: "TLSv1.3", maxVersion: "TLSv1.3" } as const;

/** Loaded late, as it takes some milliseconds that most programs can save. */
let loading: Promise<{ tls: typeof Tls; secureContext: Tls.SecureContext }> | undefined;

/**
 * It takes over the socket that `detach` gives, also if it fails. An error that is neither the system's nor the peer's
 * has the code ERR_TLS_SETUP.
 */
export async function encryptSocket(
  detach: () => Socket,
  kernels: Kernels,
  side: TlsSide,
  options: WaitOptions,
): Promise<PortableStream> {
  let socket, secure;
  try {
    loading ??= import("node:tls").then((tls) => ({ tls, secureContext: tls.createSecureContext(SETTINGS) }));
    const { tls, secureContext } = await loading;
    const psk = Buffer.from(side.secret);
    socket = detach();
    // The peer may have hung up already, and nothing may be made of a socket that has gone.
    if (socket.destroyed) throw systemError("ECONNRESET", "read");
    socket.unref().on("error", () => {});
    if (side.heard) socket.unshift(side.heard);
    secure = side.heard
      ? new tls.TLSSocket(socket, { secureContext, isServer: true, pskCallback: () => psk } as Tls.TLSSocketOptions)
      : tls.connect({
          socket,
          secureContext,
          pskCallback: () => ({ psk, identity: "silvic" }),
          checkServerIdentity: () => undefined,
        });
  } catch (cause) {
    socket?.destroy();
    const { syscall, message } = cause as NodeJS.ErrnoException;
    throw syscall
      ? cause
      : Object.assign(new Error(`TLS could not be set up: ${message}`, { cause }), { code: "ERR_TLS_SETUP" });
  }
  return handshake(secure, kernels, side, options);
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

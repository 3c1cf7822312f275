/**
 * The handshake that opens each of silvic's connections, and the error type `SilvicError`. It does no I/O.
 *
 * @packageDocumentation
 */

export { type ErrorCode, SilvicError } from "./error.js";
export { decodeHello, decodeVerdict, encodeHello, encodeVerdict, judge } from "./handshake.js";
export type { Expectation, Hello, Verdict, VerdictStatus } from "./handshake.js";

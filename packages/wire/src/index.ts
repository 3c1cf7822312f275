export { type ErrorCode, SilvicError } from "./error.js";
export { decodeHello, decodeVerdict, encodeHello, encodeVerdict, judge } from "./handshake.js";
export type { Expectation, Hello, Verdict, VerdictStatus } from "./handshake.js";

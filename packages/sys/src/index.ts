/**
 * Non-blocking TCP: `read` and `write` return at once, and `poll` and `wait` say which sockets are ready.
 *
 * @packageDocumentation
 */

export { READABLE, WRITABLE } from "./network.js";
export type { Address, Interest, Limits, Server, Stream, WaitOptions } from "./network.js";
export { backend, connect, listen, poll, wait } from "./sockets.js";

/** For silvic's own packages. Not a public interface. */

export { type Cause, causeOf, errorOf, isCause } from "./cause.js";
export { abortedBy, checkDuration, checkLimits, checkOptions } from "./checks.js";
export { explain, retoldAs } from "./error.js";
export { decodeExchanged, decodeJson, encodeExchanged, encodeJson } from "./exchange.js";
export { HELLO_BYTES, incompatibility, startsLikeRecord, VERDICT_BYTES } from "./handshake.js";
export { encodeMessage, joinBytes, MessageDecoder } from "./message.js";
export { nameDuration, nameRanks, nameValue, parseDuration } from "./phrases.js";
export { CHANNELS, decodePurpose, encodePurpose, type Purpose, type PurposeKind } from "./purpose.js";

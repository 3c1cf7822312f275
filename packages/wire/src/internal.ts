/** For silvic's own packages. Not a public interface. */

export { type Cause, causeOf, errorOf, isCause } from "./cause.js";
export { explain } from "./error.js";
export { decodeExchanged, decodeJson, encodeExchanged, encodeJson } from "./exchange.js";
export { COUNT_WORD, decodeHeader, digestOf, encodeHeader, nameCall } from "./frame.js";
export { ELEMENT_TYPES, HEADER_BYTES, HEADER_WORDS, LENGTH_WORD, OPERATORS, SEQUENCE_WORD } from "./frame.js";
export type { Collective, ElementType, Operator, Signature } from "./frame.js";
export { HELLO_BYTES, incompatibility, startsLikeRecord, VERDICT_BYTES } from "./handshake.js";
export { encodeMessage, joinBytes, MessageDecoder } from "./message.js";
export { decodeNotice, type Goodbye, type Notice, type Status } from "./notice.js";
export { decodeOpening, encodeOpening, OPENING_BYTES } from "./opening.js";
export { nameDuration, nameRanks, nameValue } from "./phrases.js";
export { CHANNELS, decodePurpose, encodePurpose, type Purpose, type PurposeKind } from "./purpose.js";

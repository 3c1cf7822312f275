/** For silvic's own packages. Not a public interface. */

export { formatAddress, parsePorts } from "./address.js";
export { type Arrangement, arrangementOf, meet } from "./arrangement.js";
export { dial } from "./dial.js";
export type { Caller } from "./greet.js";
export { identify, type Identity, systemNetwork } from "./identity.js";
export { introduce, refusalOf } from "./introduce.js";
export { askLauncher } from "./launchers/ask.js";
export { launcherName } from "./launchers/detect.js";
export { type Environment, readCount, readDuration, readSwitch, readText } from "./launchers/variables.js";
export { acceptorOf, bindListener } from "./listener.js";
export { hostId, loopbackId } from "./machine.js";
export { type Meeting, meetOrFindJob } from "./meeting.js";
export { MessageStream } from "./messages.js";
export { readRecord, writeRecord } from "./records.js";
export { ownFaultError } from "./own-faults.js";
export { withDeadline } from "./time-limit.js";
export { addressesOf, type Endpoint, isEndpoint } from "./endpoint.js";
export type { Contact } from "./star/open.js";
export { canRejoinAt, dialAsNewcomer, Entrance, listenAsNewcomer, type Whereabouts } from "./newcomers.js";

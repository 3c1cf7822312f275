/** What ranks tell each other on control connections, each a message of JSON. */

import { SilvicError } from "@silvic/wire";
import { type Cause, decodeJson, isCause } from "@silvic/wire/internal";

/** The group has failed. */
export interface Abort {
  kind: "abort";
  cause: Cause;
}

/** A rank has left in good order. It fails only what would have needed the rank later. */
export interface Goodbye {
  kind: "goodbye";
  rank: number;
  /** "closed", or "exited with code 3". */
  how: string;
  /** The number of the last collective that it finished. */
  finished: number;
  /** Point-to-point messages that it finished. */
  messages: [peer: number, sent: number, received: number][];
}

/** Where a rank is. One with a higher round than any before also asks every rank for its own. */
export interface Status {
  kind: "status";
  rank: number;
  round: number;
  /** The numbers of the last collectives that it began and finished, and the former's name. */
  begun: number;
  finished: number;
  call: string;
  /** The ranks for which its sends and recvs wait. */
  partners: number[];
  /** Those of them for which a recv waits. */
  receiving: number[];
  /** The rank whose frame its collective waits for, if any. */
  reading: number | null;
  /** The ranks to which it is still dialling a link. */
  opening: number[];
  /** Whether it has a call pending in its group's parent or in a subgroup. */
  elsewhere: boolean;
  /** Bytes on its data links: the one that it is reading, and those whose readers are known to be owed bytes. */
  traffic: [peer: number, written: number, read: number][];
  /** The same for its links for sends and recvs. */
  mail: [peer: number, written: number, read: number][];
  /** Whole milliseconds since any of its calls in this group last moved. */
  quiet: number;
}

/** A row to add to a rank's status: it has since heard that the peer waits for bytes that it had written. */
export interface Owed {
  kind: "owed";
  rank: number;
  round: number;
  links: "traffic" | "mail";
  row: [peer: number, written: number, read: number];
}

export type ControlNotice = Abort | Goodbye | Status | Owed;

export function decodeNotice(body: Uint8Array, world: number): ControlNotice {
  const notice = decodeJson(body) as ControlNotice | null;
  if (!notice || !isSound(notice, world)) throw new SilvicError("protocol", "a control message is malformed");
  return notice;
}

function isSound(notice: ControlNotice, world: number): boolean {
  const isRank = (value: unknown): boolean => Number.isInteger(value) && Number(value) >= 0 && Number(value) < world;
  const isList = (list: unknown, test: (item: unknown) => boolean): boolean => Array.isArray(list) && list.every(test);
  const isTally = (row: unknown): boolean => isList(row, Number.isInteger) && (row as number[]).length === 3;
  switch (notice.kind) {
    case "abort":
      return isCause(notice.cause);
    case "goodbye":
      return (
        isRank(notice.rank) &&
        typeof notice.how === "string" &&
        Number.isInteger(notice.finished) &&
        isList(notice.messages, isTally)
      );
    case "status":
      return (
        isRank(notice.rank) &&
        [notice.round, notice.begun, notice.finished, notice.quiet].every(Number.isInteger) &&
        typeof notice.call === "string" &&
        isList(notice.partners, isRank) &&
        isList(notice.receiving, isRank) &&
        isList(notice.opening, isRank) &&
        typeof notice.elsewhere === "boolean" &&
        (notice.reading === null || isRank(notice.reading)) &&
        isList(notice.traffic, isTally) &&
        isList(notice.mail, isTally)
      );
    case "owed":
      return (
        isRank(notice.rank) &&
        Number.isInteger(notice.round) &&
        (notice.links === "traffic" || notice.links === "mail") &&
        isTally(notice.row)
      );
    default:
      return false;
  }
}

/** A message is one frame of a whole array. Its header is its envelope, and has its tag, its type and its length. */

import {
  ELEMENT_BYTES,
  ELEMENT_TYPES,
  type ElementType,
  type BlockOffer,
  WHOLE,
  WrongFrame,
} from "@silvic/sys/internal";
import { type Plan, planOf } from "../execution/plan.js";
import { encodeHeader } from "../protocol/frame.js";
import { DATA, Planner, span } from "../schedules/schedule.js";

/** A serialized value counts in bytes. */
export type MessageType = ElementType | "object";

export interface Envelope {
  tag: number;
  type: MessageType | undefined;
  length: number;
  bytes: number;
}

/** The words of a header that have the call's number, the type and the two halves of the tag. */
const [SEQUENCE, KINDS, TAG_LOW, TAG_HIGH] = [0, 1, 5, 6];

/** A program may give each message a new tag. */
const MOST_TAGS = 64;

const TYPES: readonly MessageType[] = [...ELEMENT_TYPES, "object"];
const HEADERS = TYPES.map((type) =>
  encodeHeader({ collective: "message", type: type === "object" ? undefined : type }),
);
const KIND_WORDS = HEADERS.map((header) => header[KINDS]);

interface MessagePlan extends Plan {
  readonly tag: number;
  readonly type: MessageType | undefined;
}

/** The plans that send to one peer, or receive from one. They differ only in their headers. */
export class MessagePlans {
  /** Its header is no message's, so it stops at each envelope. */
  readonly peek: MessagePlan;
  private last: MessagePlan;
  private readonly byTag = new Map<number, MessagePlan>();

  constructor(how: "send" | "receive", peer: number) {
    const planner = new Planner();
    planner[how](peer, span(DATA, 0, WHOLE));
    const plan = planOf(how, { collective: "message", root: 0 }, { type: "uint8" }, planner.schedule);
    this.last = this.peek = withHeader(plan, plan.header, 0, undefined);
  }

  planFor(tag: number, type: MessageType): Plan {
    const { last } = this;
    return last.tag === tag && last.type === type ? last : (this.last = this.another(tag, type));
  }

  /** Throws if the header is not that of a message of this number. */
  open({ peer, header, bytes }: BlockOffer, sequence: number): Envelope {
    const tag = header[TAG_HIGH]! * 2 ** 32 + (header[TAG_LOW]! >>> 0);
    const type = TYPES[KIND_WORDS.indexOf(header[KINDS])];
    const length = type === undefined || type === "object" ? bytes : bytes / ELEMENT_BYTES[type];
    const inTurn = header[SEQUENCE] === (sequence | 0);
    if (!type || !inTurn || !Number.isSafeInteger(length) || !Number.isSafeInteger(tag))
      throw new WrongFrame(peer, header);
    return { tag, type, length, bytes };
  }

  private another(tag: number, type: MessageType): MessagePlan {
    const known = this.byTag.get(tag);
    if (known?.type === type) return known;
    if (this.byTag.size >= MOST_TAGS) this.byTag.clear();
    const header = HEADERS[TYPES.indexOf(type)]!.slice();
    header[TAG_LOW] = tag;
    header[TAG_HIGH] = Math.floor(tag / 2 ** 32);
    const plan = withHeader(this.peek, header, tag, type);
    this.byTag.set(tag, plan);
    return plan;
  }
}

function withHeader(plan: Plan, header: Int32Array, tag: number, type: MessageType | undefined): MessagePlan {
  const { table, countStep, signature, algorithm } = plan;
  return { table, header, countStep, linked: false, signature, algorithm, tag, type };
}

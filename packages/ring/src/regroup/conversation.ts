/** A connection on which members, or a member and a newcomer, talk of the next generation. Each message is JSON. */

import { isEndpoint, MessageStream } from "@silvic/rendezvous/internal";
import type { FrameStream, Network } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { decodeJson, encodeJson, encodeMessage } from "@silvic/wire/internal";
import { FRAMES_VERSION } from "../protocol/frame.js";
import { checkVersion } from "../protocol/opening.js";
import type { Generation, Newcomer, RegroupOffer, Shortfall } from "./generation.js";

/** A proposal, and the ballot in which it was accepted. */
export interface Accepted {
  ballot: number;
  next: Generation;
}

export type RegroupMessage =
  // From the dialler. `generation` is the one that is ending.
  | { kind: "hello"; generation: number }
  | { kind: "prepare"; ballot: number }
  | ({ kind: "accept"; dead: number[] } & Accepted)
  | { kind: "failed"; shortfall: Shortfall }
  // From the acceptor.
  | { kind: "promise"; ballot: number; offer: RegroupOffer; accepted?: Accepted | undefined }
  | { kind: "accepted"; ballot: number }
  | { kind: "outbid"; ballot: number }
  | { kind: "dead"; ids: number[] }
  // From either, and to a newcomer.
  | { kind: "decided"; next: Generation }
  // A member greets a newcomer, which then says where it listens.
  | ({ kind: "welcome"; version: number; world: number } & Pick<Generation, "members" | "earlierJoins">)
  | ({ kind: "waiting" } & Newcomer);

/** A generation of the largest world. */
const LARGEST_WORD = 32 * 2 ** 20;

export class Conversation {
  private readonly messages: MessageStream;

  constructor(network: Network, stream: FrameStream) {
    this.messages = new MessageStream(network, stream, LARGEST_WORD);
  }

  say(message: RegroupMessage): void {
    this.messages.post(encodeMessage([encodeJson(message)]));
  }

  /** Resolves, to the reason, when the connection has ended. */
  listen(hear: (message: RegroupMessage) => void): Promise<Error> {
    return new Promise((resolve) =>
      this.messages.follow(
        (bytes) => hear(decodeRegroupMessage(bytes)),
        (error) => (void this.close(), resolve(error)),
      ),
    );
  }

  close(): Promise<void> {
    return this.messages.close();
  }
}

export function decodeRegroupMessage(bytes: Uint8Array): RegroupMessage {
  const message = decodeJson(bytes) as RegroupMessage | null;
  if (message?.kind === "welcome") checkVersion("frames", message.version, FRAMES_VERSION, "ring");
  if (message && isSound(message)) return message;
  throw new SilvicError("protocol", "a message of a regroup is malformed");
}

const isList = (list: unknown, test: (item: never) => boolean): boolean =>
  Array.isArray(list) && list.every((item) => test(item as never));
const areIds = (ids: unknown): boolean => isList(ids, Number.isInteger);
const isNewcomer = (newcomer: Newcomer | null): boolean =>
  typeof newcomer?.nonce === "string" && isEndpoint(newcomer.endpoint);
const areListed = (members: unknown): boolean =>
  isList(
    members,
    (member: Generation["members"][number] | null) =>
      areIds([member?.id, member?.channel]) && isEndpoint(member!.endpoint),
  );

function isGeneration(next: Generation | undefined): boolean {
  return (
    [[next?.number, next?.nextId, next?.earlierJoins], next?.lost, next?.joined].every(areIds) &&
    areListed(next!.members) &&
    isList(next!.badLinks, (link: Generation["badLinks"][number] | null) => areIds(link?.ends) && areIds([link!.age]))
  );
}

function isSound(message: RegroupMessage): boolean {
  switch (message.kind) {
    case "hello":
      return areIds([message.generation]);
    case "prepare":
    case "accepted":
    case "outbid":
      return areIds([message.ballot]);
    case "accept":
      return areIds([message.ballot]) && areIds(message.dead) && isGeneration(message.next);
    case "failed":
      return [message.shortfall?.reached, message.shortfall?.missing].every(areIds);
    case "dead":
      return areIds(message.ids);
    case "promise":
      return (
        areIds([message.ballot, message.offer?.channel, message.offer?.worked]) &&
        areIds(message.offer.badLink) &&
        (message.offer.newcomers === null || isList(message.offer.newcomers, isNewcomer)) &&
        (message.accepted === undefined || (areIds([message.accepted?.ballot]) && isGeneration(message.accepted.next)))
      );
    case "decided":
      return isGeneration(message.next);
    case "welcome":
      return areIds([message.world, message.earlierJoins]) && areListed(message.members);
    case "waiting":
      return isNewcomer(message);
    default:
      return false;
  }
}

/** Who is holding a stalled call up, given what the ranks have said. A rank that only waits for another is not. */

import { nameRanks } from "@silvic/wire/internal";
import type { Partner } from "../execution/pending.js";
import type { Status } from "../protocol/notice.js";

export interface Evidence {
  /** By rank, the asker's included. "left" has said goodbye; "silent" has not answered. */
  ranks: readonly (Status | "left" | "silent")[];
  asker: number;
  /** The peer of the stalled send or recv; undefined for a collective. */
  partner: Partner;
  /** Whether bytes moved while the ranks were being asked. */
  moving: boolean;
}

export interface Blame {
  peers: number[];
  why: string;
  /** The two peers are the ends of a link that is at fault. */
  link?: true;
  /** The peers are only waiting in another group, whose own timeout may be about to name the real cause. */
  doubtful?: boolean;
}

/** Past this many, ranks are listed and no more. */
const MOST_DESCRIBED = 4;

const LOOK = "look at the network between them";

/**
 * A rank that has not answered after this long is silent. The others answer at different moments within it, so their
 * counts of bytes can be compared only if they have been quiet for longer.
 */
export const ANSWER_MS = 600;

export function blame(evidence: Evidence): Blame {
  const { ranks, asker, partner, moving } = evidence;
  const own = ranks[asker] as Status;
  const direct = partner === undefined ? notArrived(ranks, own) : partner === "any" ? own.partners : [partner];

  const reached = new Set(direct);
  // Ranks that are in the same collective wait for the same ranks.
  const followed = new Set<number>();
  for (const rank of reached) {
    const status = ranks[rank]!;
    if (typeof status !== "object") continue;
    const fresh = status.begun > status.finished && !followed.has(status.begun);
    if (fresh) followed.add(status.begun);
    for (const next of [...(fresh ? notArrived(ranks, status) : []), ...status.partners]) reached.add(next);
  }
  const roots = [...reached].filter((rank) => ranks[rank] === "silent" || isIdle(ranks[rank]!));
  // The sender of a message that is stuck on its way may well be idle.
  const lostMail = roots.some((rank) => ranks[rank] === "silent") ? undefined : stuckMessage(evidence, reached);
  if (lostMail) return lostMail;
  if (roots.length > 0) return { peers: roots, why: describe(roots, ranks, own) };

  const network = moving ? undefined : (stuckFrame(evidence, reached) ?? stuckDial(evidence, reached));
  if (network) return network;
  const doubtful = [...reached].some((rank) => (ranks[rank] as Status).elsewhere);
  if (direct.length > 0) return { peers: direct, why: describe(direct, ranks, own), doubtful };
  const peers = own.reading === null ? [] : [own.reading];
  return { peers, why: `every rank is in the call${moving ? ", and data is still moving" : ""}` };
}

function isIdle(status: Evidence["ranks"][number]): boolean {
  if (typeof status !== "object") return false;
  return status.begun === status.finished && status.partners.length === 0 && !status.elsewhere;
}

/** The ranks that are not known to have begun the collective that `waiter` is in. */
function notArrived(ranks: Evidence["ranks"], waiter: Status): number[] {
  return [...ranks.keys()].filter((rank) => {
    const other = ranks[rank]!;
    return other === "silent" || (other !== "left" && other.begun < waiter.begun);
  });
}

/** A recv that holds the asker up waits for bytes that were sent long ago. */
function stuckMessage({ ranks, asker, partner }: Evidence, reached: Set<number>): Blame | undefined {
  for (const reader of answered(ranks)) {
    const senders = reader.receiving.filter(
      (from) => reached.has(reader.rank) || (reader.rank === asker && (from === partner || partner === "any")),
    );
    const from = senders.find((from) => [reader, ranks[from]!].every(isSettled) && isOwed(ranks, from, reader, "mail"));
    if (from !== undefined) return undelivered(from, reader.rank);
  }
  return undefined;
}

/** A collective that holds the asker up waits, on some rank, for bytes that have been written. */
function stuckFrame(evidence: Evidence, reached: Set<number>): Blame | undefined {
  if (!waitsOnCollective(evidence, reached)) return undefined;
  const { ranks } = evidence;
  const reader = answered(ranks).find((rank) => rank.reading !== null && isOwed(ranks, rank.reading, rank, "traffic"));
  return reader && undelivered(reader.reading!, reader.rank);
}

function stuckDial(evidence: Evidence, reached: Set<number>): Blame | undefined {
  const { ranks, asker, partner } = evidence;
  const anyone = waitsOnCollective(evidence, reached);
  const dialler = answered(ranks).find(
    (status) =>
      status.opening.length > 0 &&
      (anyone || [asker, partner].includes(status.rank) || (reached.has(status.rank) && isSettled(status))),
  );
  if (!dialler) return undefined;
  const peers = [dialler.rank, dialler.opening[0]!];
  return {
    peers,
    link: true,
    why: `rank ${peers[0]} cannot open a link to rank ${peers[1]}; ${LOOK}, and at their \`ulimit -n\``,
  };
}

/** The asker is in a collective, or its message waits for a rank that is in one which has come to a stop. */
function waitsOnCollective({ ranks, partner }: Evidence, reached: Set<number>): boolean {
  if (partner === undefined) return true;
  const inside = answered(ranks).filter(({ begun, finished }) => begun > finished);
  return inside.some(({ rank }) => reached.has(rank)) && inside.every(isSettled);
}

function isOwed(ranks: Evidence["ranks"], from: number, reader: Status, links: "traffic" | "mail"): boolean {
  const writer = ranks[from]!;
  // It has left, and so had written all that was due. A silent rank is named before any link is looked at.
  if (typeof writer !== "object") return true;
  const [, written = 0] = writer[links].find(([peer]) => peer === reader.rank) ?? [];
  const [, , read = 0] = reader[links].find(([peer]) => peer === from) ?? [];
  return written > read;
}

function undelivered(from: number, to: number): Blame {
  return { peers: [from, to], link: true, why: `what rank ${from} sent has not reached rank ${to}; ${LOOK}` };
}

function answered(ranks: Evidence["ranks"]): Status[] {
  return ranks.filter((status) => typeof status === "object");
}

function isSettled(status: Evidence["ranks"][number]): boolean {
  return typeof status !== "object" || status.quiet >= ANSWER_MS;
}

function describe(culprits: number[], ranks: Evidence["ranks"], own: Status): string {
  const sentences = new Map<string, number[]>();
  for (const rank of culprits) {
    const sentence = whereabouts(ranks[rank]!, own);
    if (!sentences.get(sentence)?.push(rank)) sentences.set(sentence, [rank]);
  }
  if (sentences.size > MOST_DESCRIBED) return `waiting for ${nameRanks(culprits)}`;
  return `waiting for ${[...sentences].map(([sentence, group]) => `${nameRanks(group)} (${sentence})`).join(" and ")}`;
}

function whereabouts(status: Evidence["ranks"][number], own: Status): string {
  if (status === "left") return "has left";
  if (status === "silent") {
    // No collective ends anywhere until every rank has begun it.
    const known = own.finished > 0 ? `call ${own.finished}` : "the join";
    return `not answering: stopped, cut off, or busy without turning the event loop; last seen at ${known}`;
  }
  const last = status.begun > 0 ? `last call was call ${status.begun}, ${status.call}` : "no call since the join";
  if (status.elsewhere) return `in a call of another group; in this group, ${last}`;
  return status.partners.length > 0 ? `in a send or recv with ${nameRanks(status.partners)}; ${last}` : last;
}

/** Who is holding a stalled call up, given what the ranks have said. A rank that only waits for another is not. */

import { nameRanks, type Status } from "@silvic/wire/internal";

export interface Evidence {
  /** By rank, the asker's included. "left" has said goodbye; "silent" has not answered. */
  ranks: readonly (Status | "left" | "silent")[];
  asker: number;
  /** The peer of the stalled send or recv; undefined for a collective. */
  partner: number | undefined;
  /** Whether bytes moved while the ranks were being asked. */
  moving: boolean;
}

export interface Blame {
  peers: number[];
  why: string;
  /** The peers are only waiting in another group, whose own timeout may be about to name the real cause. */
  doubtful?: boolean;
}

/** Past this many, ranks are listed and no more. */
const MOST_DESCRIBED = 4;

export function blame({ ranks, asker, partner, moving }: Evidence): Blame {
  const own = ranks[asker] as Status;
  const direct = partner === undefined ? notArrived(ranks, own) : [partner];

  const reached = new Set(direct);
  for (const rank of reached) {
    const status = ranks[rank]!;
    if (typeof status === "object")
      for (const next of [...notArrived(ranks, status), ...status.partners]) reached.add(next);
  }
  const roots = [...reached].filter((rank) => ranks[rank] === "silent" || isIdle(ranks[rank]!));
  if (roots.length > 0) return { peers: roots, why: describe(roots, ranks, own) };

  const stuck = moving || partner !== undefined ? undefined : stuckLink(ranks);
  if (stuck) {
    const [from, to] = stuck;
    return { peers: stuck, why: `what rank ${from} sent has not reached rank ${to}; look at the network between them` };
  }
  const doubtful = [...reached].some((rank) => (ranks[rank] as Status).elsewhere);
  const dialler = ranks.find((status) => typeof status === "object" && status.opening.length > 0) as Status | undefined;
  if (dialler && !moving && (partner === undefined || [asker, partner].includes(dialler.rank))) {
    const peers = [dialler.rank, dialler.opening[0]!];
    return { peers, why: `rank ${peers[0]} cannot open a link to rank ${peers[1]}; look at the network between them` };
  }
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
  if (waiter.begun === waiter.finished) return [];
  return [...ranks.keys()].filter((rank) => {
    const other = ranks[rank]!;
    return other === "silent" || (other !== "left" && other.begun < waiter.begun);
  });
}

/** A rank waits for bytes that its peer has written. */
function stuckLink(ranks: Evidence["ranks"]): number[] | undefined {
  for (const reader of ranks) {
    if (typeof reader !== "object" || reader.reading === null) continue;
    const writer = ranks[reader.reading]!;
    const [, , read = 0] = reader.traffic.find(([peer]) => peer === reader.reading) ?? [];
    // One that has left had written all that was due.
    const [, written = 0] =
      typeof writer === "object" ? (writer.traffic.find(([peer]) => peer === reader.rank) ?? []) : [0, Infinity];
    if (written > read) return [reader.reading, reader.rank];
  }
  return undefined;
}

function describe(culprits: number[], ranks: Evidence["ranks"], own: Status): string {
  const sentences = new Map<string, number[]>();
  for (const rank of culprits) {
    const sentence = whereabouts(ranks[rank]!, own);
    sentences.set(sentence, [...(sentences.get(sentence) ?? []), rank]);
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
  if (status.elsewhere) return `in a call of another group; here, ${last}`;
  return status.partners.length > 0 ? `in a send or recv with ${nameRanks(status.partners)}; ${last}` : last;
}

/**
 * Who is in a generation, and the rule that makes the next one from the members that were reached. Nothing here waits or sends.
 *
 * The rule leaves no room for two groups: those who go on are a strict majority, or all the others are proven dead. A proof also
 * shows that the dead member never went on without its holder (see `lifelines.ts`).
 */

import type { Endpoint } from "@silvic/rendezvous/internal";
import type { Seat } from "../links/mesh.js";
import { FIRST_CHANNEL } from "../links/router.js";

export interface Listed extends Seat {
  endpoint: Endpoint;
}

export interface Newcomer {
  /** By which the member that it waits at knows it again. */
  nonce: string;
  endpoint: Endpoint;
}

export interface Generation {
  number: number;
  /** By rank. */
  members: (Listed & { nonce?: string })[];
  /** Ids, against the generation before. */
  lost: number[];
  joined: number[];
  nextId: number;
  /** How many groups the job's program had joined at its coordinator before this job. */
  earlierJoins: number;
  /** The links that failures have lately blamed, and for how many milliseconds the job has worked since. */
  badLinks: { ends: number[]; age: number }[];
}

/** What a member brings to a regroup. */
export interface RegroupOffer {
  /** The channel that it has reserved for the next generation. */
  channel: number;
  /** Null if none are to be let in this time. */
  newcomers: Newcomer[] | null;
  /** The ids at the ends of the link that its group's failure blamed; none if it blamed ranks. */
  badLink: number[];
  /** For how many milliseconds its group's calls went on moving; `BAD_LINK_MS` if the group did not fail. */
  worked: number;
  /** False if it never heard from all of its generation, which shows that none of that one's newcomers got in. */
  formed: boolean;
}

/** What a member knows when it proposes. */
export interface Census {
  offers: ReadonlyMap<number, RegroupOffer>;
  dead: ReadonlySet<number>;
  minWorld: number;
}

/** A link's bad record is forgotten once the job has worked for this long. */
export const BAD_LINK_MS = 600_000;

const MOST_BAD_LINKS = 16;

export function firstGeneration(members: Listed[], earlierJoins: number): Generation {
  return { number: 0, members, lost: [], joined: [], nextId: members.length, earlierJoins, badLinks: [] };
}

/** The members whose vote counts. */
export function votersOf({ members, joined }: Generation, offers: Census["offers"]): number[] {
  const formed = [...offers.values()].every((offer) => offer.formed);
  return members.map(({ id }) => id).filter((id) => formed || !joined.includes(id));
}

export function isQuorum(voters: readonly number[], has: (id: number) => boolean, dead: Census["dead"]): boolean {
  return 2 * voters.filter(has).length > voters.length || voters.every((id) => has(id) || dead.has(id));
}

/** Why there can be no next generation. */
export interface Shortfall {
  why: string;
  /** Ids. */
  reached: number[];
  missing: number[];
  /** Whether no other member could do better. */
  final: boolean;
}

export function nextGeneration(last: Generation, { offers, dead, minWorld }: Census): Generation | Shortfall {
  const voters = votersOf(last, offers);
  const reached = voters.filter((id) => offers.has(id) && !dead.has(id));
  const missing = voters.filter((id) => !reached.includes(id));
  const short = (why: string): Shortfall => ({ why, reached, missing, final: missing.every((id) => dead.has(id)) });
  if (!isQuorum(voters, (id) => reached.includes(id), dead))
    return short(
      `that is not a majority of the ${voters.length} ranks, and the ranks that did not answer may be continuing as a group of their own`,
    );

  const brought = reached.map((id) => offers.get(id)!);
  const { badLinks, dropped } = judgeLinks(last, reached, brought);
  const staying = last.members.filter(({ id }) => reached.includes(id) && id !== dropped);
  const admitting = brought.every((offer) => offer.newcomers !== null);
  const newcomers = admitting ? staying.flatMap(({ id }) => offers.get(id)!.newcomers!) : [];
  if (staying.length + newcomers.length < minWorld) return short(`that is fewer than minWorld, ${minWorld}`);

  return {
    number: last.number + 1,
    members: [
      ...staying.map(({ id, endpoint }) => ({ id, endpoint, channel: offers.get(id)!.channel })),
      ...newcomers.map((newcomer, at) => ({ ...newcomer, id: last.nextId + at, channel: FIRST_CHANNEL })),
    ],
    lost: last.members.filter((member) => !staying.includes(member)).map(({ id }) => id),
    joined: newcomers.map((_, at) => last.nextId + at),
    nextId: last.nextId + newcomers.length,
    earlierJoins: last.earlierJoins,
    badLinks,
  };
}

/** A link that fails twice in a short time would fail every generation, so its higher end is `dropped`. */
function judgeLinks(
  last: Generation,
  reached: number[],
  offers: RegroupOffer[],
): Pick<Generation, "badLinks"> & { dropped: number | undefined } {
  const worked = offers.reduce((least, offer) => Math.min(least, offer.worked), Infinity);
  const known = last.badLinks
    .map(({ ends, age }) => ({ ends, age: age + worked }))
    .filter(({ age }) => age < BAD_LINK_MS);
  const blamed = offers
    .map(({ badLink }) => ({ ends: badLink, age: 0 }))
    .filter(({ ends }) => ends.length === 2 && ends.every((id) => reached.includes(id)));
  const again = blamed.find(({ ends }) => known.some((link) => link.ends.join() === ends.join()));
  const latest = new Map([...known, ...blamed].map((link) => [link.ends.join(), link]));
  return { badLinks: [...latest.values()].slice(-MOST_BAD_LINKS), dropped: again?.ends[1] };
}

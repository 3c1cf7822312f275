/** Joining a job that is under way: waiting at one of its members until a regroup admits this process. */

import { type Contact, dialAsNewcomer, type Whereabouts } from "@silvic/rendezvous/internal";
import type { Deadline } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { explain } from "@silvic/wire/internal";
import { type Group, groupOf } from "./group.js";
import { Router } from "./links/router.js";
import type { PlaceClaim } from "./place-claim.js";
import { awaitAdmission } from "./regroup/lobby.js";
import { Regrouper } from "./regroup/regrouper.js";
import { Member } from "./session/member.js";
import { callRoll } from "./session/roll-call.js";
import type { JoinSettings } from "./settings.js";

const RETRY_MS = 10;

/** For a process that has no rank, and so can only be a newcomer. */
export async function joinLate(
  deadline: Deadline,
  settings: JoinSettings,
  coordinator: NonNullable<Whereabouts["coordinator"]>,
): Promise<Group> {
  const whereabouts = { coordinator, binding: settings.binding, allLocal: false };
  for (;;) {
    const contact = await dialAsNewcomer(deadline, settings.identity, coordinator).catch((cause: unknown) => {
      throw cause instanceof SilvicError ? foundNoJob(cause) : notLetIn(deadline);
    });
    const group = await enterThrough(deadline, settings, contact, whereabouts);
    if (group) return group;
  }
}

/**
 * A newcomer is in only once every member is known to know it. If that fails, or the member at `contact` goes, this
 * resolves to undefined after a pause: the process starts afresh, and gets another id. Only a process with a rank has a `place`.
 */
export async function enterThrough(
  deadline: Deadline,
  settings: JoinSettings,
  contact: Contact,
  whereabouts: Omit<Whereabouts, "notice">,
  place?: PlaceClaim,
): Promise<Group | undefined> {
  const earlierJoins = place?.earlierJoins ?? Infinity;
  const admission = await awaitAdmission(deadline, contact, settings.binding, earlierJoins).catch((error: unknown) => {
    throw error instanceof SilvicError ? error : notLetIn(deadline);
  });
  if (admission) {
    const { meeting, generation } = admission;
    const member = new Member(deadline.network, settings);
    try {
      member.router = new Router(meeting);
      member.startTrace(meeting.identity.rank, meeting.identity.world);
      const regrouper = new Regrouper(member, generation, { ...whereabouts, notice: contact.notice });
      member.regrouper = regrouper;
      await regrouper.tieLifelines();
      const session = regrouper.open();
      if (await callRoll(session, { timeout: deadline.remaining, signal: settings.limits.signal }).catch(() => false)) {
        if (place) member.atRelease(place.vacate);
        member.settleIn(session);
        await regrouper.announce();
        return groupOf(session);
      }
      await session.close();
    } catch (error) {
      member.release();
      throw error;
    }
    member.release();
  }
  await deadline.sleep(RETRY_MS).catch(() => {
    deadline.signal.throwIfAborted();
    throw notLetIn(deadline);
  });
  return undefined;
}

function foundNoJob(cause: SilvicError): SilvicError {
  if (cause.code === "aborted") return cause;
  const why = explain(cause).replace("rank 0 did not write its", "nobody wrote an").replace("rank 0", "a member");
  const advice = cause.code === "timeout" ? "; is the job running, and was it started with minWorld?" : "";
  return new SilvicError(cause.code, `this newcomer found no job to join: ${why}${advice}`, { cause });
}

function notLetIn({ within }: Deadline): SilvicError {
  return new SilvicError(
    "timeout",
    `the job did not let this newcomer in ${within}; a job admits newcomers only at a regroup or a commit`,
  );
}

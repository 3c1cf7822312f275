/** A member's way from one generation to the next. Between regroups it answers for the job: to newcomers, and to those left out. */

import { addressesOf, Entrance, type Whereabouts, withDeadline } from "@silvic/rendezvous/internal";
import type { Limits } from "@silvic/sys";
import { Deadline } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { explain, nameDuration, nameRanks } from "@silvic/wire/internal";
import { meeting } from "../calls/stages.js";
import { Call } from "../execution/call.js";
import { noteGeneration } from "../failure/blame-note.js";
import type { Router } from "../links/router.js";
import type { Member, Regrouping } from "../session/member.js";
import { callRoll } from "../session/roll-call.js";
import { Session } from "../session/session.js";
import { Agreement } from "./agreement.js";
import { Contacts } from "./contacts.js";
import { BAD_LINK_MS, type Generation, type Shortfall } from "./generation.js";
import { Lifelines } from "./lifelines.js";
import { Lobby } from "./lobby.js";
import { type VisitedMember, Visits } from "./visits.js";

/** The least that a new generation gets to link its ring, however little of the timeout is left. */
const FORMING_MS = 5000;

/** Once another member is regrouping, this one's group gets this long to end by itself. */
const CATCH_UP_MS = 500;

/** A failure that the member survives, and the ids that it blames. */
interface Loss {
  error: SilvicError;
  ids: number[];
}

/** A member that this one could not dial is blamed as gone. If it comes to the regroup all the same, the link is at fault. */
function suspectLink(own: number, { error, ids }: Loss): number[] {
  const isOwnDial = (error.cause as NodeJS.ErrnoException | undefined)?.syscall === "connect";
  return error.link ? ids : isOwnDial ? [own, ...ids].sort((a, b) => a - b) : [];
}

export class Regrouper implements Regrouping, VisitedMember {
  agreement: Agreement | undefined = undefined;
  private readonly lobby: Lobby;
  private readonly id: number;
  private readonly entrance: Entrance | undefined;
  private readonly lifelines: Lifelines | undefined;
  private readonly visits: Visits;
  private life: Deadline | undefined = undefined;
  /** The first in this generation, in a subgroup too. */
  private loss: Loss | undefined = undefined;
  private enteredAt: number;
  /** Why this member is out of the job. */
  private ended: SilvicError | undefined = undefined;

  constructor(
    private readonly member: Member,
    public generation: Generation,
    whereabouts: Whereabouts,
  ) {
    const { router, network } = member;
    this.id = router?.identity.rank ?? 0;
    this.lobby = new Lobby(network);
    this.visits = new Visits(network, this);
    this.enteredAt = network.now();
    if (!router) return;
    const { acceptor, identity } = router;
    acceptor.serve(
      { kinds: ["regroup"], identity, admit: () => "accepted", accept: (caller) => this.visits.receive(caller) },
      this.id,
    );
    this.entrance = new Entrance(acceptor, identity, whereabouts, (stream) =>
      this.lobby.receive(stream, identity.world, this.generation),
    );
    this.lifelines = new Lifelines(network, router, {
      died: (id) => this.agreement?.noteDeath(id),
      leftOut: () => this.expel(),
    });
    this.learnAddresses(router);
  }

  get newcomers(): number {
    return this.lobby.waiting.length;
  }

  attend(): Promise<unknown> | undefined {
    return this.entrance?.attend();
  }

  /** The session of this member's generation. */
  open(): Session {
    const { number, members } = this.generation;
    const rank = members.findIndex(({ id }) => id === this.id);
    const name = number === 0 ? "world" : `world@${number}`;
    return new Session(this.member, { name, rank, members, generation: this.generation });
  }

  async tieLifelines(): Promise<void> {
    await this.lifelines?.enter(this.generation, this.life ?? this.member.settings.limits);
  }

  announce(): Promise<void> {
    const { number, members } = this.generation;
    noteGeneration({ id: this.id, number, members: members.map(({ id }) => id) });
    const own = members.find(({ id }) => id === this.id)!;
    return this.entrance?.advertise(own.endpoint, own === members[0]) ?? Promise.resolve();
  }

  noteFailure(error: SilvicError, ids: number[]): void {
    if (this.member.survives(error) && ids.length > 0) this.loss ??= { error, ids };
  }

  async regroup(
    session: Session,
    { timeout, signal }: Limits & { timeout: number },
    admitting: boolean,
  ): Promise<Session> {
    const { member } = this;
    const { network } = member;
    const end = network.now() + timeout;
    try {
      return await withDeadline(network, { timeout: Infinity, signal }, session.rank, async (life) => {
        this.life = life;
        await this.leave(session, { timeout, signal });
        const next = await this.agree(life, session, end, timeout, admitting);
        const successor = this.enter(next);
        await Promise.all([this.announce(), this.tieLifelines()]);
        const limits = { timeout: Math.max(end - network.now(), FORMING_MS), signal };
        // A loss from here on is the new group's to report, as it would be a moment later.
        await callRoll(successor, limits).catch(() => {});
        if (life.signal.aborted) await successor.close();
        life.signal.throwIfAborted();
        successor.calls.unreported();
        member.settleIn(successor);
        return successor;
      });
    } catch (error) {
      await session.close();
      member.release();
      throw error;
    }
  }

  close(why?: SilvicError): void {
    this.ended ??= why ?? new SilvicError("closed", "the group is closed");
    this.life?.cancel(this.ended);
    this.entrance?.close();
    this.lifelines?.close();
    this.lobby.close();
    this.visits.close();
  }

  /** A healthy group is left by a collective, so that all its calls are over and all its ranks are known to mean it. */
  private async leave(session: Session, limits: Limits): Promise<void> {
    const { loss } = this;
    const { rank, membership, calls } = session;
    if (loss && !calls.refusal) {
      // A subgroup has heard of it first, and the other ranks may be in any call.
      const peers = [...membership.members.keys()].filter((peer) => loss.ids.includes(membership.members[peer]!.id));
      const { code, link } = loss.error;
      session.fail(new SilvicError(code, explain(loss.error), { rank, peers, link, cause: loss.error }));
    }
    if (!calls.refusal)
      await calls.submit(Call.single(meeting(calls, { collective: "regroup" }), undefined, limits)).catch(() => {});
    if (session.failure && !this.member.survives(session.failure)) throw session.failure;
    await session.close("the group has regrouped; use the group that regroup returned");
    if (this.ended) throw this.ended;
  }

  private async agree(
    life: Deadline,
    session: Session,
    end: number,
    timeout: number,
    admitting: boolean,
  ): Promise<Generation> {
    const { generation: last, id, loss } = this;
    const { router, settings } = this.member;
    if (!router) return { ...last, number: last.number + 1 };
    const channel = router.reserve();
    const [badLink, formed] = [loss ? suspectLink(id, loss) : [], session.calls.localRanks !== undefined];
    const worked = loss ? Math.max(0, Math.floor(session.calls.collectives.movedAt - this.enteredAt)) : BAD_LINK_MS;
    this.agreement = new Agreement(life, (events) => new Contacts(life.network, router, events), last, {
      id,
      end,
      minWorld: settings.minWorld!,
      offer: () => ({ channel, badLink, worked, formed, newcomers: admitting ? this.lobby.waiting : null }),
    });
    for (const dead of this.lifelines!.dead) this.agreement.noteDeath(dead);
    this.visits.serveAll();
    const outcome = await this.agreement.run().finally(() => (this.agreement = undefined));
    if ("why" in outcome) throw this.failure(session, outcome, timeout);
    if (outcome.number === last.number + 1 && outcome.members.some((each) => each.id === id)) return outcome;
    throw this.leftOut();
  }

  private enter(next: Generation): Session {
    [this.generation, this.loss, this.enteredAt] = [next, undefined, this.member.network.now()];
    if (this.member.router) this.learnAddresses(this.member.router);
    const session = this.open();
    this.lobby.admit(next);
    this.visits.serveAll();
    return session;
  }

  private learnAddresses({ addresses }: Router): void {
    const { members, lost } = this.generation;
    for (const id of lost) addresses.delete(id);
    for (const { id, endpoint } of members) if (!addresses.has(id)) addresses.set(id, addressesOf(endpoint));
  }

  /**
   * Others may have got through the group's last collective while this member still waits in it, for a rank that has
   * stopped. It would be left out long before its stall timeout.
   */
  overtakenBy(id: number): void {
    const generation = this.generation.number;
    const isOpen = ({ membership, failure }: Session): boolean =>
      !membership.parent && membership.generation.number === generation && !failure;
    const giveUp = (): void => {
      const session = [...this.member.sessions].find(isOpen);
      const other = this.generation.members.findIndex((member) => member.id === id);
      if (!session?.calls.collectives.busy || other < 0) return;
      const peers = [...new Set(session.calls.collectives.awaited().map(({ peer }) => peer))];
      const text = `rank ${other} is regrouping, while this rank still waits for ${nameRanks(peers.length > 0 ? peers : [other])}`;
      session.fail(new SilvicError("timeout", text, { rank: session.rank, peers }));
    };
    this.member.network.wait([], { timeout: CATCH_UP_MS, ref: false }).then(giveUp, () => {});
  }

  private expel(): void {
    const error = (this.ended ??= this.leftOut());
    for (const session of this.member.sessions) session.fail(error);
    this.member.release();
  }

  private leftOut(): SilvicError {
    const rank = this.generation.members.findIndex(({ id }) => id === this.id);
    const text = `member ${this.id} was left out: the job has gone on without it`;
    return new SilvicError("rejected", `${text}; it can come back only as a newcomer`, { rank, peers: [rank] });
  }

  private failure({ rank }: Session, shortfall: Shortfall, timeout: number): SilvicError {
    const { members } = this.generation;
    const ranksOf = (ids: number[]): number[] => [...members.keys()].filter((each) => ids.includes(members[each]!.id));
    const peers = ranksOf(shortfall.missing);
    const others = peers.length > 0 ? `, but not ${nameRanks(peers)}` : "";
    const text = `regroup reached ${nameRanks(ranksOf(shortfall.reached))}${others}${shortfall.final ? "" : ` within ${nameDuration(timeout)}`}`;
    return new SilvicError(shortfall.final ? "peer-lost" : "timeout", `${text}: ${shortfall.why}`, { rank, peers });
  }
}

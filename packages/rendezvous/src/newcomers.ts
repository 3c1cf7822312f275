/**
 * How a process finds a job that is already running. Every member's listener takes newcomers, and the job keeps its
 * coordinator leading to one of them: a member rewrites the file, or listens at the address if that is its host's. The
 * lowest member also watches that place, for rank 0's command to be run again.
 */

import { isIP } from "node:net";
import type { Address } from "@silvic/sys";
import { Deadline, type FrameStream } from "@silvic/sys/internal";
import { explain } from "@silvic/wire/internal";
import { Acceptor } from "./acceptor.js";
import { isLoopback } from "./address.js";
import { bind, type Binding, bindKnown, EVERYWHERE } from "./bind.js";
import { type Endpoint, endpointOf } from "./endpoint.js";
import type { Service } from "./greet.js";
import type { Identity } from "./identity.js";
import { restOn, WATCH_MS, watchAddress, watchFile } from "./rejoin/watch.js";
import { formatNotice, type CoordinatorNotice } from "./star/notice.js";
import { type Contact, type Coordinator, dialCoordinator, isFile, isStore } from "./star/open.js";
import type { FileStore } from "./star/store.js";

/** A newcomer knows neither its rank nor the world, nor who will answer, so both ends use these. */
const NOBODY = { rank: 0, world: 1 };

const PUBLISHING_MS = 10_000;

const PAUSE = { afterMs: 1000, share: 0.01, longestMs: 200 } as const;

/** A running job cannot keep a launcher's store leading to itself. */
export function canRejoinAt(coordinator: Coordinator): boolean {
  return isFile(coordinator) || !isStore(coordinator);
}

export function dialAsNewcomer(deadline: Deadline, identity: Identity, coordinator: Coordinator): Promise<Contact> {
  return dialCoordinator(deadline, { ...identity, ...NOBODY }, coordinator, "newcomer");
}

/** Listens on the address by which `stream` reached the job; everywhere, if that says nothing about its other hosts. */
export async function listenAsNewcomer(
  deadline: Deadline,
  binding: Binding,
  stream: FrameStream,
  members: readonly Endpoint[],
): Promise<{ acceptor: Acceptor; endpoint: Endpoint }> {
  const outward = members.some(({ hosts }) => !hosts.every(isLoopback));
  const route = isLoopback(stream.local.host) && outward ? undefined : stream.local.host;
  const server = await bind(deadline, binding, route === undefined ? EVERYWHERE : [route]);
  return { acceptor: new Acceptor(deadline.network, server), endpoint: endpointOf(binding, server, route) };
}

export interface Whereabouts {
  coordinator: Coordinator | undefined;
  notice: CoordinatorNotice | undefined;
  binding: Binding;
  allLocal: boolean;
  /** Whether this process was started as rank 0 and has come back under another id. The coordinator's name is then its own. */
  returnedAsRankZero?: boolean;
}

interface Watch {
  life: Deadline;
  held: boolean;
  attendedAt: number;
}

/** One member's part in taking newcomers. */
export class Entrance {
  private readonly services: Service[];
  private readonly life: Deadline;
  private atCoordinator: Acceptor | undefined;
  private published = false;
  /** Set while this member watches the coordinator's address. */
  private watch: Watch | undefined;

  constructor(
    private readonly acceptor: Acceptor,
    private readonly identity: Identity,
    private readonly whereabouts: Whereabouts,
    private readonly accept: (stream: FrameStream) => void,
  ) {
    this.life = Deadline.background(acceptor.network);
    const admit = (): "accepted" => "accepted";
    this.services = [
      { kinds: ["newcomer"], identity: { ...identity, ...NOBODY }, admit, accept: ({ stream }) => accept(stream) },
      {
        kinds: ["rejoin", "recall"],
        identity: { ...identity, rank: 0 },
        underWay: true,
        // A rank of another world is early for the next job here. Its rank 0 is refused, and reports the port as taken.
        defers: ({ hello, purpose }) => purpose.kind === "rejoin" && hello.world !== identity.world && hello.rank !== 0,
        admit,
        accept: ({ stream, purpose }) => (purpose.kind === "rejoin" ? accept(stream) : void restOn(this.life, stream)),
      },
    ];
    this.serveAt(acceptor);
  }

  /** True while this member watches a `host:port` that no member is known to hold. */
  private get seeking(): boolean {
    return this.watch?.held === false;
  }

  /**
   * For each step of a program. One that computes for long gives the event loop one turn in a step, and the watch's hello would
   * always come too late. So while it is seeking, this pauses for a share of the step.
   */
  attend(): Promise<unknown> | undefined {
    const { watch, life } = this;
    if (!watch || !this.seeking) return undefined;
    const [now, last] = [life.network.now(), watch.attendedAt];
    watch.attendedAt = now;
    if (now - last < PAUSE.afterMs) return undefined;
    return life.network.wait([], { timeout: Math.min((now - last) * PAUSE.share, PAUSE.longestMs) });
  }

  /** For each generation. The job goes on whether or not this works. */
  async advertise(endpoint: Endpoint, isLowest: boolean): Promise<void> {
    const { coordinator } = this.whereabouts;
    const deadline = Deadline.background(this.acceptor.network, PUBLISHING_MS);
    if (!coordinator || this.published || this.atCoordinator) return;
    if (!isStore(coordinator)) {
      await this.listenAt(deadline, coordinator).catch(() => {});
      // The member that held the address may have been left out, and the name may now lead to another host.
      if (this.atCoordinator || this.watch?.held) this.endWatch();
      if (isLowest && !this.atCoordinator) this.watch ??= this.beginWatch(coordinator);
    } else if (isLowest && isFile(coordinator)) await this.publish(deadline, coordinator, endpoint);
    if (this.acceptor.signal.aborted || this.life.signal.aborted) this.close();
  }

  close(): void {
    const { coordinator } = this.whereabouts;
    this.life.cancel();
    this.endWatch();
    this.atCoordinator?.close();
    if (this.published && coordinator && isStore(coordinator)) coordinator.withdraw();
  }

  private serveAt(acceptor: Acceptor): void {
    for (const service of this.services) acceptor.serve(service, this.identity.rank);
  }

  private async publish(deadline: Deadline, file: FileStore, endpoint: Endpoint): Promise<void> {
    const notice = formatNotice({ ...this.whereabouts.notice!, endpoint, rejoins: undefined });
    this.published = true;
    await file.publish(deadline, notice).catch((error: unknown) => {
      const text = `newcomers cannot find this job, as ${file.name} cannot be written: ${explain(error)}`;
      process.emitWarning(text, "SilvicWarning", "SILVIC_COORDINATOR");
    });
    watchFile(this.life, file, notice, this.identity.world).catch(() => {});
  }

  /** It fails on another host than the coordinator's, and where another member has the port. */
  private async listenAt(deadline: Deadline, { host, port }: Address): Promise<void> {
    const { network } = deadline;
    const { binding, allLocal, returnedAsRankZero } = this.whereabouts;
    const isRankZero = this.identity.rank === 0 || returnedAsRankZero;
    const [own] = isRankZero || isIP(host) ? [host] : await deadline.race(network.resolve(host));
    // On its own host, a name may mean loopback, which other hosts cannot reach.
    const server = await (isRankZero || isLoopback(own!)
      ? bindKnown(deadline, binding, { host, port }, allLocal)
      : network.listen({ host: own!, port }));
    if (this.atCoordinator || this.life.signal.aborted) return server.close();
    this.serveAt((this.atCoordinator = new Acceptor(network, server)));
  }

  private beginWatch(coordinator: Address): Watch {
    const { network } = this.acceptor;
    const watch = { life: Deadline.background(network), held: false, attendedAt: network.now() };
    const events = { recalled: this.accept, held: (byMember: boolean) => void (watch.held = byMember) };
    watchAddress(watch.life, this.identity, coordinator, events).catch(() => {});
    this.takeOver(watch, coordinator).catch(() => {});
    return watch;
  }

  /** A member that was left out may hold the port for a long while yet. */
  private async takeOver(watch: Watch, coordinator: Address): Promise<void> {
    while (!this.atCoordinator) {
      await watch.life.sleep(WATCH_MS);
      if (!watch.held) await this.listenAt(watch.life, coordinator).catch(() => {});
    }
    this.endWatch();
  }

  private endWatch(): void {
    this.watch?.life.cancel();
    this.watch = undefined;
  }
}

/** What lasts for as long as a process is in a job, through all its groups: its listener, its identity and its settings. */

import type { Limits } from "@silvic/sys";
import type { LinkMemory, Network, SharedMemory } from "@silvic/sys/internal";
import type { SilvicError } from "@silvic/wire";
import type { Router } from "../links/router.js";
import type { JoinSettings } from "../settings.js";
import { Trace } from "../trace.js";
import type { Session } from "./session.js";

/** Encrypted streams move only with the event loop, so their groups have an engine of their own, and no runner. */
const encryptedNetworks = new WeakMap<Network, Network>();

/** A member's way from one generation to the next. */
export interface Regrouping {
  /** How many newcomers wait at this member. */
  readonly newcomers: number;
  /** At each commit: a pause, if the member needs one to look for a rank 0 that has come back. */
  attend(): Promise<unknown> | undefined;
  /** With `admitting` false, no newcomer comes in this time. */
  regroup(session: Session, limits: Limits & { timeout: number }, admitting: boolean): Promise<Session>;
  /** Before each roll call. It resolves once those left out have been told, and a death in the generation could be proven. */
  tieLifelines(): Promise<void>;
  /** Once the member is known to be in its generation. */
  announce(): Promise<void>;
  /** `ids` are the members that the failure blames. */
  noteFailure(error: SilvicError, ids: number[]): void;
  close(why?: SilvicError): void;
}

export class Member {
  readonly network: Network;
  readonly sharedMemory: SharedMemory | undefined;
  readonly linkMemory: LinkMemory | undefined;
  /** Its groups and subgroups, while they are open. */
  readonly sessions = new Set<Session>();
  /** Undefined for a world of one, which needs no listener. */
  router: Router | undefined = undefined;
  /** Only with `minWorld`. */
  regrouper: Regrouping | undefined = undefined;
  trace: Trace | undefined = undefined;
  /** The members at fault for the first failure of any of its groups. */
  blamed: readonly number[] | undefined = undefined;
  /** Run once, when the process leaves the job. */
  private readonly undos: (() => void)[] = [];

  constructor(
    network: Network,
    readonly settings: JoinSettings,
  ) {
    if (settings.identity.encrypt && !encryptedNetworks.has(network)) {
      // eslint-disable-next-line @typescript-eslint/no-unused-vars -- named only to be left out
      const { runner, blocking, sharedMemory, threadMemory, ...rest } = network;
      encryptedNetworks.set(network, rest);
    }
    this.network = settings.identity.encrypt ? encryptedNetworks.get(network)! : network;
    this.sharedMemory = settings.sharedMemory ? this.network.sharedMemory : undefined;
    this.linkMemory = settings.sharedMemory ? (this.sharedMemory ?? this.network.threadMemory) : undefined;
  }

  /** Whether the process stays in the job after its group has failed with this. */
  survives({ code }: SilvicError): boolean {
    return this.regrouper !== undefined && (code === "peer-lost" || code === "timeout");
  }

  /** Tells the engine whether the ranks of this host now outnumber its cores. */
  settleIn({ world, calls: { localRanks, engine } }: Session): void {
    if (!localRanks) return;
    const crowded = world > 1 && localRanks.length > this.settings.cores();
    if (crowded || localRanks.length > 1) engine.crowded = crowded;
  }

  startTrace(rank: number, world: number): void {
    const { traceFolder } = this.settings;
    if (traceFolder === undefined) return;
    const trace = (this.trace = new Trace(traceFolder, rank, world));
    this.atRelease(() => trace.close());
  }

  atRelease(undo: () => void): void {
    this.undos.push(undo);
  }

  /** A regroup that is under way rejects with `why`. */
  release(why?: SilvicError): void {
    this.regrouper?.close(why);
    this.router?.close();
    for (const undo of this.undos.splice(0)) undo();
  }
}

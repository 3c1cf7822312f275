/**
 * How a process finds a job that is already running. Every member's listener takes newcomers, and the job keeps its
 * coordinator leading to one of them: a member rewrites the file, or listens at the address if that is its host's.
 */

import { isIP } from "node:net";
import { Deadline, type FrameStream } from "@silvic/sys/internal";
import { explain } from "@silvic/wire/internal";
import { Acceptor } from "./acceptor.js";
import { isLoopback } from "./address.js";
import { bind, type Binding, bindKnown, EVERYWHERE } from "./bind.js";
import { type Endpoint, endpointOf } from "./endpoint.js";
import type { Service } from "./greet.js";
import type { Identity } from "./identity.js";
import { formatNotice, type Notice } from "./star/notice.js";
import { type Coordinator, dialCoordinator, isStore } from "./star/open.js";

/** A newcomer knows neither its rank nor the world, nor who will answer, so both ends use these. */
const NOBODY = { rank: 0, world: 1 };

const PUBLISHING_MS = 10_000;

export function dialAsNewcomer(
  deadline: Deadline,
  identity: Identity,
  coordinator: Coordinator,
): ReturnType<typeof dialCoordinator> {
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
  notice: Notice | undefined;
  binding: Binding;
  allLocal: boolean;
}

/** One member's part in taking newcomers. */
export class Entrance {
  private readonly service: Service;
  private atCoordinator: Acceptor | undefined;
  private published = false;

  constructor(
    private readonly acceptor: Acceptor,
    private readonly identity: Identity,
    private readonly whereabouts: Whereabouts,
    accept: (stream: FrameStream) => void,
  ) {
    this.service = {
      kinds: ["newcomer"],
      identity: { ...identity, ...NOBODY },
      admit: () => "accepted",
      accept: ({ stream }) => accept(stream),
    };
    acceptor.serve(this.service, identity.rank);
  }

  /** For each generation. The job goes on whether or not this works. */
  async advertise(endpoint: Endpoint, isLowest: boolean): Promise<void> {
    const { coordinator, notice } = this.whereabouts;
    const deadline = Deadline.background(this.acceptor.network, PUBLISHING_MS);
    if (!coordinator || this.published || this.atCoordinator) return;
    if (!isStore(coordinator)) await this.listenAt(deadline, coordinator).catch(() => {});
    else if (isLowest && coordinator.name.startsWith("file:")) {
      this.published = true;
      await coordinator.publish(deadline, formatNotice({ ...notice!, endpoint })).catch((error: unknown) => {
        const text = `newcomers cannot find this job, as ${coordinator.name} cannot be written: ${explain(error)}`;
        process.emitWarning(text, "SilvicWarning", "SILVIC_COORDINATOR");
      });
    }
    if (this.acceptor.signal.aborted) this.close();
  }

  close(): void {
    const { coordinator } = this.whereabouts;
    this.atCoordinator?.close();
    if (this.published && coordinator && isStore(coordinator)) coordinator.withdraw();
  }

  /** It fails on another host than the coordinator's, and where another member has the port. */
  private async listenAt(deadline: Deadline, { host, port }: { host: string; port: number }): Promise<void> {
    const { network } = deadline;
    const { binding, allLocal } = this.whereabouts;
    const own = async (): Promise<string> => (isIP(host) ? host : (await deadline.race(network.resolve(host)))[0]!);
    const server = await (this.identity.rank === 0
      ? bindKnown(deadline, binding, { host, port }, allLocal)
      : network.listen({ host: await own(), port }));
    (this.atCoordinator = new Acceptor(network, server)).serve(this.service, this.identity.rank);
  }
}

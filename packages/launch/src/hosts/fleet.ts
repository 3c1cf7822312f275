/** The *fleet* is all the hosts of one job or pool. They start side by side, and if one cannot, none is left running. */

import { startTimer } from "@silvic/sys/internal";
import { nameRanks } from "@silvic/wire/internal";
import { Host } from "./host.js";
import { Connector } from "./link/connector.js";
import { isLocal } from "./link/login.js";
import { shareWorld } from "./list.js";
import type { HostSettings } from "./options.js";
import { findProject } from "./project/project.js";
import type { HostSession, Workload } from "./session.js";

export class Fleet {
  readonly hosts: readonly Host[];
  world = 0;
  /** Resolves to the hosts' first sessions, once all have the project. Whoever sees it reject closes the fleet. */
  readonly opened: Promise<HostSession[]>;
  readonly #closing = new AbortController();
  readonly #connector: Connector;
  #release: () => void;

  /** It keeps the process alive until `unref` or `close`. */
  constructor(settings: HostSettings, workload: Workload, world: number | undefined) {
    const { notify, copy } = settings;
    const listed = world === undefined ? settings.listed : shareWorld(settings.listed, world);
    const closed = this.#closing.signal;
    const isCopied = copy && !listed.every(({ name }) => isLocal(name));
    const project = isCopied ? findProject(workload.cwd, workload.program, closed) : undefined;
    const connector = (this.#connector = new Connector(settings));
    this.#release = startTimer({}, () => {});
    this.hosts = listed.map(({ name }) => new Host(name, { connector, workload, project, notify, closed }));
    const announced = project?.read.then(({ remarks }) => remarks.forEach((remark) => notify(remark)));
    this.opened = Promise.all([announced, ...this.hosts.map((host) => host.open())]).then(([, ...sessions]) => {
      for (const [at, host] of this.hosts.entries()) {
        const { facts, surroundings, copy } = sessions[at]!;
        host.firstRank = this.world;
        this.world += host.count = listed[at]!.count ?? facts.cores;
        const ranks = nameRanks(Array.from({ length: host.count }, (_, local) => host.firstRank + local));
        if (copy !== undefined) notify(`${host.name} runs ${ranks} in ${surroundings.cwd}`);
      }
      return sessions;
    });
  }

  /** Of the hosts that are not lost. */
  get sessions(): HostSession[] {
    return this.hosts.flatMap(({ session }) => session ?? []);
  }

  hostOf(rank: number): Host {
    return this.hosts.findLast(({ firstRank }) => firstRank <= rank)!;
  }

  unref(): void {
    this.#release();
  }

  /** An agent stops the ranks that it still has. */
  async close(): Promise<void> {
    this.#closing.abort();
    this.#release();
    await this.#connector.close().finally(startTimer({}, () => {}));
  }
}

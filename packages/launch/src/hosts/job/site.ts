/** A job on several hosts. The launcher sees every rank, and makes the same decisions as for a job on one machine. */

import { randomBytes } from "node:crypto";
import { LaunchError } from "../../error.js";
import type { Input } from "../../input.js";
import type { Interruption } from "../../interruption.js";
import type { LaunchSettings } from "../../options.js";
import type { Output } from "../../output.js";
import type { Command } from "../../program.js";
import type { Site } from "../../site.js";
import { after, atMost, formatTime } from "../../time.js";
import { chooseBinding } from "../addresses.js";
import type { FileChange } from "../agent/coordinator.js";
import type { JobListener, JobService } from "../agent/job-service.js";
import type { Fleet } from "../fleet.js";
import { type Host, naming } from "../host.js";
import type { AgentLink, Remote } from "../link/link.js";
import type { HostSession } from "../session.js";
import { commandOn } from "./command.js";
import { RemoteRank } from "./remote-rank.js";

export interface HostsSetup {
  fleet: Fleet;
  command: Command;
  settings: LaunchSettings;
  interruption: Interruption;
  input: Input | undefined;
  output: Output;
}

/** How long a restart waits for a lost host: as long as ranks wait for each other in a join. */
const RETURN_MS = 60_000;

/** A host that takes longer to answer may be lost, and the launcher goes by what it last heard. */
const ANSWER_MS = 1000;

const jobOf = ({ link }: { link: AgentLink }): Remote<JobService> => link.remote<JobService>("job");

export class HostsSite implements Site {
  readonly #key: string;
  /** The hosts that are ready for ranks, by their links, each with whether a request for its notes is unanswered. */
  readonly #ready = new Map<AgentLink, { isAsked: boolean }>();
  readonly #running = new Map<string, RemoteRank>();
  #attempt: number | undefined;
  /** What the coordinator file holds. */
  #notice = "";

  constructor(private readonly setup: HostsSetup) {
    this.#key = setup.settings.env.SILVIC_KEY || randomBytes(32).toString("hex");
    setup.interruption.hurry.addEventListener("abort", () => this.#hurry());
  }

  /** `sessions` are the hosts' first. */
  async open(sessions: readonly HostSession[]): Promise<void> {
    const { hosts } = this.setup.fleet;
    for (const host of hosts) host.prepare = (session) => this.#prepare(host, session);
    await Promise.all(hosts.map((host, at) => naming(host.name, this.#prepare(host, sessions[at]!))));
  }

  async begin(attempt: number): Promise<void> {
    const { fleet, interruption } = this.setup;
    [this.#attempt, this.#notice] = [attempt, ""];
    for (const link of this.#ready.keys()) jobOf({ link }).tell("begin", attempt);
    if (attempt === 0) return;
    const giveUp = new AbortController();
    const cancel = after(RETURN_MS, () => giveUp.abort());
    void interruption.whenHappened.then(() => giveUp.abort());
    await Promise.all(fleet.hosts.map((host) => host.whenBack(giveUp.signal))).finally(cancel);
    const lost = fleet.hosts.find(({ session }) => !session);
    if (!lost || interruption.happened || !giveUp.signal.aborted) return;
    const text = `${lost.name} did not come back within ${formatTime(RETURN_MS)}: ${lost.trouble}`;
    throw new LaunchError("io", text, { host: lost.name });
  }

  start(rank: number, isNewcomer: boolean): RemoteRank {
    const { fleet, input, output } = this.setup;
    const started = new RemoteRank({
      rank,
      isNewcomer,
      host: fleet.hostOf(rank),
      input: rank === 0 ? input : undefined,
      output,
    });
    this.#running.set(started.id, started);
    void started.gone.then(() => this.#running.delete(started.id));
    return started;
  }

  async fetchNotes(): Promise<void> {
    const fetches = [...this.#ready].map(async ([link, state]) => {
      if (state.isAsked) return;
      state.isAsked = true;
      const all = await jobOf({ link })
        .ask("notes")
        .catch(() => []);
      for (const [id, notes] of all) this.#running.get(id)?.takeNotes(notes);
      state.isAsked = false;
    });
    await atMost(ANSWER_MS, Promise.all(fetches));
  }

  async close(): Promise<void> {
    await Promise.all([this.setup.input?.close?.(), this.setup.fleet.close()]);
  }

  async #prepare(host: Host, session: HostSession): Promise<void> {
    const { fleet, command } = this.setup;
    const { env, cwd, ...settings } = this.setup.settings;
    const { link, surroundings } = session;
    // A coordinator of the user's own already says which network to take.
    const needsAddress = fleet.hosts.length > 1 && settings.coordinator === undefined;
    const binding = needsAddress ? await chooseBinding(session, fleet.sessions, env) : {};
    const added = {
      SILVIC_KEY: this.#key,
      ...(binding.host && { SILVIC_HOST: binding.host }),
      ...(binding.advertise && { SILVIC_ADVERTISE: binding.advertise }),
    };
    const share = { ...settings, firstRank: host.firstRank, localWorld: host.count };
    const job = jobOf(session);
    session.traces = await job.ask("prepare", commandOn(session, command, cwd), share, {
      ...surroundings,
      env: { ...surroundings.env, ...added },
    });

    link.expose<JobListener>("job", { coordinatorChanged: (...change) => this.#relay(link, ...change) });
    this.#ready.set(link, { isAsked: false });
    link.onEnd(() => this.#ready.delete(link));
    if (this.#attempt === undefined) return;
    job.tell("begin", this.#attempt);
    job.tell("changeCoordinator", { before: "", text: this.#notice });
  }

  #relay(from: AgentLink, attempt: number, change: FileChange): void {
    if (attempt !== this.#attempt) return;
    if (change.text !== "" || change.before === this.#notice) this.#notice = change.text;
    for (const link of this.#ready.keys()) if (link !== from) jobOf({ link }).tell("changeCoordinator", change);
  }

  /** After a second Ctrl-C, a host that does not answer is left to stop its ranks by itself. */
  #hurry(): void {
    for (const link of this.#ready.keys()) {
      jobOf({ link }).tell("hurry");
      setTimeout(() => link.end(new LaunchError("aborted", "the launcher gave up on it")), ANSWER_MS).unref();
    }
  }
}

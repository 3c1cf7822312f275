/** A *host session* is one connection to a host, from the login until its link ends. Once it is open, the host has the project. */

import { delimiter, sep } from "node:path";
import { LaunchError } from "../error.js";
import { nameSome } from "../phrases.js";
import type { CopyService } from "./agent/copy-service.js";
import { type HostFacts, HostService, type Traces } from "./agent/host-service.js";
import type { HostListener } from "./agent/main.js";
import type { Surroundings } from "./agent/surroundings.js";
import type { AgentLink } from "./link/link.js";
import { isLocal } from "./link/login.js";
import type { NamedProject } from "./project/project.js";
import { sendProject } from "./project/send.js";

/** What all hosts of a job have in common. */
export interface Workload {
  cwd: string;
  /** The file that the ranks run or load, if it is one of this machine. */
  program: string | undefined;
  /** The variables for other hosts, and those for this machine. */
  env: { travelling: NodeJS.ProcessEnv; here: NodeJS.ProcessEnv };
}

export interface HostSession {
  readonly host: string;
  readonly link: AgentLink;
  readonly facts: HostFacts;
  readonly surroundings: Surroundings;
  /** The number of its copy of the project, if it has one. */
  readonly copy: number | undefined;
  /** Set once a job's ranks may start. */
  traces?: Traces;
  /** Where a path of this machine is on the host. Undefined if it was not copied. */
  pathOf(path: string): string | undefined;
}

export interface Opening {
  host: string;
  link: AgentLink;
  workload: Workload;
  /** Undefined if it is not to be copied. It is read while the hosts log in. */
  project: NamedProject | undefined;
  /** The same for each session of one host in one job. */
  owner: string;
  /** The host's last session, if it is coming back. */
  earlier: HostSession | undefined;
  notify(this: void, text: string): void;
}

export async function openSession(opening: Opening): Promise<HostSession> {
  const { host, link, workload, earlier, notify } = opening;
  link.expose<HostListener>("host", { leaving: (why) => link.end(new LaunchError("io", why)) });
  const here = new HostService();
  const facts = await link.remote<HostService>("host").ask("describe");
  const { platform } = here.describe();
  if (facts.platform !== platform)
    notify(
      `${host} has ${facts.platform}, and this is ${platform}; native addons may not load there, and Math may round differently`,
    );

  if (earlier?.traces) await link.remote<HostService>("host").ask("outlast", earlier.traces);
  const common = { host, link, facts };
  const folders = (workload.env.here.PATH ?? "").split(delimiter).filter(Boolean);
  const { cwd, program, env } = workload;
  if (isLocal(host))
    return { ...common, surroundings: { cwd, env: env.here, path: [] }, copy: undefined, pathOf: (path) => path };
  if (!opening.project) {
    const marks = await Promise.all([
      link.remote<HostService>("host").ask("inspect", cwd, program),
      here.inspect(cwd, program),
    ]);
    // Whether the file may be run is no difference in the program.
    const [theirs, ours] = marks.map((mark) => mark?.replace(/^\w+/, ""));
    if (theirs !== ours)
      notify(`warning: ${program} on ${host} ${theirs ? "differs from the one here" : "is missing"}`);
    const path = folders.filter((folder) => folder.endsWith(`${sep}node_modules${sep}.bin`));
    return { ...common, surroundings: { cwd, env: env.travelling, path }, copy: undefined, pathOf: (path) => path };
  }

  const copy = link.remote<CopyService>("copy");
  const last = earlier && { number: earlier.copy!, digests: (await opening.project.read).digests };
  const { folder, number } = await copy.ask("claim", opening.project.name, opening.owner, last);
  const project = await opening.project.read;
  if (await sendProject(project, copy, (what) => notify(`sending ${what} of ${project.root} to ${host}`))) {
    const { places, folder } = await copy.ask("movedAside");
    if (places.length > 0) notify(`${host} had its own version of ${nameSome(places)}, which is now in ${folder}`);
  }
  function pathOf(path: string): string | undefined {
    const place = project.placeOf(path);
    return place && `${folder}/${place}`;
  }
  const path = folders.flatMap((folder) => pathOf(folder) ?? []);
  return {
    ...common,
    surroundings: { cwd: `${folder}/${project.start}`, env: env.travelling, path },
    copy: number,
    pathOf,
  };
}

/** PRRTE's `prterun` and `prun`, and whoever else offers its ranks only a PMIx server. */

import { join } from "node:path";
import { SilvicError } from "@silvic/wire";
import { type Coordinator, parseCoordinator } from "../star/open.js";
import type { Launcher, LaunchedPlace } from "./launcher.js";
import { askSizes } from "./pmix-client.js";
import { isSlurmStep } from "./slurm.js";
import { type Environment, readCount, readText } from "./variables.js";

export const pmix: Launcher = {
  name: "pmix",
  rank: "PMIX_RANK",
  world: "SILVIC_WORLD",
  // Slurm and others offer PMIx beside their own variables. PRRTE's ranks merely inherit those from its daemons.
  standsAside: (env) =>
    readText(env, "PRTE_LAUNCHED") === undefined && (isSlurmStep(env) || readText(env, "PMI_RANK") !== undefined),
  async ask(env, deadline) {
    if (readText(env, "SILVIC_WORLD") !== undefined) return {};
    const { world, localWorld } = await askSizes(env, deadline);
    return { SILVIC_WORLD: world.toString(), SILVIC_LOCAL_WORLD: localWorld?.toString() };
  },
  allLocal: (env, world) => readCount(env, "SILVIC_LOCAL_WORLD") === world,
  coordinator: (env, place) => pmixCoordinator("prterun", env, place),
};

/** PMIx's own exchange of data needs its library. On one host, a file in the server's folder will do. */
export function pmixCoordinator(program: string, env: Environment, { rank, allLocal }: LaunchedPlace): Coordinator {
  const folder = readText(env, "PMIX_SERVER_TMPDIR");
  if (allLocal && folder !== undefined) {
    // Jobs that are started in one standing virtual machine share its folder.
    const job = encodeURIComponent(readText(env, "PMIX_NAMESPACE") ?? "job");
    return parseCoordinator("PMIX_SERVER_TMPDIR", `file:${join(folder, `silvic-${job}`)}`, rank);
  }
  const why = allLocal ? `this ${program} provides no folder` : `across hosts, ${program} provides no place`;
  const flag = "-x SILVIC_COORDINATOR=HOST:29400";
  throw new SilvicError(
    "config",
    `${why} where ranks can meet; add ${flag} to its command line, where HOST runs rank 0`,
    { rank },
  );
}

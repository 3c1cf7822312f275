/** Open MPI's `mpirun`. Its ranks meet as those of any PMIx launcher do. */

import type { Launcher } from "./launcher.js";
import { pmixCoordinator } from "./pmix.js";
import { readCount } from "./variables.js";

export const openMpi: Launcher = {
  name: "openmpi",
  rank: "OMPI_COMM_WORLD_RANK",
  world: "OMPI_COMM_WORLD_SIZE",
  allLocal: (env, world) => readCount(env, "OMPI_COMM_WORLD_LOCAL_SIZE") === world,
  coordinator: (env, place) => pmixCoordinator("mpirun", env, place),
};

/** Open MPI's `mpirun`. It gives ranks no way to meet but PMIx, which needs its library; on one host a file will do. */

import { join } from "node:path";
import { SilvicError } from "@silvic/wire";
import { parseCoordinator } from "../star/open.js";
import type { Launcher } from "./launcher.js";
import { readCount, readText } from "./variables.js";

export const openMpi: Launcher = {
  name: "openmpi",
  rank: "OMPI_COMM_WORLD_RANK",
  world: "OMPI_COMM_WORLD_SIZE",
  allLocal: (env, world) => readCount(env, "OMPI_COMM_WORLD_LOCAL_SIZE") === world,
  coordinator(env, { rank, allLocal }) {
    const folder = readText(env, "PMIX_SERVER_TMPDIR");
    if (allLocal && folder !== undefined) {
      // Jobs that are started in one standing virtual machine share its folder.
      const job = encodeURIComponent(readText(env, "PMIX_NAMESPACE") ?? "job");
      return parseCoordinator("PMIX_SERVER_TMPDIR", `file:${join(folder, `silvic-${job}`)}`, rank);
    }
    const why = allLocal ? "this mpirun names no folder" : "across hosts, mpirun names no place";
    const flag = "-x SILVIC_COORDINATOR=HOST:29400";
    throw new SilvicError("config", `${why} for ranks to meet in; add ${flag} to it, where HOST runs rank 0`, { rank });
  },
};

/** MPICH's `mpiexec`, and whoever else speaks PMI-1 to its ranks, as `srun --mpi=pmi2` does. */

import { SilvicError } from "@silvic/wire";
import { parseAddress } from "../address.js";
import type { Launcher } from "./launcher.js";
import { pmiStore } from "./pmi-store.js";
import { PmiSocket } from "./pmi-socket.js";
import { isSlurmStep, slurm } from "./slurm.js";
import { type Environment, readCount, readText } from "./variables.js";

export const mpich: Launcher = {
  name: "pmi",
  rank: "PMI_RANK",
  world: "PMI_SIZE",
  // Some of Slurm's MPI plugins set these two and offer no socket.
  standsAside: (env) => isSrunItself(env) && readCount(env, "PMI_FD") === undefined,
  allLocal: (env, world) =>
    isSrunItself(env) ? slurm.allLocal(env, world) : readCount(env, "MPI_LOCALNRANKS") === world,
  coordinator(env, place) {
    const { rank } = place;
    const descriptor = readCount(env, "PMI_FD");
    const socket = descriptor === undefined ? undefined : PmiSocket.at(descriptor);
    if (socket) return pmiStore(socket, rank);
    if (isSrunItself(env)) return slurm.coordinator(env, place);
    const why =
      descriptor === undefined
        ? "PMI_RANK is set, but PMI_FD is not; add"
        : `PMI_FD is ${descriptor}, but that socket did not reach this process, as under npm or npx; start node directly, or add`;
    const flag = "-genv SILVIC_COORDINATOR HOST:29400";
    throw new SilvicError("config", `${why} ${flag} to mpiexec, where HOST runs rank 0`, { rank });
  },
};

/** `mpiexec -pmi-port`. It sets only an id, and tells the rank and the world to whoever dials its port with that. */
export const mpichByPort: Launcher = {
  name: "pmi",
  rank: "PMI_ID",
  world: "PMI_SIZE",
  standsAside: (env) => readText(env, "PMI_PORT") === undefined,
  async ask(env, deadline) {
    const answer = await deadline.race(socketByPort(env).introduce(readCount(env, "PMI_ID")!));
    return { PMI_ID: answer.get("rank"), PMI_SIZE: answer.get("size") };
  },
  allLocal: (env, world) => readCount(env, "MPI_LOCALNRANKS") === world,
  coordinator: (env, { rank }) => pmiStore(socketByPort(env), rank),
};

function socketByPort(env: Environment): PmiSocket {
  return PmiSocket.to(parseAddress("PMI_PORT", env.PMI_PORT));
}

/** Inside an allocation, mpiexec starts its proxies with srun, and its ranks inherit their variables. */
function isSrunItself(env: Environment): boolean {
  return isSlurmStep(env) && env.MPI_LOCALNRANKS === undefined && env.SLURM_STEP_NUM_TASKS === env.PMI_SIZE;
}

/** `torchrun --no-python`, and those that set the same variables, as Kubeflow does. */

import { formatAddress, parseAddress } from "../address.js";
import { type Launcher, required } from "./launcher.js";
import { torchStore } from "./torch-store.js";
import { readCount, readText } from "./variables.js";

export const torchrun: Launcher = {
  name: "torchrun",
  rank: "RANK",
  world: "WORLD_SIZE",
  allLocal: (env, world) => readCount(env, "LOCAL_WORLD_SIZE") === world,
  coordinator(env, { rank }) {
    const host = required(env, "MASTER_ADDR", "RANK", rank).replace(/^\[(.*)\]$/, "$1");
    required(env, "MASTER_PORT", "RANK", rank);
    const text = formatAddress({ host, port: readCount(env, "MASTER_PORT")! });
    const address = parseAddress("MASTER_ADDR:MASTER_PORT", text, rank);
    // With a store, torchrun itself listens at that address.
    if (readText(env, "TORCHELASTIC_USE_AGENT_STORE") !== "True") return address;
    // Not the restart count, on which the nodes need not agree. An earlier attempt's notice is merely stale.
    return torchStore(address, `/silvic/${readText(env, "TORCHELASTIC_RUN_ID") ?? "none"}`);
  },
};

/** `silvic run`, or whoever sets our own variables. */

import { SilvicError } from "@silvic/wire";
import type { Launcher } from "./launcher.js";
import { readCount } from "./variables.js";

export const silvic: Launcher = {
  name: "silvic",
  rank: "SILVIC_RANK",
  world: "SILVIC_WORLD",
  allLocal: (env, world) => readCount(env, "SILVIC_LOCAL_WORLD") === world,
  coordinator(_, { rank }) {
    const text = "SILVIC_RANK is set, but SILVIC_COORDINATOR (host:port or file:PATH) is not";
    throw new SilvicError("config", text, { rank });
  },
};

/** The back ends that can run here. */

import { type Network, networkNamed } from "@silvic/sys/internal";

function nativeLoads(): boolean {
  try {
    return networkNamed("native").name === "native";
  } catch (error) {
    // Where the addon is known to have been built, losing it must not pass as a smaller test run.
    if (process.env.SILVIC_BACKEND === "native") throw error;
    return false;
  }
}

export const hasNative = nativeLoads();
export const BACKENDS: Network["name"][] = hasNative ? ["native", "portable"] : ["portable"];

export interface Transport {
  name: string;
  backend: Network["name"];
  sharedMemory: boolean;
  /** The same, for a process. */
  env: Record<string, string>;
}

function transport(name: string, backend: Network["name"], sharedMemory: boolean): Transport {
  return {
    name,
    backend,
    sharedMemory,
    env: { SILVIC_BACKEND: backend, SILVIC_SHARED_MEMORY: sharedMemory ? "1" : "0" },
  };
}

/** Every way that bytes can travel. */
export const TRANSPORTS: Transport[] = [
  ...(hasNative && process.platform === "linux" ? [transport("shared memory", "native", true)] : []),
  ...(hasNative ? [transport("native TCP", "native", false)] : []),
  transport("portable TCP", "portable", false),
];

/** A Kubernetes Indexed Job. It gives a pod its index and nothing else, so the manifest must set the rest. */

import { SilvicError } from "@silvic/wire";
import type { Launcher } from "./launcher.js";
import { readText } from "./variables.js";

export const kubernetes: Launcher = {
  name: "kubernetes",
  rank: "JOB_COMPLETION_INDEX",
  world: "SILVIC_WORLD",
  worldAdvice: `add { name: SILVIC_WORLD, value: "N" } to the container's env, where N is the Job's completions`,
  allLocal: () => false,
  coordinator(env, { rank }) {
    // A pod's host name is the Job's name and its index.
    const job = new RegExp(`^([\\w-]+)-${rank}$`).exec(readText(env, "HOSTNAME") ?? "")?.[1] ?? "JOB";
    const entry = `{ name: SILVIC_COORDINATOR, value: "${job}-0.SERVICE:29400" }`;
    const advice = `add ${entry} to the container's env, where SERVICE is the pods' subdomain, a headless Service`;
    throw new SilvicError("config", `an Indexed Job does not say where its ranks can meet; ${advice}`, { rank });
  },
};

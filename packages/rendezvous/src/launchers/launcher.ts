/** What silvic needs to know of a launcher. Each file beside this one describes one. */

import type { Deadline } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import type { Coordinator } from "../star/open.js";
import { type Environment, readText } from "./variables.js";

export interface LaunchedPlace {
  rank: number;
  world: number;
  /** Whether the launcher shows that all ranks share this host. */
  allLocal: boolean;
}

export interface Launcher {
  name: string;
  /** The names of its variables. The rank's shows that it started this process. */
  rank: string;
  world: string;
  /** True where the variables are set although this process is not one of its ranks. */
  standsAside?(env: Environment): boolean;
  /** How to supply the world, where the launcher never does. */
  worldAdvice?: string;
  /** Where it leaves variables out and has to be asked for their values. */
  ask?(env: Environment, deadline: Deadline): Promise<Environment>;
  allLocal(env: Environment, world: number): boolean;
  /** Asked only in a world of several, when the user has named none. Where there is none, it throws what to add. */
  coordinator(env: Environment, place: LaunchedPlace): Coordinator;
  /** Keeps apart two jobs to which `coordinator` happens to give one address. */
  token?(env: Environment): bigint;
}

/** A variable that the launcher sets together with `beside`. */
export function required(env: Environment, name: string, beside: string, rank: number): string {
  const text = readText(env, name);
  if (text !== undefined) return text;
  throw new SilvicError("config", `${beside} is set, but ${name} is not; set it, or SILVIC_COORDINATOR`, { rank });
}

/**
 * A rank's children inherit the variables that give it its place, so one that calls `join()` would take its parent's
 * rank. While a process holds its place, a variable says so to the processes that it starts. A wrapper such as
 * `npm run` never joins, and so passes the place on freely. A thread also remembers its own places, so that a later
 * join there does not take an earlier one's job for the one to come back to.
 */

import { type Environment, type Identity, type Whereabouts, readText } from "@silvic/rendezvous/internal";
import type { Network } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";

/** The holder's process id, a space, and the place. A program may take the first away, for its children to meet each other. */
const [VARIABLE, LASTING] = ["SILVIC_RANK_HELD", "SILVIC_INTERNAL_HELD"];

/** For each environment, the claims of this thread's open groups, and what the variables were before them. */
const claims = new WeakMap<Environment, { inherited: Environment; open: Set<{ text: string }> }>();

/** For each network, which is one thread's or one simulated machine's: its open and its past groups at each place. */
const uses = new WeakMap<Network, Map<string, { open: number; joined: number }>>();

type Coordinator = NonNullable<Whereabouts["coordinator"]>;

export interface PlaceClaim {
  /** Whether this thread, or one that started it, has a group open here already. */
  isHeld: boolean;
  /** How many groups this thread has joined here before. */
  earlierJoins: number;
  joined: () => void;
  vacate: () => void;
}

/** `env` is undefined if the rank was given as an option, which children do not inherit. */
export function takePlace(
  network: Network,
  env: Environment | undefined,
  { rank, world }: Identity,
  coordinator: Coordinator,
): PlaceClaim {
  const [key, place] = [`${rank} ${nameOf(coordinator)}`, `${rank}/${world} ${nameOf(coordinator)}`];
  const holder = env && holderOf(env, VARIABLE, place);
  if (holder !== undefined && holder !== process.pid) {
    const cause = `this process inherited its rank from process ${holder}, which started it while that rank's group was open`;
    const alone = "to run it alone, give it SILVIC_RANK=0 and SILVIC_WORLD=1, or call join({ rank: 0, world: 1 })";
    const together = `if every rank starts such a process and they should form a group, remove ${VARIABLE} from their environment`;
    throw new SilvicError("config", `${cause}; ${alone}; ${together}`, { rank });
  }

  const all = uses.get(network) ?? new Map<string, { open: number; joined: number }>();
  const use = all.get(key) ?? { open: 0, joined: 0 };
  uses.set(network, all.set(key, use));
  const isHeld = use.open++ > 0 || (env && holderOf(env, LASTING, place)) !== undefined;
  const withdraw = env && claim(env, `${process.pid} ${place}`);
  return {
    isHeld,
    earlierJoins: use.joined,
    joined: () => void use.joined++,
    vacate: () => (use.open--, withdraw?.()),
  };
}

/** The living process that the variable names as holding this place. */
function holderOf(env: Environment, variable: string, place: string): number | undefined {
  const [, holder, held] = /^([1-9]\d*) (.*)$/s.exec(readText(env, variable) ?? "") ?? [];
  return held === place && isAlive(Number(holder)) ? Number(holder) : undefined;
}

/** Returns the function that withdraws it. */
function claim(env: Environment, text: string): () => void {
  if (!claims.get(env)?.open.size)
    claims.set(env, { inherited: { [VARIABLE]: env[VARIABLE], [LASTING]: env[LASTING] }, open: new Set() });
  const { inherited, open } = claims.get(env)!;
  function publish(): void {
    for (const variable of [VARIABLE, LASTING]) {
      const value = [...open][0]?.text ?? inherited[variable];
      if (value === undefined) Reflect.deleteProperty(env, variable);
      else Reflect.set(env, variable, value);
    }
  }
  const own = { text };
  open.add(own);
  publish();
  return () => open.delete(own) && publish();
}

function nameOf(coordinator: Coordinator): string {
  return "name" in coordinator ? coordinator.name : `${coordinator.host}:${coordinator.port}`;
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

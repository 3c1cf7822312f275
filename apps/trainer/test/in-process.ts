/** The reading of a training table by several workers, all in this process. */

import type { Group } from "@silvic/ring";
import { type DataRequest, discover, type Discovery } from "../src/columns/discover";
import { Team } from "../src/team";

/** Teams whose only call is the one that reading needs. */
function teams(world: number): Team[] {
  let values: unknown[] = [];
  let waiting: ((all: unknown[]) => void)[] = [];
  const gather = (rank: number, value: unknown): Promise<unknown[]> =>
    new Promise((resolve) => {
      values[rank] = value;
      if (waiting.push(resolve) < world) return;
      for (const each of waiting) each(structuredClone(values));
      [values, waiting] = [[], []];
    });
  return Array.from({ length: world }, (_, rank) => {
    const group = { rank, world, allgatherObject: (value: unknown) => gather(rank, value) };
    return new Team(group as unknown as Group);
  });
}

/** What the first of `world` workers finds. The label is `y`. */
export async function discoverOn(
  world: number,
  data: DataRequest["data"],
  request: Partial<DataRequest> = {},
): Promise<Discovery> {
  const whole = { data, label: "y", categorical: [], ignore: [], missing: [], ...request };
  return (await Promise.all(teams(world).map((team) => discover(whole, team))))[0]!;
}

/** The same loops for both pools: silvic's ranks call the functions that take a group, and Piscina's threads those that take a shard. */

import type { Group } from "@silvic/ring";

export const [BINS, CLUSTERS, DIMENSIONS, STEPS] = [256, 8, 2, 100];

type Shard = ReturnType<Group["shard"]>;

export function histogram(group: Group, values: Float32Array): Promise<Uint32Array> {
  return group.allreduce(countShard({ values, ...group.shard(values.length) }));
}

export async function kMeans(group: Group, points: Float64Array): Promise<Float64Array> {
  let centres: Float64Array = points.slice(0, CLUSTERS * DIMENSIONS);
  const shard = group.shard(points.length / DIMENSIONS);
  for (let step = 0; step < STEPS; step++)
    centres = centresOf(await group.allreduce(sumShard({ points, centres, ...shard })));
  return centres;
}

export function nothing(): void {}

export function countShard({ values, start, end }: Shard & { values: Float32Array }): Uint32Array {
  const counts = new Uint32Array(BINS);
  for (let at = start; at < end; at++) counts[(values[at]! * BINS) | 0]!++;
  return counts;
}

/** For each cluster, the sums of its points' coordinates and then their number. */
export function sumShard({
  points,
  centres,
  start,
  end,
}: Shard & { points: Float64Array; centres: Float64Array }): Float64Array {
  const sums = new Float64Array(CLUSTERS * (DIMENSIONS + 1));
  for (let at = start * DIMENSIONS; at < end * DIMENSIONS; at += DIMENSIONS) {
    let [nearest, least] = [0, Infinity];
    for (let cluster = 0; cluster < CLUSTERS; cluster++) {
      const distance = (points[at]! - centres[2 * cluster]!) ** 2 + (points[at + 1]! - centres[2 * cluster + 1]!) ** 2;
      if (distance >= least) continue;
      nearest = cluster;
      least = distance;
    }
    sums[3 * nearest]! += points[at]!;
    sums[3 * nearest + 1]! += points[at + 1]!;
    sums[3 * nearest + 2]!++;
  }
  return sums;
}

export function centresOf(sums: Float64Array): Float64Array {
  return Float64Array.from(
    { length: CLUSTERS * DIMENSIONS },
    (_, at) => sums[3 * (at >> 1) + (at & 1)]! / sums[3 * (at >> 1) + 2]!,
  );
}

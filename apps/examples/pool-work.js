// What the ranks of pool.js run. Each function gets the group, and then the call's arguments.

export async function kMeans(group, points, centres) {
  const { start, end } = group.shard(points.length);
  for (let step = 0; step < 20; step++) {
    const [sums, counts] = [new Float64Array(centres.length), new Float64Array(centres.length)];
    for (const point of points.subarray(start, end)) {
      let nearest = 0;
      for (let at = 1; at < centres.length; at++)
        if (Math.abs(point - centres[at]) < Math.abs(point - centres[nearest])) nearest = at;
      sums[nearest] += point;
      counts[nearest]++;
    }
    await group.allreduce([sums, counts]);
    centres = centres.map((centre, at) => (counts[at] > 0 ? sums[at] / counts[at] : centre));
  }
  return centres;
}

// The module of driver.js's pools. Never edit this file.

let calls = 0;
export const count = (group, step) => group.allreduce((calls += step));
export function fail(group) {
  if (group.rank === 1) throw new RangeError("no good");
  return group.barrier();
}
export const stall = (group) => group.rank === 0 && new Promise(() => {});

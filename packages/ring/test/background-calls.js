/**
 * For ThreadSanitizer, inside Node: calls in the background, through the addon's own hand-over, while this thread asks for
 * their progress. Ranks come late in turn, so that threads sleep and are woken. It throws on a wrong sum.
 */

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { localGroups } from "@silvic/ring";

for (const sharedMemory of [true, false]) {
  const groups = await localGroups(3, { sharedMemory });
  const lent = await Promise.all(groups.map((group) => group.alloc(Int32Array, 40_000)));
  for (let round = 0; round < 12; round++) {
    const play = async (group) => {
      if (group.rank === round % 3) await sleep(3);
      const arrays = [lent[group.rank], new Int32Array(300_000), new Int32Array(3)].map((array) => array.fill(round));
      const calls = arrays.map((array, at) => group.allreduce(array, { background: at < 2 || round % 2 === 0 }));
      for (let look = 0; look < 20; look++) group.stats();
      for (const sum of await Promise.all(calls)) assert.ok(sum.every((value) => value === 3 * round));
    };
    await Promise.all(groups.map(play));
  }
  // A timeout has each rank say what its thread waits for, and then ends threads that are in the middle of a call.
  const stuck = groups.slice(1).map((group) => group.allreduce(lent[group.rank], { background: true, timeout: 50 }));
  for (const { reason } of await Promise.allSettled(stuck)) assert.deepEqual(reason.peers, [0]);
}

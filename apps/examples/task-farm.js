// Rank 0 hands tasks of uneven sizes to whichever worker is free.
//
//   npx silvic run -n 4 task-farm.js

import { join } from "silvic";

const group = await join();
if (group.world < 2) throw new Error("a farm needs a worker: run it with at least two ranks");

if (group.rank === 0) {
  const tasks = Array.from({ length: 50 }, (_, at) => ({ from: at * 20_000, to: (at + 1) * 20_000 }));
  let primes = 0;
  for (let working = group.world - 1; working > 0;) {
    const { from, value } = await group.recvObject({ from: "any" });
    primes += value;
    const task = tasks.pop();
    if (!task) working--;
    await group.sendObject(task, { to: from });
  }
  console.log(`${primes} primes below a million`);
} else {
  for (let result = 0; ;) {
    await group.sendObject(result, { to: 0 });
    // A worker may wait for hours: with a timeout of its own, this wait is no stall.
    const { value: task } = await group.recvObject({ from: 0, timeout: Infinity });
    if (!task) break;
    result = countPrimes(task);
  }
}
await group.close();

function countPrimes({ from, to }) {
  let count = 0;
  for (let number = Math.max(2, from), divisor; number < to; number++) {
    for (divisor = 2; divisor * divisor <= number && number % divisor !== 0;) divisor++;
    if (divisor * divisor > number) count++;
  }
  return count;
}

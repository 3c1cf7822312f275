/** One of two ranks that check and then time calls: `calls NAME:BYTES...`. Rank 0 prints `result X` for each. */

import { isDeepStrictEqual } from "node:util";
import { join } from "@silvic/ring";
import { CALLS } from "../calls/catalogue.js";
import type { Fixture } from "../calls/fixture.js";
import { microsecondsFor } from "./method.js";

const group = await join();
const { rank } = group;

function fixtureFor(bytes: number): Fixture {
  const block = (value: number): Float32Array => new Float32Array(bytes / 4).fill(value);
  return {
    ...{ group, rank, peer: 1 - rank, block },
    mine: block(rank + 1),
    both: new Float32Array(bytes / 2).fill(rank + 1),
    blocks: [block(rank + 1), block(rank + 11)],
    inbox: block(0),
    inboxes: [block(0), block(0)],
  };
}

for (const word of process.argv.slice(2)) {
  const [name, bytes] = word.split(":");
  const fixture = fixtureFor(Number(bytes));
  const { call, seen, wanted } = CALLS.find((each) => each.name === name)!.prepare(fixture);
  const result = await call();
  if (!isDeepStrictEqual(seen ? seen(result as never) : result, wanted)) throw new Error(`${word} gave a wrong result`);
  // Sums of zeros stay finite, however often they are repeated.
  fixture.mine.fill(0);
  fixture.both.fill(0);
  const time = await microsecondsFor(group, call);
  if (rank === 0) console.log(`result ${time}`);
}
await group.close();

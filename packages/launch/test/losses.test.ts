import { expect, test } from "vitest";
import { outlastLosses } from "../src/survivors.js";

/** A rank that has exited, and whose last note says that it was in that generation. */
const exited = (rank, succeeded, number, members) => ({
  rank,
  succeeded,
  exited: Promise.resolve(succeeded),
  gone: Promise.resolve(),
  generationNote: () => ({ id: rank, number, members }),
  blameNote: () => undefined,
  failure: () => ({ rank }),
  blamedFor: (failure) => failure,
});

/** What the launcher makes of these three ranks. */
async function outcomeOf(ranks, restarts) {
  const [losses, replaced] = [[], []];
  const job = {
    ranks,
    site: {},
    settings: { world: 3, minWorld: 2, restarts },
    interruption: { happened: false, whenHappened: new Promise(() => {}) },
    restarted: 0,
    onLoss: (...loss) => losses.push(loss),
  };
  const last = await outlastLosses(job, async (rank) => replaced.push(rank));
  return { last: last.map(({ rank }) => rank), losses, replaced };
}

test.each([0, 1, 2])("rank %i's failure is reported even if the others have finished by then", async (lost) => {
  const all = [0, 1, 2];
  const others = all.filter((rank) => rank !== lost);
  const ranks = all.map((rank) => (rank === lost ? exited(rank, false, 0, all) : exited(rank, true, 1, others)));
  expect(await outcomeOf(ranks, 1)).toEqual({ last: others, losses: [[{ rank: lost }, false]], replaced: [] });
});

test("a rank that dies before the others have noted their join is a loss like any other", async () => {
  const survivors = [0, 1].map((rank) => {
    const late = { ...exited(rank, undefined), generationNote: () => undefined };
    late.exited = new Promise(setImmediate).then(() => Object.assign(late, exited(rank, true, 1, [0, 1])).succeeded);
    return late;
  });
  const lost = { ...exited(2, false), generationNote: () => undefined };
  expect(await outcomeOf([...survivors, lost], 0)).toEqual({
    last: [0, 1],
    losses: [[{ rank: 2 }, false]],
    replaced: [],
  });
});

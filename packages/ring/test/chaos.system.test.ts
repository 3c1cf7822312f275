import { playRound, playSurvival, Random, TRANSPORTS, whyNoHosts } from "@silvic/testkit";
import { describe, expect, test } from "vitest";

// How soon is for `pnpm chaos` to measure; here the stall timeout and the test's own are the only clocks.
describe.each(TRANSPORTS)("over $name", (transport) => {
  test.each(["SIGKILL", "SIGSTOP", "exit"])("%s at a random moment is blamed on its rank by all", async (fault) => {
    const round = await playRound(new Random(transport.name.length + fault.length), fault, transport);
    expect(round.problems, round.description).toEqual([]);
  });

  if (transport.sharedMemory) return;
  test("a link that drops every packet in a large transfer is blamed on its two ends", async ({ skip }) => {
    const why = whyNoHosts();
    skip(why !== undefined, why);
    const round = await playRound(new Random(transport.name.length), "cut", transport);
    expect(round.problems, round.description).toEqual([]);
  });
});

test.each([0, 1, 2, 3, 4, 5])("the survivors of kills end with each step applied once, round %i", async (seed) => {
  expect((await playSurvival(new Random(seed), "kills, regrouping")).problems).toEqual([]);
});

test.skipIf(whyNoHosts())("the majority goes on without a rank that is cut off, which does not", async () => {
  expect((await playSurvival(new Random(1), "cut, regrouping")).problems).toEqual([]);
});

import { describe, expect, test } from "vitest";
import { blame } from "../src/failure/blame.js";

const IDLE = { begun: 4, finished: 4, call: "barrier()", reading: null, elsewhere: false, quiet: 30_000 };
const NO_LINKS = { partners: [], receiving: [], opening: [], traffic: [], mail: [] };
const receiving = (from, read) => ({ partners: [from], receiving: [from], mail: [[from, 0, read]] });

function blamed(asker, partner, states) {
  const ranks = states.map((state, rank) =>
    typeof state === "string" ? state : { kind: "status", rank, round: 1, ...IDLE, ...NO_LINKS, ...state },
  );
  return blame({ ranks, asker, partner, moving: false });
}

describe("rank 0 is in a collective, rank 1 waits for a message from rank 2, and rank 2 for one from rank 3", () => {
  const chain = (sender) => [{ begun: 5 }, receiving(2, 0), receiving(3, 10), { begun: 5, ...sender }];

  test.each([
    ["the collective", 0, undefined],
    ["the first recv", 1, 2],
    ["the second recv", 2, 3],
  ])("%s names the link on which the message is stuck", (_, asker, partner) => {
    expect(blamed(asker, partner, chain({ mail: [[2, 50, 0]] }))).toEqual({
      peers: [3, 2],
      why: "what rank 3 sent has not reached rank 2; look at the network between them",
    });
  });

  test.each([
    ["all that was sent has been read", { mail: [[2, 10, 0]] }],
    ["the message may have left after its receiver answered", { mail: [[2, 50, 0]], quiet: 5 }],
  ])("the network is not blamed when %s", (_, sender) => {
    expect(blamed(0, undefined, chain(sender)).why).toMatch(/^waiting for rank 1 \(in a send or recv with rank 2/);
  });
});

describe("rank 0's recv waits for rank 1", () => {
  const reading = { begun: 5, reading: 2, traffic: [[2, 0, 64]] };
  const writing = { begun: 5, traffic: [[1, 96, 0]] };
  const asker = { ...receiving(1, 0), begun: 5, finished: 5 };

  test("a stuck link in rank 1's collective is named", () => {
    expect(blamed(0, 1, [asker, reading, writing]).peers).toEqual([2, 1]);
  });

  test("bytes on their way in a collective that moves are no fault", () => {
    expect(blamed(0, 1, [asker, reading, { ...writing, quiet: 0 }]).peers).toEqual([1]);
  });

  test("a link that rank 1's own send cannot open is named", () => {
    const { peers, why } = blamed(0, 1, [receiving(1, 0), { partners: [2], opening: [2] }, receiving(1, 0)]);
    expect(peers).toEqual([1, 2]);
    expect(why).toMatch(/^rank 1 cannot open a link to rank 2/);
  });

  test("a message stuck between two ranks that it does not wait for is left to them", () => {
    expect(blamed(0, 1, [receiving(1, 0), {}, receiving(3, 0), { mail: [[2, 50, 0]] }]).peers).toEqual([1]);
  });
});

import { describe, expect, test } from "vitest";
import { blame } from "../src/failure/blame.js";

const IDLE = { begun: 4, finished: 4, call: "barrier()", reading: null, elsewhere: false, quiet: 30_000 };
const NO_LINKS = { partners: [], receiving: [], opening: [], traffic: [], mail: [] };
const receiving = (from, read) => ({ partners: [from], receiving: [from], mail: [[from, 0, read]] });

function blamed(asker, partner, states, moving = false) {
  const ranks = states.map((state, rank) =>
    typeof state === "string" ? state : { kind: "status", rank, round: 1, ...IDLE, ...NO_LINKS, ...state },
  );
  return blame({ ranks, asker, partner, moving });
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
      link: true,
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

describe("rank 0 is in a collective", () => {
  const INSIDE = { begun: 5 };
  const SILENT = "not answering: stopped, cut off, or busy without turning the event loop";
  const blamedAmong = (...others) => blamed(0, undefined, [INSIDE, ...others]);

  test("the ranks that have not begun it are named, each with where it is", () => {
    expect(blamedAmong({}, "silent", INSIDE, {}, "left", { begun: 0, finished: 0 })).toEqual({
      peers: [1, 2, 4, 6],
      why: `waiting for ranks 1 and 4 (last call was call 4, barrier()) and rank 2 (${SILENT}; last seen at call 4) and rank 6 (no call since the join)`,
    });
  });

  test("a silent rank was last seen at the join, if no call has finished since", () => {
    expect(blamed(0, undefined, [{ begun: 1, finished: 0 }, "silent"]).why).toMatch(/last seen at the join\)$/);
  });

  test("ranks in more than four places are only listed", () => {
    const late = (count) => Array.from({ length: count }, (_, call) => ({ begun: call, finished: call }));
    expect(blamedAmong(...late(4)).why).toMatch(/and rank 4 \(last call was call 3/);
    expect(blamedAmong(...late(5)).why).toBe("waiting for ranks 1, 2, 3, 4 and 5");
  });

  test("a rank that is late because it waits for another's message is passed over for that one", () => {
    expect(blamedAmong(receiving(2, 0), {}).peers).toEqual([2]);
  });

  test("a rank that waits in another group is named only if none is idle, and then with doubt", () => {
    expect(blamedAmong({ elsewhere: true }, {}).peers).toEqual([2]);
    expect(blamedAmong({ elsewhere: true }, receiving(1, 0))).toEqual({
      peers: [1, 2],
      why: "waiting for rank 1 (in a call of another group; in this group, last call was call 4, barrier()) and rank 2 (in a send or recv with rank 1; last call was call 4, barrier())",
      doubtful: true,
    });
    expect(blamedAmong(receiving(2, 0), receiving(1, 0))).toMatchObject({ peers: [1, 2], doubtful: false });
  });

  describe("and so are all the others", () => {
    const reading = (from, read) => ({
      ...INSIDE,
      reading: from,
      traffic: [
        [9, 0, 0],
        [from, 0, read],
      ],
    });
    const writing = (to, written) => ({
      ...INSIDE,
      traffic: [
        [9, 999, 0],
        [to, written, 0],
      ],
    });

    test("a link on which more has been written than read is named, however lately its ends moved", () => {
      expect(blamedAmong({ ...reading(2, 64), quiet: 0 }, writing(1, 65)).peers).toEqual([2, 1]);
      expect(blamedAmong({ ...INSIDE, reading: 2 }, writing(1, 1)).peers).toEqual([2, 1]);
      expect(blamedAmong(reading(2, 64), "left").peers).toEqual([2, 1]);
    });

    test("a link that cannot be opened is named, with what to look at", () => {
      expect(blamedAmong(INSIDE, { ...INSIDE, opening: [3, 1] }, INSIDE)).toEqual({
        peers: [2, 3],
        link: true,
        why: "rank 2 cannot open a link to rank 3; look at the network between them, and at their `ulimit -n`",
      });
    });

    test("with nothing owed, only the rank whose frame it waits for is named", () => {
      expect(blamedAmong(reading(2, 64), writing(1, 64))).toEqual({ peers: [], why: "every rank is in the call" });
      expect(blamed(0, undefined, [reading(1, 0), INSIDE]).peers).toEqual([1]);
    });

    test("no link is named while data is moving", () => {
      expect(blamed(0, undefined, [reading(1, 0), { ...writing(0, 9), opening: [0] }], true)).toEqual({
        peers: [1],
        why: "every rank is in the call, and data is still moving",
      });
    });
  });
});

describe("rank 0 waits for a message", () => {
  const sent = { mail: [[0, 50, 0]] };

  test("from any rank, and all who could send it are named", () => {
    expect(blamed(0, "any", [{ partners: [1, 3], receiving: [1, 3] }, {}, {}, {}]).peers).toEqual([1, 3]);
  });

  test("that was sent long ago, and the link is named though its sender is idle or has left", () => {
    for (const partner of [1, "any"])
      for (const sender of [sent, { ...sent, quiet: 600 }, "left"])
        expect(blamed(0, partner, [receiving(1, 0), sender]).peers).toEqual([1, 0]);
  });

  test("and a message that is stuck for another of its recvs is left to that one", () => {
    expect(blamed(0, 2, [{ partners: [1, 2], receiving: [1, 2] }, sent, {}]).peers).toEqual([2]);
  });

  test("and a silent rank is named before any link", () => {
    const asker = { partners: [1, 2], receiving: [1, 2] };
    expect(blamed(0, "any", [asker, sent, "silent"]).peers).toEqual([1, 2]);
  });

  test("from a rank that is in a collective, and the rank that is late for that is named", () => {
    const [asker, inside] = [{ ...receiving(1, 0), begun: 5 }, { begun: 5 }];
    expect(blamed(0, 1, [asker, inside, inside, {}]).peers).toEqual([3]);
  });

  test("from a rank whose collective waits for one that is still in the collective before", () => {
    const [asker, ahead, behind] = [
      { ...receiving(1, 0), begun: 6, finished: 6 },
      { begun: 6, finished: 5 },
      { begun: 5 },
    ];
    expect(blamed(0, 1, [asker, ahead, behind, {}]).peers).toEqual([3]);
  });

  test("from a rank that only waits for a message too, and a rank that is merely behind is not named", () => {
    expect(blamed(0, 1, [receiving(1, 0), receiving(0, 0), { begun: 3, finished: 3 }, "silent"]).peers).toEqual([1]);
  });

  test("from any rank, and a rank that has finished a collective does not hide who holds another up in it", () => {
    const [asker, through] = [
      { partners: [1, 2], begun: 5, finished: 5 },
      { ...receiving(0, 0), begun: 5, finished: 5 },
    ];
    expect(blamed(0, "any", [asker, through, { begun: 5 }, {}]).peers).toEqual([3]);
  });

  test("from any rank, and one that has left is not taken for idle", () => {
    expect(blamed(0, "any", [{ partners: [1, 2] }, "left", {}]).peers).toEqual([2]);
  });

  test("and a message of its sender that is stuck on its way to a third rank is left to those two", () => {
    expect(blamed(0, 1, [receiving(1, 0), { mail: [[2, 50, 0]] }, receiving(1, 0)]).peers).toEqual([1]);
  });

  test("from a rank that has left, which is said", () => {
    expect(blamed(0, 1, [{ partners: [1] }, "left"]).why).toBe("waiting for rank 1 (has left)");
  });

  test("and a dial that is stuck is named if it is its own or its partner's, or has stopped a rank that it waits for", () => {
    const [dialling, busy] = [{ partners: [0], opening: [3] }, { quiet: 0 }];
    const whoOf = (...ranks) => blamed(0, 1, [...ranks, { partners: [0] }]).peers;
    expect(whoOf({ ...dialling, ...busy }, receiving(0, 0), {})).toEqual([0, 3]);
    expect(whoOf(receiving(1, 0), { ...dialling, ...busy }, {})).toEqual([1, 3]);
    expect(whoOf(receiving(1, 0), receiving(2, 0), dialling)).toEqual([2, 3]);
    expect(whoOf(receiving(1, 0), receiving(2, 0), { ...dialling, ...busy })).toEqual([1]);
    expect(whoOf(receiving(1, 0), receiving(0, 0), dialling)).toEqual([1]);
  });

  test("and a stuck link in a collective that it does not wait for is left to that collective", () => {
    const [reader, writer] = [
      { begun: 5, reading: 3 },
      { begun: 5, traffic: [[2, 9, 0]] },
    ];
    expect(blamed(0, 1, [receiving(1, 0), receiving(0, 0), reader, writer]).peers).toEqual([1]);
  });
});

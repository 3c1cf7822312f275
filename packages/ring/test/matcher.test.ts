import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fits, Matcher } from "../src/messages/matcher.js";

const [KiB, MiB] = [2 ** 10, 2 ** 20];
const message = (tag, bytes = 8) => ({ tag, type: "uint8", length: bytes, bytes });
const freshLine = () => ({
  recvs: [],
  get head() {
    return this.recvs[0];
  },
});

let made = 0;
function post(matcher, from, tag) {
  const recv = { from, tag, number: ++made };
  matcher.join(recv, freshLine).recvs.push(recv);
  return recv;
}

/** The recv that gets a message, if one waits for it. */
function serve(matcher, peer, tag) {
  const recv = matcher.lineFor(peer, tag)?.recvs.shift();
  if (recv) matcher.served(recv, peer);
  return recv;
}

test("messages and recvs pair off as in a plain search of lists, in whatever order they come", () => {
  const event = fc.oneof(
    fc.record({ from: fc.constantFrom(0, 1, "any"), tag: fc.nat(1) }),
    fc.record({ peer: fc.nat(1), tag: fc.nat(1) }),
  );
  const property = fc.property(fc.array(event, { size: "medium" }), (events) => {
    const [matcher, waiting, held] = [new Matcher(), [], []];
    const suits = (recv, { peer, tag }) => recv.tag === tag && (recv.from === "any" || recv.from === peer);
    const takeFirst = (list, test) => (list.some(test) ? list.splice(list.findIndex(test), 1)[0] : undefined);
    for (const { from, peer, tag } of events) {
      if (from === undefined) {
        const sent = { ...message(tag), peer };
        const recv = serve(matcher, peer, tag);
        expect(recv).toBe(takeFirst(waiting, (each) => suits(each, sent)));
        if (!recv && matcher.reserve(peer, sent) && held.push(sent)) matcher.hold(peer, sent);
      } else {
        const recv = post(matcher, from, tag);
        const sender = held.find((each) => suits(recv, each))?.peer;
        const got = matcher.takeHeld(sender ?? (from === "any" ? 0 : from), tag);
        expect(got).toBe(takeFirst(held, (each) => suits(recv, each)));
        if (got) expect(serve(matcher, sender, tag)).toBe(recv);
        else waiting.push(recv);
      }
      expect(matcher.busy).toBe(waiting.length > 0);
      expect(new Set(matcher.lines.flatMap(({ recvs }) => recvs))).toEqual(new Set(waiting));
      for (const each of [0, 1]) {
        expect(matcher.holds(each)).toBe(held.some(({ peer }) => peer === each));
        expect(matcher.awaits(each)).toBe(waiting.some(({ from }) => from === each || from === "any"));
      }
    }
  });
  fc.assert(property, { seed: 3, numRuns: 60 });
});

describe("a message that no recv waits for", () => {
  test("is held at once up to 64 KiB, and past that only if it stands in the way of one that is waited for", () => {
    const matcher = new Matcher();
    expect([64 * KiB, 64 * KiB + 1].map((bytes) => matcher.reserve(1, message(0, bytes)))).toEqual([true, false]);
    post(matcher, 1, 7);
    expect([1, 2].map((peer) => matcher.reserve(peer, message(0, MiB)))).toEqual([true, false]);
  });

  test("is not held past 64 MiB in all, where each counts 256 bytes more, until one is taken", () => {
    const [matcher, half] = [new Matcher(), message(0, 32 * MiB - 256)];
    post(matcher, "any", 7);
    expect([matcher.reserve(1, half), matcher.reserve(2, half), matcher.reserve(3, message(0, 0))]).toEqual([
      true,
      true,
      false,
    ]);
    matcher.hold(1, half);
    expect(matcher.takeHeld(1, 0)).toBe(half);
    expect([matcher.reserve(1, message(0, half.bytes + 1)), matcher.reserve(1, half)]).toEqual([false, true]);
  });
});

test("any turns first to the sender after the one that last served it", () => {
  const [matcher, senders] = [new Matcher(), [4, 1, 7].map((peer) => ({ peer }))];
  const order = () => matcher.inTurn(senders).map(({ peer }) => peer);
  const orders = [
    ["any", 4],
    [1, 1],
    ["any", 1],
    ["any", 7],
  ].map(([from, peer]) => {
    post(matcher, from, 0);
    serve(matcher, peer, 0);
    return order().join("");
  });
  expect(orders).toEqual(["174", "174", "741", "417"]);
});

describe("a probe", () => {
  test("is told of the first held message of its tag, or else of the one on the link", () => {
    const [matcher, first, unread] = [new Matcher(), message(5), message(5)];
    const answers = (...onLink) => [1, "any", 2].map((from) => matcher.answerTo({ from, tag: 5 }, 1, ...onLink));
    expect([...answers(), ...answers(message(6))]).toEqual(Array(6).fill(undefined));
    matcher.hold(1, message(6));
    expect(answers(unread).map((answer) => answer === unread)).toEqual([true, true, false]);
    for (const each of [first, message(5)]) matcher.hold(1, each);
    expect(answers(unread).map((answer) => answer === first)).toEqual([true, true, false]);
  });

  test("has its sender's link read, until all is cleared", () => {
    const matcher = new Matcher();
    const state = () => [matcher.busy, ...[1, 2, "any"].map((sender) => matcher.awaits(sender))];
    matcher.probes.add({ head: { from: 1, tag: 0 } });
    expect(state()).toEqual([true, true, false, false]);
    post(matcher, 1, 0);
    matcher.probes.add({ head: { from: "any", tag: 0 } });
    expect(state()).toEqual([true, true, true, true]);
    matcher.clear();
    expect(state()).toEqual([false, false, false, false]);
  });
});

test("a message fits a recv of its type that has room for it", () => {
  const recvs = [
    ["uint8", 8],
    ["uint8", 9],
    ["uint8", 7],
    ["int8", 8],
  ];
  expect(recvs.map(([type, room]) => fits(message(0), type, room))).toEqual([true, true, false, false]);
});

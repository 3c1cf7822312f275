import { expect, test } from "vitest";
import { Inquiry } from "../src/failure/inquiry.js";

test.each([
  ["before the stall", 990, 1050, true],
  ["early in the stall, when its first status may be older than that", 1002, 1050, true],
  ["a moment ago", 1045, 1050, false],
  ["late in a long stall, but too long ago", 8000, 9000, true],
])("if the last round of asking began %s, a new one is begun or not", (_, roundBeganAt, now, asksAgain) => {
  const control = { round: 1, roundBeganAt, beginRound: () => control.round++ };
  new Inquiry({ control, mesh: { refused: new Set() } }, { movedAt: 1000 }, now);
  expect(control.round).toBe(asksAgain ? 2 : 1);
});

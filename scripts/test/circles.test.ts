import { expect, test } from "vitest";
import { circleIn } from "../circles.js";

const circleOf = (text) => circleIn(text.split(" ").map((pair) => [...pair]))?.join("");

test("a circle is found however long it is, and a part may import itself or reach another in two ways", () => {
  expect(["ab ba", "xa ab bc ca cd", "aa ab ac bd cd"].map(circleOf)).toEqual(["aba", "abca", undefined]);
});

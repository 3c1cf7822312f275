/** A world of one: the result is the input, where it is or in OUT. Cost: at most a copy. */

import { type Algorithm, DATA, OUT, span, total } from "./schedule.js";

export const keep: Algorithm = () => {};

export const handOver: Algorithm = ({ counts, inPlace }, plan) => {
  if (!inPlace) plan.copy(span(DATA, 0, total(counts)), span(OUT, 0, total(counts)));
};

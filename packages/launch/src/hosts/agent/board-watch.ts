/**
 * Telling the pool where a slow rank is in its batch. The pool takes back the tasks behind the one that it sees, and its
 * view is always late. So a task is shown only once it is the last of its batch that can run.
 */

import { now } from "../../time.js";

/**
 * `read` gives the rank's board, `first` is the number of the batch's first task, and the rank begins no task of the batch
 * `limit` milliseconds after that one. Returns the function that stops the watch.
 */
export function watchBoard(
  read: () => number,
  first: number,
  limit: number,
  show: (begun: number) => void,
): () => void {
  let begunBy = Infinity;
  let shown = 0;
  let timer = setTimeout(look, 1);
  function look(): void {
    // The clock comes before the board, as it comes after the board in the rank.
    const isFinal = now() - begunBy >= limit;
    const begun = read();
    if (Math.abs(begun) >= first) begunBy = Math.min(begunBy, now());
    if (isFinal && begun !== shown) show((shown = begun));
    if (shown >= 0) timer = setTimeout(look, limit / 2);
  }
  return () => clearTimeout(timer);
}

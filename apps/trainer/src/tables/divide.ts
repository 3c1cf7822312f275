/**
 * Who reads which rows. The files are laid end to end, and each worker takes the rows that start in an equal span of
 * the bytes. It counts them first, so that all know the place in the table, and the line, at which they start.
 *
 * A worker guesses that its first row follows a line break, which is wrong if that break is within quotes. The worker
 * before it scans to the end of its own last row, and so knows: whoever guessed wrong counts again.
 */

import type { Counted, Part, Range } from "./part";
import type { Portion, Readers } from "./table";

interface Piece extends Counted {
  readonly part: Part;
}

/** What a worker tells the others. Its range is in the bytes of all files. */
interface Claim extends Range {
  readonly rows: number;
  /** The last file that it reads, and how many lines of it. */
  readonly lastPath: string | undefined;
  readonly lastLines: number;
}

export async function divide(
  sizes: readonly number[],
  partAt: (index: number) => Promise<Part | undefined>,
  team: Readers,
): Promise<Pick<Portion, "batches" | "rows" | "start">> {
  const { rank, world } = team;
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const edge = (worker: number): number => Math.floor((total * worker) / world);
  const span = { from: edge(rank), to: edge(rank + 1) };

  let own = await team.together(() => count(sizes, partAt, span));
  let claims = await team.collect(own.claim);
  // Rank 0 starts right, and each round puts at least one more rank right.
  while (claims.some(({ from }, i) => i > 0 && from !== claims[i - 1]!.to)) {
    const [start, last] = [claims[rank - 1]?.to ?? own.claim.from, own];
    own = await team.together(() => (start === last.claim.from ? last : count(sizes, partAt, span, start)));
    claims = await team.collect(own.claim);
  }

  const sum = (some: readonly Claim[], key: "rows" | "lastLines"): number => some.reduce((a, b) => a + b[key], 0);
  const earlier = claims.slice(0, rank);
  return {
    rows: sum(claims, "rows"),
    start: sum(earlier, "rows"),
    async *batches(columns) {
      let rows = sum(earlier, "rows");
      for (const piece of own.pieces) {
        const inFile = earlier.filter(({ lastPath }) => lastPath === piece.part.path);
        yield* piece.part.batches(columns, piece, { rows, lines: sum(inFile, "lastLines") });
        rows += piece.rows;
      }
    },
  };
}

/** `start` is where the span's first row starts, if that is known. */
async function count(
  sizes: readonly number[],
  partAt: (index: number) => Promise<Part | undefined>,
  span: Range,
  start?: number,
): Promise<{ pieces: Piece[]; claim: Claim }> {
  const pieces: Piece[] = [];
  let { from, to } = span;
  for (let index = 0, base = 0; index < sizes.length && base < span.to; base += sizes[index++]!) {
    const size = sizes[index]!;
    const part = base + size > span.from && (await partAt(index));
    if (!part) continue;
    if (!part.divisible) {
      const middle = base + size / 2;
      const whole = { from: 0, to: size };
      if (middle >= span.from && middle < span.to) pieces.push({ ...(await part.count(whole, true)), part });
      continue;
    }
    const [entered, left] = [base < span.from, base + size > span.to];
    const range = { from: entered ? (start ?? span.from) - base : 0, to: left ? span.to - base : size };
    const counted = await part.count(range, start !== undefined);
    pieces.push({ ...counted, part });
    if (entered) from = base + counted.from;
    if (left) to = base + counted.to;
  }
  const [rows, last] = [pieces.reduce((sum, piece) => sum + piece.rows, 0), pieces.at(-1)];
  return { pieces, claim: { from: start ?? from, to, rows, lastPath: last?.part.path, lastLines: last?.lines ?? 0 } };
}

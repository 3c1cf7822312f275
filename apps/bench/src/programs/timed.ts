/**
 * Derives a timed program from an example's source, so that the benchmark runs the code that users copy. The example
 * has one `for` loop at its top level. Each `await` in that loop is a statement on a line of its own, whose arguments
 * are already computed. The timed program keeps the example's line numbers, for the sake of profiles.
 */

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { beside } from "../contenders.js";

const LOOP = /^(for \(.*\{)$([^]*?)^\}$/gm;
const CALL = /^ +(?:(?:const )?\w+ = )?await (?:group\.\w+|Promise\.all)\(.*\);$/;
const READ_CLOCK = "readings[readingCount++] = performance.now();";

/** The global `performance` is a getter, which would run at every reading. */
const IMPORTS = `import { performance } from "node:perf_hooks";
import { readings, reportLoop, startLoop } from "../ranks/stopwatch.js";
`;

function timeLine(line: string): string {
  if (CALL.test(line)) return `${READ_CLOCK} ${line} ${READ_CLOCK}`;
  if (/\bawait\b/.test(line)) throw new Error(`a call must be a whole statement on one line to be timed: ${line}`);
  return line;
}

/** Returns the path of the timed program. It lies inside this package, where its imports resolve. */
export function writeTimedProgram(example: string): string {
  const source = readFileSync(beside(`../../examples/${example}.js`), "utf8");
  if (source.match(LOOP)?.length !== 1) throw new Error(`${example}.js must have one for loop at its top level`);
  const timed = source.replace(LOOP, (_, head: string, body: string) =>
    [
      "let readingCount = 0, stepCount = 0; await startLoop(group);",
      `${head} stepCount++; ${body.split("\n").map(timeLine).join("\n")}}`,
      "await reportLoop(group, readingCount, stepCount);",
    ].join(" "),
  );
  mkdirSync(beside("timed"), { recursive: true });
  const path = beside(`timed/${example}.js`);
  writeFileSync(path, timed + IMPORTS);
  return path;
}

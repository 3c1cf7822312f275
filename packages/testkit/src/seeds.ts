/** The flags of the commands that run many seeds. */

import { parseArgs } from "node:util";

/** `--seeds` and `--first`, and which of the command's own switches were given. */
export function seedsAskedFor(usual: number, ...switches: string[]): { first: number; seeds: number; given: string[] } {
  const { values } = parseArgs({
    options: {
      seeds: { type: "string", default: `${usual}` },
      first: { type: "string", default: "0" },
      ...Object.fromEntries(switches.map((name) => [name, { type: "boolean" } as const])),
    },
  });
  const [first, seeds] = [Number(values.first), Number(values.seeds)];
  if (!Number.isInteger(first) || !Number.isInteger(seeds) || first < 0 || seeds < 1)
    throw new Error("--seeds and --first take whole numbers");
  return { first, seeds, given: switches.filter((name) => name in values) };
}

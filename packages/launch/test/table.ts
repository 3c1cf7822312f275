/** The trainer's command, and a table for it to learn. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE } from "./jobs.js";

const TRAINER = join(PACKAGE, "../../apps/trainer/bin/silvic-train.js");

export function writeTable(folder: string): void {
  const rows = Array.from({ length: 3001 }, (_, row) => {
    const [x, y, shop] = [Math.sin(row), Math.cos(7 * row), row % 5];
    return `${x},${y},shop${shop},${x * y + shop}\n`;
  });
  writeFileSync(join(folder, "data.csv"), `x,y,shop,amount\n${rows.join("")}`);
}

export function train(out: string, ...flags: string[]): string[] {
  return [process.execPath, TRAINER, "train", "data.csv", "--label", "amount", "--rounds", "5", "--out", out, ...flags];
}

/**
 * The demo: will a flight be more than 15 minutes late? The rows are US flights of 2001 from the Bureau of
 * Transportation Statistics, as the vega-datasets project packaged them. They are written to a CSV file and trained on
 * like any other.
 */

import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { InputError } from "../errors";
import { figure } from "../phrases";
import { DAY_MS } from "../tables/dates";
import { openTable } from "../tables/open";
import { ALL_ROWS, pickShare } from "../tables/table";
import { trainCommand } from "./train";

export const ALL_FLIGHTS = 3_000_000;

const LATE_MINUTES = 15;
const NEW_YEAR = Date.UTC(2001, 0, 1) / DAY_MS;

export async function demo(options: {
  rows: number;
  workers: number;
  out: string;
  report?: string;
  json?: boolean;
}): Promise<void> {
  const source = findFlights();
  const folder = mkdtempSync(join(tmpdir(), "silvic-flights-"));
  // Ctrl-C would otherwise end the process with the file still there.
  const interrupted = (signal: NodeJS.Signals): void => process.exit(signal === "SIGINT" ? 130 : 143);
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  process.on("SIGINT", interrupted).on("SIGTERM", interrupted);

  const data = join(folder, "flights.csv");
  console.error(`Preparing ${figure(options.rows)} US flights of 2001 (Bureau of Transportation Statistics)`);
  await writeFlights(source, data, options.rows);
  const { workers, out, report, json = false } = options;
  await trainCommand(data, { label: "late", validFraction: 0.2, workers, out, report }, json);
}

function findFlights(): string {
  for (const from of [import.meta.url, join(process.cwd(), "index.js")]) {
    try {
      return join(dirname(createRequire(from).resolve("vega-datasets")), "../data/flights-3m.parquet");
    } catch {
      // Not installed there.
    }
  }
  throw new InputError(
    "the demo's flights are in the package vega-datasets; run `npm install vega-datasets` here first",
  );
}

async function writeFlights(source: string, path: string, rows: number): Promise<void> {
  const names = ["date", "delay", "distance", "origin", "destination"];
  const table = await openTable(source, names);
  const columns = names.map((name) => table.names.indexOf(name));
  const file = openSync(path, "w");
  writeFileSync(file, "day_of_year,weekday,hour,distance,origin,destination,late\n");
  for await (const batch of table.batches(columns)) {
    const [dates, delays, distances] = columns.slice(0, 3).map((column) => {
      const values = new Float64Array(batch.length);
      batch.plain(column, pickShare(batch, ALL_ROWS), true, values);
      return values;
    }) as [Float64Array, Float64Array, Float64Array];
    let text = "";
    for (let row = 0; row < Math.min(batch.length, rows - batch.start); row++) {
      const hours = Math.floor(Math.round((dates[row]! - NEW_YEAR) * 24 * 60) / 60);
      const day = Math.floor(hours / 24);
      const route = `${distances[row]},${batch.text(row, columns[3]!)},${batch.text(row, columns[4]!)}`;
      // 2001 began on a Monday, which is weekday 0.
      text += `${day + 1},${day % 7},${hours % 24},${route},${delays[row]! > LATE_MINUTES ? "yes" : "no"}\n`;
    }
    writeFileSync(file, text);
    if (batch.start + batch.length >= rows) break;
  }
  closeSync(file);
}

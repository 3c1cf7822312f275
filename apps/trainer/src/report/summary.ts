/** The closing summary, in words that the terminal and the report page share. */

import type { Metrics } from "../growing/metrics";
import type { Label } from "../model/model";
import { counted, figure, printable, quote } from "../phrases";
import type { Summary, WorkerTime } from "./news";

const METRIC_NAMES = { auc: "AUC", accuracy: "accuracy", logLoss: "log loss", rmse: "RMSE", mae: "MAE" };

/** Past this many, the terminal lists only the most useful columns, and counts the rest by how they were read. */
const COLUMNS_LISTED = 40;

export function lossName({ objective }: Label): string {
  return objective === "regression" ? METRIC_NAMES.rmse : METRIC_NAMES.logLoss;
}

export function formatMetric(value: number): string {
  return value === 0 || (value >= 0.01 && value < 1000) ? value.toFixed(4) : value.toPrecision(5);
}

export function formatMetrics(metrics: Metrics): string {
  return Object.entries(metrics)
    .map(([name, value]) => `${METRIC_NAMES[name as keyof Metrics]} ${formatMetric(value)}`)
    .join(", ");
}

export function formatSeconds(seconds: number): string {
  if (seconds < 90) return `${seconds.toFixed(seconds < 1 ? 2 : 1)} s`;
  return seconds < 5400 ? `${(seconds / 60).toFixed(1)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function describeLabel({ name, objective, classes }: Label): string {
  const detail =
    objective === "binary" ? `, positive class ${quote(classes![1]!)}` : classes ? `, ${classes.length} classes` : "";
  return `${objective} on ${quote(name)}${detail}`;
}

export function nameWorkers(ids: readonly number[]): string {
  return `worker${ids.length > 1 ? "s" : ""} ${ids.join(", ")}`;
}

export function facts(summary: Summary): [string, string][] {
  const { rows, rounds, metrics, seconds, workers, backend, transports } = summary;
  const mean = (part: keyof WorkerTime): number => workers.reduce((sum, each) => sum + each[part], 0) / workers.length;
  const over = transports.map((name) => (name === "shm" ? "shared memory" : "TCP")).join(" and ");
  const portable = backend === "portable" ? " (plain Node sockets; the faster native addon is not in use)" : "";
  const all: [string, string | undefined | false][] = [
    ["Task", describeLabel(summary.label)],
    ["Rows", `${figure(rows.train)} to train on${rows.valid ? `, ${figure(rows.valid)} held out` : ""}`],
    ["Rounds", rounds.kept < rounds.grown ? `${rounds.kept}, the best of ${rounds.grown}` : String(rounds.kept)],
    ["Held out", metrics && formatMetrics(metrics)],
    ["Back end", `${backend}${portable}, ${counted(workers.length, "worker")}${over && ` over ${over}`}`],
    [
      "Lost",
      summary.lost &&
        `${nameWorkers(summary.lost)}; the others shared out the rows again, and the times count from the last loss`,
    ],
    ["Time", `${formatSeconds(seconds.loading)} loading, ${formatSeconds(seconds.boosting)} boosting`],
    [
      "Communicating",
      workers.length > 1 &&
        `${formatSeconds(mean("communicating"))} a worker to send ${(mean("bytesSent") / 1e6).toFixed(1)} MB, ` +
          `and ${formatSeconds(mean("waiting"))} waiting for others`,
    ],
    ["Report", summary.report],
    ["Model", summary.model],
    ["Written on", summary.writtenOn && `${summary.writtenOn.host}, by a worker in ${summary.writtenOn.folder}`],
  ];
  return all.filter((fact): fact is [string, string] => Boolean(fact[1]));
}

export interface ColumnRow {
  readonly name: string;
  readonly readAs: string;
  readonly missing: number;
  /** Its share of all gain, if it is a feature. */
  readonly share: number | undefined;
}

export function columnRows({ columns, importance }: Summary): ColumnRow[] {
  const total = importance.reduce((sum, { gain }) => sum + gain, 0) || 1;
  const shares = new Map(importance.map(({ name, gain }) => [name, gain / total]));
  return columns.map((column) => ({ ...column, name: column.name || "(no name)", share: shares.get(column.name) }));
}

export function formatShare(share: number | undefined): string {
  return share === undefined ? "" : `${(100 * share).toFixed(1)}%`;
}

export function formatSummary(summary: Summary): string {
  const all = columnRows(summary);
  const listed = new Set(all.toSorted((a, b) => (b.share ?? 2) - (a.share ?? 2)).slice(0, COLUMNS_LISTED));
  const others = new Map<string, number>();
  const table = [["Column", "Read as", "Missing", "Importance"]];
  for (const row of all) {
    const kind = row.readAs.replace(/ \(.*/, "");
    if (listed.has(row)) table.push([row.name.slice(0, 60), row.readAs, figure(row.missing), formatShare(row.share)]);
    else others.set(kind, (others.get(kind) ?? 0) + 1);
  }
  for (const [kind, count] of others) table.push([`(${count} more)`, kind, "", ""]);
  return `${align(table)}\n${align(facts(summary))}`;
}

function align(rows: readonly string[][]): string {
  const cells = rows.map((row) => row.map(printable));
  const width = (column: number): number => Math.max(...cells.map((row) => row[column]!.length));
  const pad = (cell: string, column: number): string =>
    column < 2 ? cell.padEnd(width(column)) : cell.padStart(width(column));
  return cells.map((row) => `${row.map(pad).join("  ").trimEnd()}\n`).join("");
}

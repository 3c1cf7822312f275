/** How the launcher's messages and reports spell times, sizes, rates and tables. */

export function nameTime(milliseconds: number): string {
  if (milliseconds >= 999.5) return `${rounded(milliseconds / 1000)} s`;
  return milliseconds >= 0.9995 ? `${rounded(milliseconds)} ms` : `${rounded(milliseconds * 1000)} µs`;
}

export function nameRate(bytesPerSecond: number): string {
  return bytesPerSecond >= 999.5e6 ? `${rounded(bytesPerSecond / 1e9)} GB/s` : `${rounded(bytesPerSecond / 1e6)} MB/s`;
}

export function nameSize(bytes: number): string {
  const power = [3, 2, 1].find((power) => bytes >= 0.9995 * 1000 ** power) ?? 0;
  return `${rounded(bytes / 1000 ** power)} ${["B", "kB", "MB", "GB"][power]}`;
}

/** The first three, and how many more there are. */
export function nameSome(names: readonly string[]): string {
  return names.slice(0, 3).join(", ") + (names.length > 3 ? ` and ${names.length - 3} more` : "");
}

/** The first row is the heading. */
export function table(rows: readonly (readonly (string | number)[])[]): string {
  const widths = rows[0]!.map((_, column) => rows.reduce((most, row) => Math.max(most, `${row[column]}`.length), 0));
  const line = (row: (typeof rows)[number]): string =>
    row.map((cell, column) => `${cell}`.padEnd(widths[column]!)).join("  ");
  return rows.map((row) => line(row).trimEnd()).join("\n");
}

function rounded(value: number): number {
  return Number(value.toPrecision(3));
}

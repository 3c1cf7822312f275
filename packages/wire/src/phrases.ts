/** How messages spell ranks, times, sizes and users' values, the same in every layer. */

/** "rank 2", "ranks 2 and 5", "ranks 1, 3-9 and 12". */
export function nameRanks(ranks: readonly number[]): string {
  const sorted = [...ranks].sort((a, b) => a - b);
  const parts: string[] = [];
  for (let first = 0; first < sorted.length;) {
    let last = first;
    while (sorted[last + 1] === sorted[last]! + 1) last++;
    // Short runs read better spelled out.
    if (last - first < 8) last = first;
    parts.push(last === first ? `${sorted[first]}` : `${sorted[first]}-${sorted[last]}`);
    first = last + 1;
  }
  const list = parts.length < 2 ? parts.join("") : `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}`;
  return `${sorted.length === 1 ? "rank" : "ranks"} ${list}`;
}

export function nameDuration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  const [amount, unit] = milliseconds < 120_000 ? [milliseconds / 1000, "s"] : [milliseconds / 60_000, "min"];
  return `${Number(amount.toFixed(1))} ${unit}`;
}

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** The whole milliseconds in a time such as `500ms` or `1.5h`. Other text gives undefined, a bare number included. */
export function parseDuration(text: string): number | undefined {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?(ms|s|m|h)$/.exec(text) ?? [];
  return unit ? Math.round(Number(amount) * UNIT_MS[unit]!) : undefined;
}

/** A value that was refused, short and with its kind visible. Never give it a key. */
export function nameValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  const kind = (Object.getPrototypeOf(value) as object | null)?.constructor?.name || "Object";
  return `${/^[AEIO]/.test(kind) ? "an" : "a"} ${kind}`;
}

/** Dates and times as days since 1970, in UTC unless the text gives a zone. A text that is not one reads as NaN. */

export type DateOrder = "dmy" | "mdy";

export const DAY_MS = 86_400_000;

const MONTHS = "january february march april may june july august september october november december".split(" ");

const TIME = String.raw`(?:(?:T|,? +)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s?([ap]m)? ?(?:Z|UTC|GMT|([-+])(\d\d):?(\d\d)?)?)?`;
const DATE = String.raw`(\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?([-/. ]+)(\d{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?[-/., ]+(\d{1,4})`;
const PATTERN = new RegExp(`^${DATE}${TIME}$`, "i");

const LONGEST = 64;

export function parseDate(text: string, order: DateOrder): number {
  const match = text.length <= LONGEST && PATTERN.exec(text);
  if (!match) return NaN;
  const [, a, separator, b, c] = match as unknown as [string, string, string, string, string];
  const yearFirst = /^\d{4}$/.test(a);
  const monthFirst = isName(a) || (order === "mdy" && !isName(b) && separator !== ".");
  const [year, month, day] = yearFirst ? [a, b, c] : monthFirst ? [c, a, b] : [c, b, a];
  // 1.2.10 is more likely a version than a date.
  if (year.length === 2 && separator === "." && (a.length < 2 || b.length < 2)) return NaN;
  return (midnight(year, month, day) + sinceMidnight(match.slice(5))) / DAY_MS;
}

function isName(part: string): boolean {
  return part.charCodeAt(0) > 57;
}

function midnight(year: string, month: string, day: string): number {
  if (year.length !== 2 && year.length !== 4) return NaN;
  // As POSIX reads two digits: 69 is 1969, and 68 is 2068.
  const fullYear = Number(year) + (year.length === 4 ? 0 : Number(year) < 69 ? 2000 : 1900);
  const index = isName(month) ? MONTHS.findIndex((name) => name.startsWith(month.toLowerCase())) : Number(month) - 1;
  const date = new Date(0);
  date.setUTCFullYear(fullYear, index, Number(day));
  return date.getUTCMonth() === index && date.getUTCDate() === Number(day) ? date.getTime() : NaN;
}

function sinceMidnight(parts: readonly (string | undefined)[]): number {
  const [hour = "0", minute = "0", second = "0", fraction = "", half, sign, zoneHour = "0", zoneMinute = "0"] = parts;
  if (Number(hour) > (half ? 12 : 23) || Number(minute) > 59 || Number(second) > 60) return NaN;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : Number(hour);
  const zone = (sign === "-" ? -1 : 1) * (Number(zoneHour) * 60 + Number(zoneMinute));
  const milliseconds = Number(fraction.slice(0, 3).padEnd(3, "0"));
  return ((hours * 60 + Number(minute) - zone) * 60 + Number(second)) * 1000 + milliseconds;
}

/** Days since 1970 in ISO 8601, as short as it can be; empty if it is no date. */
export function dateText(days: number): string {
  return new Date(Math.round(days * DAY_MS)).toJSON()?.replace(/(T00:00:00)?\.000Z$|Z$/, "") ?? "";
}

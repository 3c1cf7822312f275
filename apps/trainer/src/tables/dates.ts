/**
 * Dates as days since 1970, in UTC unless the text gives a zone, and times as seconds. A text that is not one reads as
 * NaN. Luxon reads the day and the clock apart: it takes microseconds, and a column has few of either but many pairs.
 */

import { DateTime, Duration } from "luxon";

export type DateOrder = "dmy" | "mdy";

export const DAY_MS = 86_400_000;

const UTC = { zone: "utc", locale: "en-US" };

const DAY = String.raw`(\d{4}|\d\d?|[a-z]{3,9})(?:st|nd|rd|th)?([-/. ]+)(\d\d?|[a-z]{3,9})(?:st|nd|rd|th)?[-/., ]+(\d{1,4})`;
const CLOCK = String.raw`(\d\d?:\d\d)(?::([0-5]\d|60)(?:[.,](\d+))?)?\s?([ap]m)?`;
const DATE = new RegExp(String.raw`^${DAY}(?:(?:T|,? +)${CLOCK} ?(?:Z|UTC|GMT|([-+]\d\d):?(\d\d)?)?)?$`, "i");
const TIME = new RegExp(`^${CLOCK}$`, "i");
/** Past 24 hours, below zero, or as Python and pandas print it: "-1 days +23:00:00". */
const DURATION = /^(?:(-?\d{1,6}) days?,? \+?)?(-)?(\d{1,7}):([0-5]\d):([0-5]\d(?:[.,]\d+)?)$/;
/** Only years near ours, as 1234-05 is more likely a code. */
const MONTH = /^(?:((?:1[89]|2[01])\d\d)[-/](\d\d)|(\d\d(?=[-/])|[a-z]{3,9})[-/ ]((?:1[89]|2[01])\d\d))$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? (.*?)(?: \([^()]*\))?$/i;

const LONGEST = 100;

/** Every day of a century and a half. */
const REMEMBERED = 2 ** 16;

/** Reads texts of one of Luxon's formats, as milliseconds, and remembers them. */
function reader(format: string): (text: string) => number {
  const known = new Map<string, number>();
  let parser: ReturnType<typeof DateTime.buildFormatParser> | undefined;
  return (text) => {
    let time = known.get(text);
    if (time !== undefined) return time;
    time = DateTime.fromFormatParser(text, (parser ??= DateTime.buildFormatParser(format, UTC)), UTC).toMillis();
    if (known.size < REMEMBERED) known.set(text, time);
    return time;
  };
}

const [numbered, shortNamed, longNamed] = [reader("yyyy M d"), reader("yyyy MMM d"), reader("yyyy MMMM d")];
const [clock24, clock12] = [reader("yyyy H:mm ZZZ"), reader("yyyy h:mm a ZZZ")];

export function parseDate(text: string, order: DateOrder): number {
  const match = text.length <= LONGEST && DATE.exec(text);
  if (!match) return NaN;
  const [, a, separator, b, c, clock, second = "0", fraction = "", half, zoneHour = "+00", zoneMinute = "00"] =
    match as unknown as [string, string, string, string, string, ...(string | undefined)[]];
  const yearFirst = a.length === 4 && !isName(a);
  const monthFirst = isName(a) || (order === "mdy" && !isName(b) && separator !== ".");
  const [year, month, day] = yearFirst ? [a, b, c] : monthFirst ? [c, a, b] : [c, b, a];
  // 1.2.10 is more likely a version than a date.
  if (year.length === 2 && separator === "." && (a.length < 2 || b.length < 2)) return NaN;
  const minutes = clock ? sinceMidnight(clock, half, zoneHour + zoneMinute) : 0;
  const milliseconds = Number(second) * 1000 + Number(fraction.slice(0, 3).padEnd(3, "0"));
  return (midnight(year, month, day) + minutes + milliseconds) / DAY_MS;
}

/** A month, as its first day: 2024-03, 03/2024, Mar 2024. */
export function parseMonth(text: string): number {
  const match = MONTH.exec(text);
  return match ? midnight(match[1] ?? match[4]!, match[2] ?? match[3]!, "1") / DAY_MS : NaN;
}

/** A date after the name of its day, as JavaScript, mail and HTTP write it. */
export function parseWeekdayDate(text: string): number {
  const date = text.length <= LONGEST && WEEKDAY.exec(text)?.[1]?.replace(/GMT(?=[-+])/, "");
  if (!date) return NaN;
  const [dmy, mdy] = [parseDate(date, "dmy"), parseDate(date, "mdy")];
  return dmy === mdy ? dmy : NaN;
}

/** A time of day or a duration. Two numbers are hours and minutes. */
export function parseTime(text: string): number {
  const time = TIME.exec(text);
  const whole = time ? sinceMidnight(time[1]!, time[4], "+0000") / 1000 + Number(time[2] ?? 0) : NaN;
  if (whole === whole) return Number(`${whole}.${time![3] ?? 0}`);
  const match = DURATION.exec(text);
  if (!match) return NaN;
  const [, days = "0", minus, hours, minutes, seconds] = match;
  const span = Duration.fromObject({ hours: Number(hours), minutes: Number(minutes) }, UTC).as("seconds");
  const [second, fraction = "0"] = seconds!.split(/[.,]/);
  return (Number(days) * DAY_MS) / 1000 + Number(`${minus ?? ""}${span + Number(second)}.${fraction}`);
}

function isName(part: string): boolean {
  return part.charCodeAt(0) > 57;
}

function midnight(year: string, month: string, day: string): number {
  // As POSIX reads two digits: 69 is 1969, and 68 is 2068.
  const text = `${year.length === 2 ? (Number(year) < 69 ? "20" : "19") : ""}${year} ${month} ${day}`;
  if (!isName(month)) return numbered(text);
  return month.length === 3 || /^sept$/i.test(month) ? shortNamed(text.replace(/sept/i, "sep")) : longNamed(text);
}

function sinceMidnight(clock: string, half: string | undefined, zone: string): number {
  if (parseInt(clock) > (half ? 12 : 23)) return NaN;
  return half ? clock12(`1970 ${clock} ${half} ${zone}`) : clock24(`1970 ${clock} ${zone}`);
}

/** Days since 1970 in ISO 8601, as short as it can be; empty if it is no date. */
export function dateText(days: number): string {
  return new Date(Math.round(days * DAY_MS)).toJSON()?.replace(/(T00:00:00)?\.000Z$|Z$/, "") ?? "";
}

/** Seconds as `parseTime` reads them. */
export function timeText(seconds: number): string {
  const text = Duration.fromMillis(Math.round(Math.abs(seconds) * 1000), UTC).toFormat("hh:mm:ss.SSS");
  return `${seconds < 0 ? "-" : ""}${text.replace(".000", "")}`;
}

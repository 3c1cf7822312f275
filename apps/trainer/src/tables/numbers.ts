/** Numbers as people and spreadsheets write them. A text that is not one reads as NaN. */

export type DecimalMark = "point" | "comma";

/** The powers of ten that are exact doubles, so that one multiplication or division by them rounds correctly. */
export const POWERS = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** Thousands come in threes, or in India in twos and a last three; never after a leading 0. */
function grammar(decimal: string, thousands: string): RegExp {
  const gap = `[${thousands} '’\u2009\u202f]`;
  const whole = `\\d*|[1-9]\\d{0,2}(?:${gap}\\d{3})+|[1-9]\\d?(?:${gap}\\d{2})+${gap}\\d{3}`;
  return new RegExp(`^(${whole})(?:[${decimal}](\\d*))?(?:[eE]([-+]?\\d{1,4}))?$`);
}

const GRAMMARS = { point: grammar(".", ","), comma: grammar(",", ".") };

/** Longer than any double needs, and short enough that no pattern here can be slow. */
const LONGEST = 400;

export function parseNumber(text: string, mark: DecimalMark): number {
  if (text.length > LONGEST) return NaN;
  if (!/\d/.test(text)) {
    if (/^[-+]?inf(inity)?$/i.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
    return /^true$/i.test(text) ? 1 : /^false$/i.test(text) ? 0 : NaN;
  }
  let body = text.replace(/\s?\p{Sc}\s?/u, "");
  const percent = body.endsWith("%");
  if (percent) body = body.slice(0, -1).trimEnd();
  const bracketed = body.startsWith("(") && body.endsWith(")");
  const negative = bracketed || body.startsWith("-") || body.startsWith("−");
  if (bracketed) body = body.slice(1, -1);
  else if (negative || body.startsWith("+")) body = body.slice(1);

  const [, whole = "", fraction = "", exponent = "0"] = GRAMMARS[mark].exec(body) ?? [];
  if (whole === "" && fraction === "") return NaN;
  const value = Number(`0${whole.replace(/\D/g, "")}.${fraction}e${Number(exponent) - (percent ? 2 : 0)}`);
  return negative ? 0 - value : value;
}

/** JSON that changes nothing silently: what it cannot carry is refused by name, and large integers stay exact. */

import { explain, SilvicError } from "./error.js";
import { nameValue } from "./phrases.js";

/** Deep enough for any set-up data, and far from the end of the call stack. */
export const DEEPEST_JSON = 100;

/** `name` is what messages call the value. Writing stops as soon as the text is known to pass `limit` bytes. */
export function stringifyExactly(value: unknown, name: string, limit = Infinity): string {
  const ancestors: object[] = [];
  const path: (string | number)[] = [];
  let leastBytes = 0;

  function spend(bytes: number): void {
    if ((leastBytes += bytes) <= limit) return;
    const advice = "raise `maxMessageBytes` on every rank";
    throw new SilvicError("too-large", `${name} is past the limit of ${limit} bytes as JSON; ${advice}`);
  }

  function refuse(what: string): never {
    const steps = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`));
    throw new SilvicError("config", `${name}${steps.join("")} is ${what}, which JSON cannot carry unchanged`);
  }

  function child(step: string | number, item: unknown): string {
    spend(typeof step === "string" ? step.length + 1 : 1);
    path.push(step);
    const text = write(item);
    path.pop();
    return text;
  }

  function write(item: unknown): string {
    spend(typeof item === "string" ? item.length : 1);
    if (item === null || typeof item === "string" || typeof item === "boolean") return JSON.stringify(item);
    if (typeof item === "number" && Number.isFinite(item)) return writeNumber(item);
    if (typeof item === "bigint") refuse(`a bigint (${item})`);
    if (typeof item !== "object") refuse(nameValue(item));
    if (ancestors.includes(item)) refuse("a cycle");
    if (ancestors.push(item) > DEEPEST_JSON) throw tooDeep(name, DEEPEST_JSON);
    if (Object.getOwnPropertySymbols(item).length > 0) refuse("an object with a symbol for a key");
    let text: string;
    if (Array.isArray(item)) {
      text = `[${Array.from(item, (element, index) => child(index, element)).join(",")}]`;
      if (Object.keys(item).length > item.length) refuse("an array with named properties");
    } else {
      const prototype: unknown = Object.getPrototypeOf(item);
      // Looked at by depth, as a plain object of another realm has another Object.prototype.
      if (prototype !== null && Object.getPrototypeOf(prototype) !== null) refuse(nameValue(item));
      const fields = Object.entries(item).map(([key, field]) => `${JSON.stringify(key)}:${child(key, field)}`);
      text = `{${fields.join(",")}}`;
    }
    ancestors.pop();
    return text;
  }

  return write(value);
}

function writeNumber(value: number): string {
  if (Object.is(value, -0)) return "-0.0";
  // Spelled in plain digits it would be read back as a bigint.
  return Number.isInteger(value) && !Number.isSafeInteger(value) ? value.toExponential() : String(value);
}

/** The digits of a 128-bit integer and its sign. Turning many more into a bigint takes long. */
const LONGEST_INTEGER = 40;

/** As `JSON.parse`, but an integer that a number would round comes as a bigint. */
export function parseExactly(text: string, deepest: number): unknown {
  const large = findLargeIntegers(text, deepest);
  try {
    const rounded: unknown = JSON.parse(text);
    if (large.length === 0) return rounded;
    // A second reading, with those integers in quotes, has the same shape and differs only there.
    let quoted = "";
    let copied = 0;
    for (const [start, end] of large) {
      quoted += `${text.slice(copied, start)}"${text.slice(start, end)}"`;
      copied = end;
    }
    return restore(rounded, JSON.parse(quoted + text.slice(copied)));
  } catch (error) {
    throw new SilvicError("protocol", `the message is not JSON: ${explain(error)}`);
  }
}

function restore(rounded: unknown, quoted: unknown): unknown {
  if (typeof rounded === "number" && typeof quoted === "string") return BigInt(quoted);
  if (typeof rounded !== "object" || rounded === null) return rounded;
  const fields = rounded as Record<string, unknown>;
  for (const key of Object.keys(fields)) fields[key] = restore(fields[key], (quoted as typeof fields)[key]);
  return fields;
}

/** Also refuses deep nesting, before the parser takes memory for it. */
function findLargeIntegers(text: string, deepest: number): [start: number, end: number][] {
  const found: [number, number][] = [];
  const number = /-?[\d.eE+-]*/y;
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const letter = text[at]!;
    if (letter === '"') {
      for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === "\\") at++;
    } else if (letter === "[" || letter === "{") {
      if (++depth > deepest) throw tooDeep("the message", deepest);
    } else if (letter === "]" || letter === "}") {
      depth--;
    } else if (letter === "-" || (letter >= "0" && letter <= "9")) {
      number.lastIndex = at;
      const digits = number.exec(text)![0];
      if (digits.length > 15 && /^-?\d+$/.test(digits) && !Number.isSafeInteger(Number(digits))) {
        if (digits.length > LONGEST_INTEGER) {
          throw new SilvicError("too-large", `the message has an integer of more than ${LONGEST_INTEGER} digits`);
        }
        found.push([at, at + digits.length]);
      } else if (Math.abs(Number(digits)) === Infinity) {
        throw new SilvicError("too-large", "the message has a number past the range of a float64");
      }
      at += digits.length - 1;
    }
  }
  return found;
}

function tooDeep(name: string, deepest: number): SilvicError {
  return new SilvicError("too-large", `${name} is nested more than ${deepest} deep`);
}

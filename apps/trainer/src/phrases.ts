/** How messages and reports spell counts and users' text. */

/** Control characters would let a file move the cursor or retitle the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

export function quote(value: string | number | boolean): string {
  const text = String(value);
  return `"${printable(text.length > 60 ? `${text.slice(0, 60)}…` : text)}"`;
}

export function quoteSome(values: readonly (string | number | boolean)[], most = 12): string {
  const shown = values.slice(0, most).map(quote).join(", ");
  return values.length > most ? `${shown} and ${figure(values.length - most)} more` : shown;
}

export function figure(count: number): string {
  return count.toLocaleString("en-US");
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${figure(count)} ${count === 1 ? one : many}`;
}

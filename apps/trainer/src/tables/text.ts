/** One spelling for texts that look the same, and the texts that mean nothing. */

export const MISSING_TEXTS = ["", ..."NA N/A n/a #N/A <NA> NaN nan NAN NaT NULL null \\N".split(" ")];

export function tidy(text: string): string {
  if (!/[^ -~]/.test(text)) return text.trim();
  return text.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ").replaceAll("\u200b", "").trim().normalize("NFC");
}

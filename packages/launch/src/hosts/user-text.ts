/** The text of a file that a user has written, such as a host file or a `.silvicignore`. */

import { LaunchError } from "../error.js";

/** UTF-16, which PowerShell writes, would otherwise be read as lines that match nothing. */
export function textOfFile(bytes: Uint8Array, file: string): string {
  const text = new TextDecoder().decode(bytes);
  if (text.includes("\0")) throw new LaunchError("config", `${file} is not UTF-8 text; save it as UTF-8`);
  return text;
}

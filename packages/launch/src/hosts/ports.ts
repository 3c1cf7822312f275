/** `SILVIC_PORTS`, read as ranks read it. That loads all of `@silvic/ring`, so this file is loaded only if the variable is set. */

import { parsePorts } from "@silvic/ring/internal";
import { LaunchError } from "../error.js";

export function portsIn(text: string): number[] {
  try {
    return parsePorts(text);
  } catch (cause) {
    throw new LaunchError("config", `SILVIC_PORTS: ${(cause as Error).message}`, { cause });
  }
}

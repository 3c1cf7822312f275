/** What the ranks of a pool run to time their link. */

import type { Group } from "@silvic/ring";
import { microsecondsFor } from "../ranks/method.js";

export function timeAllreduce(group: Group, bytes: number): Promise<number> {
  const array = new Float32Array(bytes / Float32Array.BYTES_PER_ELEMENT);
  return microsecondsFor(group, () => group.allreduce(array));
}

export function transport(group: Group): string {
  return group.describe().links[0]!.transport;
}

/** The links whose speed is worth a word. */

import { median } from "../median.js";
import { nameRate, nameTime } from "../phrases.js";
import type { Examination, LinkFacts } from "./examine.js";

export interface LinkAlarm {
  links: LinkFacts[];
  sentence: string;
}

/** Equal links on busy hosts differ by two or three times. */
const SLOW_FACTOR = 5;

/** Below this, latency says more about the scheduler than about the link. */
const NOTABLE_LATENCY_MS = 1;

/** Four fifths of what gigabit Ethernet carries. */
const NOTABLE_BYTES_PER_SECOND = 95e6;

/** A link is compared with the others of its kind: no wire is slow for being slower than shared memory. */
export function alarms({ ranks, links }: Pick<Examination, "ranks" | "links">): LinkAlarm[] {
  const isLocal = ({ from, to }: LinkFacts): boolean => ranks[from]!.host === ranks[to]!.host;
  const kindOf = (link: LinkFacts): string => `${link.transport} ${isLocal(link)}`;
  const end = (rank: number): string => `rank ${rank} (${ranks[rank]!.host}, ${ranks[rank]!.address})`;
  const found: LinkAlarm[] = [];
  for (const kind of new Set(links.map(kindOf))) {
    const alike = links.filter((link) => kindOf(link) === kind);
    // Of two links, the better one sets the standard.
    const usualRate = median(alike.map((link) => link.bytesPerSecond));
    const usualLatency = -median(alike.map((link) => -link.latencyMs));
    for (const one of alike) {
      const { from, to, bytesPerSecond, latencyMs } = one;
      const link = `The link from ${end(from)} to ${end(to)}`;
      if (bytesPerSecond * SLOW_FACTOR < usualRate) {
        found.push({
          links: [one],
          sentence: `${link} is slow: ${nameRate(bytesPerSecond)}, where others like it carry ${nameRate(usualRate)}. Large calls run at the speed of the slowest link.`,
        });
      } else if (latencyMs > NOTABLE_LATENCY_MS && latencyMs > SLOW_FACTOR * usualLatency) {
        found.push({
          links: [one],
          sentence: `${link} answers late: ${nameTime(latencyMs)}, where others like it take ${nameTime(usualLatency)}. Look for a longer route or a busy host.`,
        });
      }
    }
    if (!isLocal(alike[0]!) && usualRate < NOTABLE_BYTES_PER_SECOND) {
      found.push({
        links: alike,
        sentence: `The links between hosts carry about ${nameRate(usualRate)}, less than gigabit Ethernet. If the hosts have a faster interface, name it in SILVIC_HOST.`,
      });
    }
  }
  return found;
}

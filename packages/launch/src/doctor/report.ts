/** An examination as text. */

import { nameRate, nameTime, table } from "../phrases.js";
import type { Examination } from "./examine.js";

export function report(
  { launcher, encrypted, ranks, links, allreduce }: Examination,
  findings: readonly string[],
): string {
  const rankRows = ranks.map(({ rank, host, address, backend }) => {
    return [rank, host, address ?? "-", backend, links[rank]?.transport ?? "-"];
  });
  const linkRows = links.map(({ from, to, latencyMs, bytesPerSecond }) => {
    return [`${from} -> ${to}`, nameTime(latencyMs), nameRate(bytesPerSecond)];
  });
  const verdict = allreduce.wrongOn.length === 0 ? "right on every rank" : "WRONG";
  return [
    `A world of ${ranks.length}, launcher: ${launcher ?? "none"}, encryption: ${encrypted ? "on (TLS 1.3)" : "off"}`,
    table([["rank", "host", "address", "back end", "transport"], ...rankRows]),
    ...(links.length > 0 ? [table([["link", "latency", "bandwidth"], ...linkRows])] : []),
    `An allreduce of ${Math.round(allreduce.bytes / 1e6)} MB took ${nameTime(allreduce.milliseconds)} and was ${verdict}.`,
    findings.length > 0 ? findings.join("\n") : "Nothing looks wrong or slow.",
  ].join("\n\n");
}

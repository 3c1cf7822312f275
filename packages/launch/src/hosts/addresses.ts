/**
 * Choosing where each host's ranks listen. A host may have several addresses, and some mean another machine, or nothing,
 * to its peers. So every host dials them all, and the first that all the others reach is taken.
 */

import type { JoinOptions } from "@silvic/ring";
import { LaunchError } from "../error.js";
import type { DialService } from "./agent/dial-service.js";
import { naming } from "./host.js";
import type { HostSession } from "./session.js";

export type ListenOptions = Pick<JoinOptions, "host" | "advertise"> & { ports?: string | undefined };

/** For the host of `session`, which has to be reached by the hosts of `all`. The user's own `SILVIC_HOST` is taken on trust. */
export async function chooseBinding(
  session: HostSession,
  all: readonly HostSession[],
  env: NodeJS.ProcessEnv,
): Promise<ListenOptions> {
  const ports = env.SILVIC_PORTS || undefined;
  const others = all.filter(({ host }) => host !== session.host);
  if (env.SILVIC_HOST) return { host: env.SILVIC_HOST, ports };

  const own = session.link.remote<DialService>("dial");
  const list = ports === undefined ? [] : (await import(/* webpackMode: "eager" */ "./ports.js")).portsIn(ports);
  const trial = await naming(session.host, own.ask("listen", list));
  // Behind a NAT, a host may be reached only by its name.
  const name = session.host.replace(/.*@/, "");
  const addresses = [...new Set([...trial.addresses, name])];
  // A host that is lost meanwhile has no say.
  const dial = ({ link }: HostSession): Promise<string[]> =>
    link
      .remote<DialService>("dial")
      .ask("dial", { ...trial, addresses })
      .catch(() => addresses);
  const reached = await Promise.all(others.map(dial));
  await naming(session.host, own.ask("close"));

  const chosen = addresses.find((address) => reached.every((list) => list.includes(address)));
  if (chosen === undefined)
    throw unreachable(session.host, others, reached, `${addresses.join(", ")}, port ${trial.port}`);
  return trial.addresses.includes(chosen) ? { host: chosen, ports } : { host: "0.0.0.0", advertise: chosen, ports };
}

function unreachable(
  host: string,
  others: readonly HostSession[],
  reached: readonly string[][],
  tried: string,
): LaunchError {
  const failed = others.filter((_, at) => reached[at]!.length === 0).map((other) => other.host);
  const cause =
    failed.length > 0
      ? `${failed.join(", ")} cannot connect to ${host}`
      : `no one address of ${host} works for all the other hosts`;
  const advice =
    "Ranks connect to each other directly, so open a range of ports in the firewall and name it in SILVIC_PORTS";
  return new LaunchError("io", `${cause} (tried ${tried}). ${advice}`, { host });
}

/** A pool's ranks as processes on several hosts. */

import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";
import { onAbort } from "@silvic/ring/internal/host";
import { LaunchError } from "../../error.js";
import { callBack } from "../../pool/callback.js";
import { abortedError } from "../../pool/failures.js";
import type { PoolSettings } from "../../pool/options.js";
import type { ToRank } from "../../pool/orders.js";
import type { PoolRuntime } from "../../pool/runtime.js";
import { processFlags, variablesWith } from "../../pool/runtimes/environment.js";
import { embeddedRing, PROCESS_PROGRAM, ringCode } from "../../pool/runtimes/program.js";
import type { PoolOptions } from "../../pool/types.js";
import { isFile } from "../../program.js";
import { type ListenOptions, chooseBinding } from "../addresses.js";
import type { PoolService } from "../agent/pool-service.js";
import { Fleet } from "../fleet.js";
import { naming } from "../host.js";
import { checkHostOptions, travelling } from "../options.js";
import type { HostSession } from "../session.js";
import { HostConnection } from "./connection.js";

/** Batches take half of this, so that a round trip of a few milliseconds costs little. */
const REMOTE_BATCH_LIMIT_MS = 100;

export async function hostRuntime(
  { module }: PoolSettings,
  options: PoolOptions,
): Promise<PoolRuntime & { world: number }> {
  const { env, execArgv, resourceLimits, signal } = options;
  const hosts = checkHostOptions(options, process.env);
  if (options.runtime === "thread")
    throw new LaunchError("config", 'ranks on hosts are processes; leave out runtime: "thread"');
  const program = module.startsWith("file:") ? fileURLToPath(module) : undefined;
  if (program !== undefined && !isFile(program))
    throw new LaunchError("config", `the pool's module ${program} is not a file`);
  const aborted = (): LaunchError => abortedError("the start of the pool", signal!);
  if (signal?.aborted) throw aborted();

  // The agent on this machine has this process's variables, so those that a pool leaves out must be named.
  const here = {
    ...Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined])),
    ...variablesWith(env),
  };
  const added = { SILVIC_ENCRYPT: process.env.SILVIC_ENCRYPT, ...env };
  const variables = { here: { ...here, ...added }, travelling: { ...travelling(variablesWith()), ...added } };
  const notify = (text: string): void => callBack(hosts.notify, text);
  const fleet = new Fleet({ ...hosts, notify }, { cwd: process.cwd(), program, env: variables }, options.world);

  // The file of variables stays at home.
  const ownFlags = process.execArgv.filter(
    (word, at, all) => !/^--env-file/.test(word) && !/^--env-file[\w-]*$/.test(all[at - 1] ?? ""),
  );
  const flags = processFlags({ execArgv, resourceLimits }, ownFlags);
  const prepare = (session: HostSession): Promise<void> =>
    session.link.remote<PoolService>("pool").ask(
      "prepare",
      PROCESS_PROGRAM,
      flags.map((flag) => flagOn(session, flag)),
      session.surroundings,
    );
  let stopListening: (() => void) | undefined;
  try {
    await new Promise((resolve, reject) => {
      stopListening = signal && onAbort(signal, () => reject(aborted()));
      fleet.opened
        .then((sessions) => Promise.all(sessions.map((session) => naming(session.host, prepare(session)))))
        .then(resolve, reject);
    }).finally(() => stopListening?.());
  } catch (error) {
    await fleet.close();
    throw error;
  }
  for (const host of fleet.hosts) host.prepare = prepare;
  fleet.unref();

  const bindings = new WeakMap<HostSession, ListenOptions>();
  function translate(message: ToRank, session: HostSession): ToRank {
    const urlOn = (url: string): string => fileUrlOn(session, url) ?? url;
    if (message.kind === "load")
      return { ...message, module: urlOn(message.module), lineage: message.lineage.map(urlOn) };
    if (message.kind !== "listen") return message;
    const url = "url" in message.ring ? fileUrlOn(session, message.ring.url) : undefined;
    return { ...message, ring: url ? { url } : embeddedRing(), bind: bindings.get(session) };
  }
  return {
    world: fleet.world,
    sharesMemory: false,
    batchLimit: REMOTE_BATCH_LIMIT_MS,
    // Only now, as the hosts of a pool that runs only tasks need not reach each other.
    async prepareGroup() {
      const { sessions } = fleet;
      if (fleet.hosts.length === 1 || sessions.every((session) => bindings.has(session))) return;
      const chosen = await Promise.all(
        sessions.map((session) => chooseBinding(session, sessions, { ...process.env, ...env })),
      );
      sessions.forEach((session, at) => bindings.set(session, chosen[at]!));
    },
    listening: () => ({ kind: "listen", ring: ringCode() }),
    start: (hearing, rank) => new HostConnection(fleet.hostOf(rank), hearing, translate),
    close: () => fleet.close(),
  };
}

/** Undefined for a URL that is not of a file that the host has. */
function fileUrlOn(session: HostSession, text: string): string | undefined {
  if (!text.startsWith("file:")) return undefined;
  const [own, path] = [fileURLToPath(text), session.pathOf(fileURLToPath(text))];
  if (path === undefined || path === own) return path && text;
  const { search, hash } = new URL(text);
  return new URL(`file://${path.replace(/[%?#\\\s]/g, encodeURIComponent)}${search}${hash}`).href;
}

/** Loaders such as tsx stand in Node's flags by their whole paths. */
function flagOn(session: HostSession, flag: string): string {
  const [, name = "", value = ""] = /^(--[\w-]+=)?(.*)$/s.exec(flag)!;
  return name + (fileUrlOn(session, value) ?? (isAbsolute(value) ? session.pathOf(value) : undefined) ?? value);
}

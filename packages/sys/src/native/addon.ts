/** Finding and loading the C addon, and its functions' types. A negative result is minus errno. */

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Kernels, View } from "../kernels.js";
import type { RunOutcome } from "../plans/layout.js";
import type { Operand } from "../operand.js";

type Transfer = (
  fd: number,
  head: View,
  headAt: number,
  headLength: number,
  body: View,
  bodyAt: number,
  bodyLength: number,
) => number;

export interface NativeRunner {
  /** It is given a plan when that has changed, and nothing at all to end its thread and give its memory back. */
  readonly run: ((data?: Operand, out?: Operand, plan?: Float64Array) => RunOutcome) & { readonly block: ArrayBuffer };
  readonly runOn: (plan: Float64Array | undefined, ...blocks: View[]) => RunOutcome;
  readonly repeat: (data: unknown) => false | undefined;
  /** With no arguments, it starts the thread and gives the descriptor that the thread rings. */
  handOver(): number;
  handOver(plan: Float64Array, data: readonly View[], out: readonly View[], when: number): number;
  /** Frees finished jobs and returns their count. If none finished and the thread has failed, returns minus the outcome. */
  collect(): number | undefined;
  /** Copies the block that the thread last published to the second half of `run.block`. */
  look(): void;
}

/** As `INTERFACE_VERSION` in `addon/addon.h`. */
export const ADDON_VERSION = 3;

export interface Addon extends Kernels {
  readonly version?: number;
  listen(host: string, port: number): number;
  accept(fd: number): number;
  connect(host: string, port: number): number;
  socketError(fd: number): number;
  address(fd: number, remote: 0 | 1): string | undefined;
  keepAlive(fd: number, idleSeconds: number, intervalSeconds: number, probes: number): number;
  send: Transfer;
  receive: Transfer;
  close(fd: number): void;
  /** `table` has rows of descriptor, events and ready events. */
  poll(table: Int32Array, rows: number, milliseconds: number): number;
  startWatcher(notify: (fd: number) => void): number;
  watch(fd: number, events: number): number;
  yieldCore(this: void): void;
  now(this: void): number;
  duplicate(fd: number): number;
  /** Both give a descriptor. A link's memory, for which the sizes are 0, is mapped at once. */
  createMemory(size: number, filled: number): number;
  openMemory(path: string, forLink: 0 | 1): number;
  mapMemory(fd: number, offset: number, length: number, copyOnWrite: 0 | 1): ArrayBuffer | number | undefined;
  /** Those that `mapMemory` has made, in the whole process. */
  countMappings(): number;
  pinMemory(length: number): ArrayBuffer | number | undefined;
  attachMemory(socket: number, memory: number, side: 0 | 1): void;
  memoryReady(socket: number, events: number, first: number): number;
  createRunner(): NativeRunner | undefined;
  traffic(fd: number, read: 0 | 1): number;
  backlog(fd: number): number;
}

/** Throws an error that says why there is none. */
export function loadAddon(): Addon {
  const platform = `${process.platform}-${process.arch}`;
  const paths = candidates(platform).filter((path) => existsSync(path));
  let failure: unknown = new Error(`there is no addon for ${platform} (building one takes a C compiler)`);
  for (const path of paths) {
    try {
      const module = { exports: {} };
      process.dlopen(module, path);
      const { version = 0 } = module.exports as Addon;
      if (version === ADDON_VERSION) return module.exports as Addon;
      failure = new Error(`the addon ${path} has interface version ${version}, not ${ADDON_VERSION}; build it again`);
    } catch (error) {
      failure = error;
    }
  }
  throw failure;
}

function candidates(platform: string): string[] {
  if (process.env.SILVIC_ADDON) return [process.env.SILVIC_ADDON];
  // A bundler may have left no trace of where this file was.
  const url = import.meta.url as string | undefined;
  if (!url?.startsWith("file:")) return [];
  // One level up from the built files, and two from the source.
  const here = dirname(fileURLToPath(url));
  const folder = join(here, url.endsWith(".ts") ? "../.." : "..", "prebuilds");
  return [`${platform}.node`, `${platform}-musl.node`].map((name) => join(folder, name));
}

/**
 * One job at a time uses a copy. A job puts a *claim* file in the copy's folder and then looks for other claims, so of
 * two that come together at least one sees the other, and takes another copy.
 */

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readlinkSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readIfThere } from "../../notes.js";
import { quietly } from "../quietly.js";

/** A claim from another container or an earlier boot has no process id that means anything here, so it expires. */
const RENEWAL = { everyMs: 10_000, lastsMs: 60_000 } as const;

/** Equal for processes that see each other's ids. */
function processSpace(): string {
  const boot = readIfThere("/proc/sys/kernel/random/boot_id");
  const namespace = boot && readlinkSync("/proc/self/ns/pid");
  return createHash("sha256")
    .update(boot + namespace)
    .digest("hex")
    .slice(0, 8);
}

/**
 * Returns the function that gives the folder up, or undefined if another job has it. `owner` stands for one host of one
 * job, which takes its copy over from its own earlier agent.
 */
export function claim(folder: string, owner: string): (() => void) | undefined {
  const space = processSpace();
  const file = join(folder, `claim-${owner}-${space}-${process.pid}`);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(file, "");
  } catch (error) {
    // Another agent has just pruned the folder.
    if ((error as NodeJS.ErrnoException).code === "ENOENT" && statSync(join(folder, ".."), { throwIfNoEntry: false }))
      return undefined;
    throw error;
  }
  const renewing = setInterval(() => quietly(() => utimesSync(file, new Date(), new Date())), RENEWAL.everyMs).unref();
  const release = (): void => {
    clearInterval(renewing);
    quietly(() => rmSync(file));
  };
  for (const name of readdirSync(folder)) {
    const [, itsOwner, itsSpace, pid] = /^claim-(\w+)-(\w+)-(\d+)$/.exec(name) ?? [];
    const other = join(folder, name);
    if (pid === undefined || itsOwner === owner) continue;
    const age = Date.now() - (statSync(other, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    if (itsSpace === space ? isAlive(Number(pid)) : age < RENEWAL.lastsMs) return void release();
    rmSync(other, { force: true });
  }
  return release;
}

function isAlive(pid: number): boolean {
  return quietly(() => process.kill(pid, 0)) ?? false;
}

/**
 * Ending a rank together with whatever it started. Each rank leads a process group, whose id is the rank's pid.
 * Windows has no such groups: there a rank's tree is ended at once, with no grace.
 */

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

export const HAS_GROUPS = process.platform !== "win32";

/** No event tells that a group has emptied, so it is polled: often at first, as most ranks end at once. */
const PAUSE_MS = { first: 2, longest: 50 } as const;

/** SIGKILL cannot be refused, but a process stuck in a driver may never act on it. */
const KILL_WAIT_MS = 5_000;

/** SIGTERM; then SIGKILL for what is left after `grace`, or as soon as `hurry` aborts. */
export async function endGroup(group: number, grace: number, hurry?: AbortSignal): Promise<void> {
  if (!HAS_GROUPS) {
    const { status } = spawnSync("taskkill", ["/pid", String(group), "/t", "/f"], {
      stdio: "ignore",
      windowsHide: true,
    });
    // Where taskkill is missing or refuses, at least the rank itself ends.
    if (status !== 0) deliver(group, "SIGKILL");
    return;
  }
  signalGroup(group, "SIGTERM");
  // A stopped process could not use its grace period.
  signalGroup(group, "SIGCONT");
  if (await emptiesWithin(group, grace, hurry)) return;
  signalGroup(group, "SIGKILL");
  await emptiesWithin(group, KILL_WAIT_MS);
}

export async function emptiesWithin(group: number, ms: number, giveUp?: AbortSignal): Promise<boolean> {
  const deadline = performance.now() + ms;
  for (let pause: number = PAUSE_MS.first; isRunning(group); pause = Math.min(2 * pause, PAUSE_MS.longest)) {
    if (giveUp?.aborted || performance.now() >= deadline) return false;
    await sleep(pause);
  }
  return true;
}

/** The ids of all processes, on Linux; undefined where the system does not list them. */
export function listProcesses(): number[] | undefined {
  if (process.platform !== "linux") return undefined;
  try {
    const pids = readdirSync("/proc").map(Number).filter(Number.isInteger);
    return pids.includes(process.pid) ? pids : undefined;
  } catch {
    return undefined;
  }
}

/** Zombies do not count: in a container whose first process reaps nobody, they stay in their group for ever. */
function isRunning(group: number): boolean {
  if (!HAS_GROUPS || !signalGroup(group, 0)) return false;
  const runsInGroup = (pid: number): boolean => runningIn(pid) === group;
  return runsInGroup(group) || (listProcesses()?.some(runsInGroup) ?? true);
}

/** The group of a process that still runs, on Linux. */
export function runningIn(pid: number): number | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const [state, group, threads] = [fields[0], Number(fields[2]), Number(fields[17])];
    // A process whose first thread has ended shows as a zombie while the others run.
    return state === "Z" && threads <= 1 ? undefined : group;
  } catch {
    return undefined;
  }
}

/** Whether anybody was there to receive it. */
function signalGroup(group: number, signal: NodeJS.Signals | 0): boolean {
  return deliver(-group, signal);
}

function deliver(target: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(target, signal);
  } catch {
    return false;
  }
}

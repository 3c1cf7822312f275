/**
 * The program that cleans up after a launcher that could not: `watchdog DIRECTORY STDIN_FILE GRACE_MS`.
 * It reads `+GROUP` and `-GROUP` lines as process groups come and go. The end of its input means that the launcher is
 * dead, so it ends the groups that remain and removes the job's directory.
 */

import { realpathSync, readlinkSync, rmSync } from "node:fs";
import { createInterface } from "node:readline";
import { endGroup, listProcesses, runningIn } from "./process-group.js";

/** A launcher may die between starting a rank and reporting it. Such a rank is known by the file that is its stdin. */
function groupsReading(file: string): number[] {
  return (listProcesses() ?? []).filter((pid) => {
    try {
      return runningIn(pid) === pid && readlinkSync(`/proc/${pid}/fd/0`) === realpathSync(file);
    } catch {
      return false;
    }
  });
}

async function watch(directory: string, stdinFile: string, grace: number): Promise<void> {
  const groups = new Set<number>();
  for await (const line of createInterface({ input: process.stdin })) {
    const group = Number(line);
    if (group > 1) groups.add(group);
    else groups.delete(-group);
  }
  for (const group of groupsReading(stdinFile)) groups.add(group);
  await Promise.all([...groups].map((group) => endGroup(group, grace)));
  rmSync(directory, { recursive: true, force: true });
}

const [directory, stdinFile, grace] = process.argv.slice(2);
if (directory && stdinFile) void watch(directory, stdinFile, Number(grace));

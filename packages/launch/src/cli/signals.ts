/** The command outlives a signal that stops its job for long enough to say so, and then ends by that signal. */

import { STOP_SIGNALS } from "../interruption.js";
import { USER_SIGNALS } from "../options.js";
import { atMost } from "../time.js";

/** How long the last line waits for a reader. */
const LAST_LINE_MS = 250;

/** Node sets every signal back to its default as it starts, which undoes `nohup`. */
const AFTER_HANGUP = ", which reaches Node even under nohup; to outlive the terminal, start it with setsid";

/** Returns the function to call once the job is over. */
export function holdSignals(): () => Promise<void> {
  // For good: between attempts and after them, one would open the debugger and the other end the process.
  for (const name of USER_SIGNALS) process.on(name, () => {});
  let received: NodeJS.Signals | undefined;
  const hold = (signal: NodeJS.Signals): void => void (received ??= signal);
  for (const name of STOP_SIGNALS) process.on(name, hold);

  return async () => {
    for (const name of STOP_SIGNALS) process.off(name, hold);
    if (received === undefined) return;
    const line = `silvic: the job was stopped by ${received}${received === "SIGHUP" ? AFTER_HANGUP : ""}\n`;
    // The terminal may be gone.
    await atMost(LAST_LINE_MS, new Promise((resolve) => process.stderr.on("error", resolve).write(line, resolve)));
    if (process.platform !== "win32") process.kill(process.pid, received);
  };
}

/** Setting a job up on its hosts. */

import type { JobSetup } from "../../attempt.js";
import { Cleanup } from "../../cleanup.js";
import { hasPipedInput, type Input, pipedInput, replayedInput } from "../../input.js";
import type { Interruption } from "../../interruption.js";
import { checkOptions, type LaunchOptions, type LaunchSettings } from "../../options.js";
import { outputFor } from "../../output.js";
import { checkCommand } from "../../program.js";
import { Fleet } from "../fleet.js";
import { checkHostOptions, travelling } from "../options.js";
import { checkScript, programOf } from "./command.js";
import { HostsSite } from "./site.js";

export async function setUpOnHosts(
  given: readonly string[],
  options: LaunchOptions,
  { cwd, env }: LaunchSettings,
  interruption: Interruption,
): Promise<JobSetup> {
  const command = checkCommand(given);
  const fail = (error: unknown): void => interruption.raise(error);
  // A program that takes the ranks' lines expects nothing to be printed.
  const hosts = checkHostOptions({ ...options, onNotice: options.onNotice ?? (options.onLine && (() => {})) }, env);
  function notify(text: string): void {
    try {
      hosts.notify(text);
    } catch (error) {
      fail(error);
    }
  }
  if (hosts.copy) checkScript(command, cwd, env);
  interruption.throwIfHappened();

  const variables = { here: env, travelling: { ...travelling(env), ...options.env } };
  const fleet = new Fleet(
    { ...hosts, notify },
    { cwd, program: programOf(command, cwd), env: variables },
    options.world,
  );
  const interrupted = interruption.whenHappened.then(() => interruption.throwIfHappened() as never);
  let input: Input | undefined;
  try {
    const sessions = await Promise.race([fleet.opened, interrupted]);
    const settings = checkOptions({ ...options, world: fleet.world });
    const output = outputFor(options, settings, fail);
    if (options.stdin && hasPipedInput()) input = await inputFor(settings, fail);
    const site = new HostsSite({ fleet, command, settings, interruption, input, output });
    await Promise.race([site.open(sessions), interrupted]);
    return { settings, site, output };
  } catch (error) {
    await Promise.all([input?.close?.(), fleet.close()]);
    throw error;
  }
}

/** With `minWorld`, rank 0 is started again whenever its host comes back. */
async function inputFor({ restarts, minWorld }: LaunchSettings, fail: (error: unknown) => void): Promise<Input> {
  if (restarts === 0 && minWorld === undefined) return pipedInput(fail);
  const cleanup = await Cleanup.open(0);
  const input = replayedInput(cleanup.directory, fail);
  return { ...input, close: async () => (await input.close!(), cleanup.close()) };
}

/** A laptop with a project, and machines that it reaches by real ssh. */

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { installSilvic, makeSshMachines, whyNoSsh, writeFiles } from "@silvic/testkit";
import { onTestFailed } from "vitest";
import { start, until } from "./jobs.js";

export const SUM = `
  import { hostname } from "node:os";
  import { join } from "@silvic/ring";
  const group = await join();
  const [sum] = await group.allreduce(Float64Array.of(group.rank + 1));
  console.log(hostname(), group.rank, sum);
  await group.close();`;

/** `machines` gives each machine's options by its name. With `bare`, the project has not installed silvic. */
export async function makeLab(context, machines, files = {}, { name = "app", bare = false, installs = "launch" } = {}) {
  const why = whyNoSsh();
  if (why) context.skip(why);
  const { laptop, machines: made } = await makeSshMachines(machines);
  const project = join(laptop.folder, name);
  const silvic = bare ? new URL("../bin/silvic.js", import.meta.url).pathname : installSilvic(project, installs);
  writeFiles(project, { "package.json": '{ "type": "module" }', ...files });

  /** Node on the laptop. Its `stdout` and `stderr` are what it has printed so far. */
  function node(args, { env = {}, cwd = project } = {}) {
    const started = start([...laptop.network.enter, process.execPath, ...args], {
      cwd,
      env: { ...laptop.env, ...env },
    });
    const running = Object.assign(started, { stdout: "", stderr: "" });
    for (const name of ["stdout", "stderr"]) started.child[name].on("data", (text) => (running[name] += text));
    onTestFailed(() => console.log(`${args.join(" ")}\n${running.stdout.slice(-3000)}${running.stderr.slice(-3000)}`));
    return running;
  }
  const begin = (args, options) => node([silvic, "run", ...args], options);
  function run(args, options) {
    const running = begin(args, options);
    running.child.stdin.end(options?.input);
    return running.ended;
  }
  return { laptop, project, silvic, node, begin, run, hosts: Object.fromEntries(made.map((one) => [one.name, one])) };
}

export const sorted = (text) => text.trimEnd().split("\n").sort();

/** Where the launcher says that a host's ranks start. */
export const folderOn = (host, stderr) => new RegExp(`^silvic: ${host} runs .*? in (.*)$`, "m").exec(stderr)[1];

/** Resolves once the machines have no process of silvic's left, and no temporary file. */
export function clear(...machines) {
  return until(() => machines.every((one) => one.processes().length === 0 && readdirSync(one.temporary).length === 0));
}

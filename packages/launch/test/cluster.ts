/** A cluster for a test: nodes with names and networks of their own, and the launchers that are installed here. */

import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { afterTest, type Host, makeHosts, temporaryFolder, whyNoHosts } from "@silvic/testkit";
import type { TestContext } from "vitest";
import { findOnPath } from "../src/program.js";
import type { Ending } from "./jobs.js";

const TOOLS = process.env.SILVIC_TOOLS ?? join(homedir(), ".cache/silvic-tools");

/** Whatever happens to the test, nothing that it started runs longer. */
const LIFE_S = 170;

export function lacking({ skip }: TestContext, why: string): never {
  if (process.env.SILVIC_TEST_REQUIRE) throw new Error(why);
  return skip(why);
}

/** A program from its folder of the tools, or else from PATH. */
export function need(context: TestContext, program: string, folder = ""): string {
  const PATH = [join(TOOLS, folder, "bin"), process.env.PATH, "/usr/sbin"].join(delimiter);
  const path = findOnPath(program, { cwd: "/", env: { PATH } });
  return path ?? lacking(context, `${program} is not installed; .ci/install-launchers installs it`);
}

export interface Running {
  ended: Promise<Ending>;
  output(): string;
}

export class Node {
  /** Goes before a command that is to run here, under this node's name. */
  readonly enter: string[];

  constructor(
    readonly host: Host,
    readonly name: string,
    private readonly cwd: string,
    private readonly context: TestContext,
  ) {
    const rename = `hostname ${name} && exec "$@"`;
    this.enter = [...host.enter, "unshare", "--uts", "sh", "-c", rename, "sh"];
  }

  /** In a PID namespace, so that all it starts ends with it, daemons too. */
  start(command: readonly string[], env: NodeJS.ProcessEnv = {}): Running {
    const contain = [
      "--pid",
      "--fork",
      "--kill-child",
      "--mount-proc",
      "timeout",
      "--foreground",
      "-sKILL",
      `${LIFE_S}`,
    ];
    const child = spawn("unshare", [...contain, ...this.enter, ...command], {
      cwd: this.cwd,
      // Launchers name their temporary files by process id, which is not unique here.
      env: { ...process.env, TMPDIR: temporaryFolder(), ...env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    const text = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (chunk: string) => (text[name] += chunk));
    }
    const ended = new Promise<Ending>((resolve) =>
      child.once("close", (status, signal) => resolve({ status, signal, ...text })),
    );
    child.on("error", (error) => (text.stderr += error.message));
    this.context.onTestFailed(() => {
      if (child.exitCode !== 0) console.log(`${this.name}: ${command.join(" ")}\n${text.stdout}${text.stderr}`);
    });
    afterTest(() => (child.kill("SIGKILL"), ended));
    return { ended, output: () => text.stdout + text.stderr };
  }

  run(command: readonly string[], env?: NodeJS.ProcessEnv): Promise<Ending> {
    return this.start(command, env).ended;
  }
}

export interface Cluster {
  nodes: Node[];
  /** Every node's working directory. */
  folder: string;
  /** Stands in for ssh, to the cluster's own nodes. */
  remoteShell: string;
}

export function makeCluster(context: TestContext, names: readonly string[]): Cluster {
  const why = whyNoHosts();
  if (why) lacking(context, why);
  need(context, "unshare");
  const folder = temporaryFolder();
  const nodes = makeHosts(names.length).map((host, index) => new Node(host, names[index]!, folder, context));
  const known = nodes.map(({ host, name }) => `${host.address} ${name}\n`).join("");
  for (const { host } of nodes) host.writeEtc("hosts", `127.0.0.1 localhost\n${known}`);

  const remoteShell = join(folder, "remote-shell");
  const cases = nodes.map(({ name, enter }) => `${name}) exec '${enter.join("' '")}' sh -c "$*" ;;`);
  const script = ["#!/bin/sh", 'while [ "${1#-}" != "$1" ]; do shift; done', "node=$1; shift", "case $node in"];
  writeFileSync(remoteShell, [...script, ...cases, "esac", "exit 255", ""].join("\n"), { mode: 0o700 });
  return { nodes, folder, remoteShell };
}

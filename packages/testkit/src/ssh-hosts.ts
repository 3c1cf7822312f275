/**
 * Machines for a test that are reached by real OpenSSH. Each has its own network, name, home folder and processes, and
 * sees neither this repository nor the folder of the *laptop*, which is where the launcher runs.
 */

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { afterTest, temporaryFolder } from "./cleanup.js";
import { type Host, makeHosts, whyNoHosts } from "./hosts.js";
import { REPOSITORY } from "./installed.js";

const OPENSSH = join(process.env.SILVIC_TOOLS ?? join(homedir(), ".cache/silvic-tools"), "openssh/bin");

/** Whatever happens to the test, no machine runs longer. */
const LIFE_S = 600;

/** Why there can be no such machines here; undefined if there can. Where SILVIC_TEST_REQUIRE is set, there must. */
export function whyNoSsh(): string | undefined {
  if (existsSync(join(OPENSSH, "sshd"))) return whyNoHosts();
  const why = "OpenSSH is not installed; .ci/install-launchers installs it";
  if (process.env.SILVIC_TEST_REQUIRE) throw new Error(why);
  return why;
}

export interface MachineOptions {
  /** Shell commands that run as it boots, in its own mounts. `$HOME` is its home folder. */
  boot?: string;
  /** The login shell. */
  shell?: string;
  /** More lines of `sshd_config`. They come first, and so win. */
  sshd?: string;
  /** Whether it sees the laptop's folder, as on a shared file system. */
  shares?: boolean;
}

export class SshMachine {
  readonly home: string;
  /** Its TMPDIR. */
  readonly temporary: string;
  #init: ChildProcess | undefined;

  constructor(
    readonly name: string,
    readonly network: Host,
    readonly folder: string,
    private readonly laptop: string,
    private readonly options: MachineOptions,
  ) {
    [this.home, this.temporary] = [join(folder, "home"), join(folder, "tmp")];
    for (const path of [this.home, this.temporary]) mkdirSync(path, { recursive: true });
    makeKey(join(folder, "key"));
    const users = [`root:x:0:0::${this.home}:${options.shell ?? "/bin/sh"}`, "sshd:x:74:74::/var/empty:/bin/false"];
    writeFileSync(join(folder, "passwd"), `${users.join("\n")}\n`);
    const config = [
      options.sshd ?? "",
      `HostKey ${join(folder, "key")}`,
      `AuthorizedKeysFile ${join(folder, "authorized_keys")}`,
      `SetEnv TMPDIR=${this.temporary} PATH=${dirname(process.execPath)}:/usr/bin:/bin`,
      ...["StrictModes no", "PidFile none", "PerSourcePenalties no", "MaxStartups 100", "Subsystem sftp internal-sftp"],
    ];
    writeFileSync(join(folder, "sshd_config"), `${config.join("\n")}\n`);
    afterTest(() => this.kill());
  }

  /** Resolves once sshd listens. */
  async boot(): Promise<void> {
    const { folder, options } = this;
    const script = `set -e
      hostname ${this.name}
      mount -t tmpfs none /var && mkdir -m 755 /var/empty
      rm -rf "${this.temporary}"/*
      mount --bind "${folder}/passwd" /etc/passwd
      ${options.boot ?? ""}
      ${options.shares ? "" : `mount -t tmpfs none "${this.laptop}"`}
      mount -t tmpfs none "${REPOSITORY}"
      exec timeout -sKILL ${LIFE_S} "${OPENSSH}/sshd" -D -e -f "${folder}/sshd_config"`;
    const [ip, ...enter] = this.network.enter;
    const contain = ["unshare", "--uts", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"];
    const env = { PATH: process.env.PATH, HOME: this.home };
    const init = spawn(ip!, [...enter, ...contain, "sh", "-c", script], {
      env,
      cwd: "/",
      stdio: ["ignore", "ignore", "pipe"],
    });
    this.#init = init;
    let log = "";
    await new Promise<void>((resolve, reject) => {
      init.stderr.on(
        "data",
        (bytes: Buffer) => (log += bytes.toString()).includes("listening on 0.0.0.0") && resolve(),
      );
      init.once("close", () => reject(new Error(`${this.name} did not boot: ${log}`)));
    });
  }

  /** Kills all its processes. Its kernel lives on, and closes their connections. */
  async kill(): Promise<void> {
    const init = this.#init;
    this.#init = undefined;
    if (init?.kill("SIGKILL")) await once(init, "close");
  }

  /** With `false`, it falls silent: nothing reaches it, and nobody is told. */
  plug(isIn: boolean): void {
    this.network.run("nft flush ruleset");
    const chain = (hook: string, way: string): string =>
      `chain ${hook} { type filter hook ${hook} priority 0; ${way} "eth1" drop; }\n`;
    if (!isIn)
      this.network.run(
        "nft -f -",
        `table inet unplugged { ${chain("input", "iifname")} ${chain("output", "oifname")}}\n`,
      );
  }

  /** What runs there besides sshd. The ids are those of the test's own machine. */
  processes(): { pid: number; command: string }[] {
    const own = readlinkSync(`/proc/${this.#init!.pid}/ns/pid_for_children`);
    return readdirSync("/proc").flatMap((pid) => {
      try {
        if (!/^\d+$/.test(pid) || readlinkSync(`/proc/${pid}/ns/pid`) !== own) return [];
        const command = readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ").trim();
        return command === "" || command.includes("sshd") ? [] : [{ pid: Number(pid), command }];
      } catch {
        return [];
      }
    });
  }

  /** The bytes that its network card has received and sent. */
  traffic(): number {
    const count = (way: string): number => Number(this.network.run(`cat /sys/class/net/eth1/statistics/${way}_bytes`));
    return count("rx") + count("tx");
  }
}

export interface Laptop {
  network: Host;
  /** For projects. */
  folder: string;
  /** Its `ssh` is OpenSSH with the test's own keys, and no user's config. */
  env: NodeJS.ProcessEnv;
  knownHosts: string;
}

function makeKey(file: string): void {
  execFileSync(join(OPENSSH, "ssh-keygen"), ["-q", "-t", "ed25519", "-N", "", "-C", "", "-f", file]);
}

/** Resolves once all have booted. */
export async function makeSshMachines(
  named: Record<string, MachineOptions>,
): Promise<{ laptop: Laptop; machines: SshMachine[] }> {
  const base = temporaryFolder();
  const [own, ...networks] = makeHosts(1 + Object.keys(named).length);
  const [folder, bin, key, knownHosts] = ["laptop", "bin", "key", "known_hosts"].map((name) => join(base, name)) as [
    string,
    string,
    string,
    string,
  ];
  for (const path of [folder, bin]) mkdirSync(path);
  makeKey(key);
  const machines = Object.entries(named).map(
    ([name, options], at) => new SshMachine(name, networks[at]!, join(base, name), folder, options),
  );
  const names = machines.map(({ name, network }) => `${network.address} ${name}\n`).join("");
  for (const network of [own!, ...networks]) {
    network.writeEtc("hosts", `127.0.0.1 localhost\n${names}`);
    network.writeEtc("nsswitch.conf", "passwd: files\ngroup: files\nshadow: files\nhosts: files\n");
  }
  for (const machine of machines) writeFileSync(join(machine.folder, "authorized_keys"), readFileSync(`${key}.pub`));
  writeFileSync(
    knownHosts,
    machines.map(({ name, folder }) => `${name} ${readFileSync(join(folder, "key.pub"), "utf8")}`).join(""),
  );
  const config = [
    `IdentityFile ${key}`,
    "IdentitiesOnly yes",
    "IdentityAgent none",
    `UserKnownHostsFile ${knownHosts}`,
  ];
  writeFileSync(join(base, "ssh_config"), `${config.join("\n")}\n`);
  writeFileSync(join(bin, "ssh"), `#!/bin/sh\nexec "${OPENSSH}/ssh" -F "${base}/ssh_config" "$@"\n`, { mode: 0o755 });
  await Promise.all(machines.map((machine) => machine.boot()));
  const env = { ...process.env, PATH: `${bin}:${process.env.PATH}`, XDG_CACHE_HOME: join(base, "cache") };
  return { laptop: { network: own!, folder, env, knownHosts }, machines };
}

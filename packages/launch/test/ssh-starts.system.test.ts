/** Hosts that are set up in unusual ways, and hosts on which a job cannot start. */

import { execFileSync } from "node:child_process";
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { need } from "./cluster.js";
import { clear, makeLab, sorted, SUM } from "./ssh.js";

/** Moves a host's Node to that folder of its home. */
const nodeOnlyIn = (folder) => `
  mkdir -p "$HOME/${folder}" && touch "$HOME/${folder}/node"
  mount --bind "${process.execPath}" "$HOME/${folder}/node"
  for each in "${process.execPath}" /usr/bin/node /usr/local/bin/node; do [ ! -x "$each" ] || mount --bind /dev/null "$each"; done`;

const OLD_NODE = `mkdir -p "$HOME/.volta/tools/image/node/18.19.0/bin" && cd "$HOME/.volta/tools/image/node/18.19.0/bin"
  printf '#!/bin/sh\\necho v18.19.0\\n' > node && chmod +x node && cd /`;

test("a host that cannot start is named with the cause and what to try, and the others are left clear", async (context) => {
  const machines = {
    good: {},
    locked: { sshd: "AuthorizedKeysFile /dev/null" },
    changed: {},
    stranger: {},
    off: {},
    empty: { boot: nodeOnlyIn("opt") },
    old: { boot: `${nodeOnlyIn("opt")}\n${OLD_NODE}` },
    full: { boot: 'mount -t tmpfs -o size=200k none "$HOME"' },
    crowded: { boot: 'mkdir "$HOME/.cache" && mount -t tmpfs -o nr_inodes=30 none "$HOME/.cache"' },
  };
  const files = { "idle.js": "setInterval(() => {}, 1000)", "big.bin": "x".repeat(1e6) };
  for (let file = 0; file < 40; file++) files[`many/${file}`] = "";
  const { run, hosts, laptop } = await makeLab(context, machines, files, { bare: true });
  await hosts.off.kill();
  const known = readFileSync(laptop.knownHosts, "utf8").replace(/^(changed|stranger) .*\n/gm, "");
  writeFileSync(laptop.knownHosts, `${known}changed ${readFileSync(join(hosts.good.folder, "key.pub"))}`);

  const causes = {
    nowhere: /its name is unknown \(ssh: Could not resolve.*\); check the spelling/,
    locked: /it refused your key.*Permission denied.*ssh-copy-id locked/,
    changed: /its host key has changed.*ssh-keygen -R changed/,
    stranger: /its host key is not known here.*run `ssh stranger` once/,
    off: /it refused the connection.*check that sshd runs/,
    empty: /it has no working Node on its PATH.*--node/,
    old: /its Node is too old \(v18.19.0 at .*\); install Node 20 or later/,
    full: /its disk is full \(1 MB needed, .* free\); make room for .*\.cache/,
    crowded: /its disk is full \(ENOSPC\); make room/,
  };
  for (const [host, cause] of Object.entries(causes)) {
    const { status, stderr } = await run(["--hosts", `good:1,${host}:1`, "idle.js"]);
    expect(stderr).toMatch(new RegExp(`^silvic: cannot start on ${host}: ${cause.source}`, "m"));
    expect(status).toBe(/empty|old/.test(host) ? 2 : 1);
    await clear(hosts.good);
  }
  await clear(hosts.full, hosts.crowded);
  expect(execFileSync("find", [hosts.good.home, "-name", "claim-*"], { encoding: "utf8" })).toBe("");
  expect(await run(["--hosts", "empty:1", "--node", "~/opt/node", "node", "-p", "process.execPath"])).toMatchObject({
    stdout: `[0] ${hosts.empty.home}/opt/node\n`,
  });
});

test("Node under nvm or fnm, banners, and shells that are not bash", async (context) => {
  const noise = (file) => `echo 'echo Welcome; printf "no newline"; echo Warning > /dev/stderr' > "$HOME/${file}"`;
  const machines = {
    nvm: {
      boot: `${nodeOnlyIn(".nvm/versions/node/v20.1.0/bin")}\n${OLD_NODE}\n${noise(".bashrc")}`,
      shell: "/bin/bash",
    },
    fnm: {
      boot: `${nodeOnlyIn(".local/share/fnm/node-versions/v20.1.0/installation/bin")}\n${noise(".tcshrc")}`,
      shell: need(context, "tcsh"),
      sshd: "Banner /etc/passwd",
    },
  };
  const files = { "sum.js": `#!/usr/bin/env node\n${SUM}` };
  const { run, project } = await makeLab(context, machines, files);
  execFileSync("chmod", ["+x", join(project, "sum.js")]);
  const { stdout, stderr } = await run(["--hosts", "nvm:1,fnm:1", "./sum.js"]);
  expect(sorted(stdout)).toEqual(["[0] nvm 0 3", "[1] fnm 1 3"]);
  expect(stderr).not.toContain("Warning");
});

test("of several interfaces, the one that all hosts reach is taken, within SILVIC_PORTS", async (context) => {
  const pool = `import { isPoolRank, startPool } from "@silvic/launch";
    export const sum = async (group) => (await group.allreduce(Float64Array.of(group.rank + 1)))[0];
    export const twice = (item) => 2 * item;
    if (!isPoolRank) {
      const pool = await startPool(import.meta.url, { hosts: ["a:1", "b:1", "c:1"] });
      console.log(await pool.map("twice", [1, 2, 3]).toArray(), await pool.call("sum").catch((error) => error.message));
    }`;
  const { run, node, hosts } = await makeLab(context, { a: {}, b: {}, c: {} }, { "sum.js": SUM, "pool.js": pool });
  const [a, b, c] = Object.values(hosts).map(({ network }) => network);
  for (const [at, network] of [a, b, c].entries()) {
    // The same address on every host, as Docker's bridge has; and a second network, on the same wire.
    network.run("ip link add docker0 up type veth peer name docker1");
    network.run("ip link set docker1 up");
    network.run("ip address add 172.17.0.1/16 dev docker0");
    network.run(`ip address add 10.88.0.${at + 1}/24 dev eth1`);
    const closed = "ct state new tcp dport != { 22, 41000-41009 } iifname eth1 reject with tcp reset;";
    network.run("nft -f -", `table inet ports { chain input { type filter hook input priority 0; ${closed} }\n}\n`);
  }
  // On the network by which ssh comes in, a reaches b, and c does not.
  b.deafTo(c);

  const env = { SILVIC_PORTS: "41000-41009" };
  const { stdout } = await run(["--hosts", "a:1,b:1,c:1", "sum.js"], { env });
  expect(sorted(stdout)).toEqual(["[0] a 0 6", "[1] b 1 6", "[2] c 2 6"]);
  expect((await node(["pool.js"], { env }).ended).stdout).toBe("[ 2, 4, 6 ] [ 6, 6, 6 ]\n");

  const blocked = /(b cannot connect to a|a cannot connect to b) \(tried 10\.77.*\)\. .*SILVIC_PORTS/;
  expect(await run(["--hosts", "a:1,b:1", "sum.js"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(blocked),
  });
});

test("--ssh names any command, to which the host and a shell command are added", async (context) => {
  const files = { "my wrapper": '#!/bin/sh\necho "$@" >> calls\nexec ssh "$2" "$3"\n' };
  const { run, project } = await makeLab(context, { a: {} }, files, { bare: true });
  const env = { SILVIC_SSH: "sh './my wrapper' --first" };
  expect((await run(["--hosts", "root@a:1", "hostname"], { env })).stdout).toBe("[0] a\n");
  expect(readFileSync(join(project, "calls"), "utf8")).toBe("--first root@a sh\n");

  const missing = await run(["--hosts", "a", "--ssh", "no-such-ssh", "hostname"], { env });
  expect(missing.stderr).toMatch(
    /cannot start on a: the command that logs in exited with code 127 \(.*no-such-ssh.*not found/,
  );
  const option = await run(["--hosts=-oProxyCommand=touch pwned", "hostname"]);
  expect(option).toMatchObject({ status: 2, stderr: expect.stringContaining("is not a host") });
  expect(readdirSync(project)).not.toContain("pwned");
});

test("with connection sharing in the ssh config, one job's end does not cut another off", async (context) => {
  const { begin, laptop } = await makeLab(context, { a: {} }, {}, { bare: true });
  appendFileSync(join(laptop.folder, "../ssh_config"), `ControlMaster auto\nControlPath ${laptop.folder}/shared\n`);
  const jobs = [];
  while (jobs.length < 2) {
    jobs.push(begin(["--hosts", "a:1", "sh", "-c", "echo ready; cat"]));
    await jobs.at(-1).lines(1);
  }
  for (const job of jobs) {
    job.child.stdin.end();
    expect((await job.ended).status).toBe(0);
  }
});

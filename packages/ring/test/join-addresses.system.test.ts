/** Joining across hosts whose names, interfaces and firewalls are as awkward as real ones. */

import { join } from "node:path";
import { BACKENDS, type Host, makeHosts, Program, reports, temporaryFolder, whyNoHosts } from "@silvic/testkit";
import { beforeEach, describe, expect, test } from "vitest";

const why = whyNoHosts();
beforeEach(({ skip }) => skip(why !== undefined, why));

/** Every rank links to every other, and reports what it got and where it listens. */
const RANK = `
  const options = JSON.parse(process.env.OPTIONS);
  if (options.allgather) options.allgather = async (bytes) => (report([...bytes]), Uint8Array.from(await told()));
  if (process.env.SAY_WHEN_STARTED) report();
  const group = await ring.join({ rank, world, timeout: 60_000, sharedMemory: false, ...options });
  const got = await group.allgather(Uint8Array.of(rank));
  const others = [...got].filter((other) => other !== rank);
  await Promise.all(others.flatMap((other) => [group.send(got, { to: other }), group.recv(got.slice(), { from: other })]));
  await group.barrier();
  report([...got]);
  await told();`;

const file = (): string => `file:${join(temporaryFolder(), "coordinator")}`;

function listening(host: Host): string[] {
  const lines = host.run("ss -Hltn").trim().split("\n");
  return lines.map((line) => line.split(/\s+/)[3]!).sort();
}

function addBridge(host: Host, state: "in use" | "idle"): void {
  host.run("ip link add docker0 type veth peer name container0");
  host.run("ip address add 172.17.0.1/16 dev docker0");
  host.run("ip link set docker0 up");
  if (state === "in use") host.run("ip link set container0 up");
}

/** Interfaces are listed by index, so `eth1` is made to come after the others. */
function listLast(host: Host): void {
  host.run("ip address flush dev eth1");
  host.run("ip link add eth2 up link eth1 type macvlan mode bridge");
  host.run(`ip address add ${host.address}/24 dev eth2`);
}

const nft = (host: Host, hook: string, rules: string) =>
  host.run("nft -f -", `table inet test { chain test { type ${hook}; ${rules}; }\n}\n`);

describe.each(BACKENDS)("%s", (backend) => {
  function start(host: Host, rank: number, world: number, options: object, env = {}): Program {
    const place = { TEST_RANK: `${rank}`, TEST_WORLD: `${world}`, OPTIONS: JSON.stringify(options) };
    return new Program(RANK, { prefix: host.enter, env: { ...place, SILVIC_BACKEND: backend, ...env } });
  }

  async function expectJoined(ranks: Program[]): Promise<void> {
    expect(await reports(ranks)).toEqual(Array(ranks.length).fill([...ranks.keys()]));
  }

  /** `places` has each rank's host. */
  async function expectJoin(places: Host[], options: (rank: number) => object): Promise<void> {
    const ranks = places.map((host, rank) => start(host, rank, places.length, options(rank)));
    // Meeting by the caller's function takes two allgathervs, of two calls each.
    for (let call = 0; "allgather" in options(0) && call < 4; call++) {
      const all = (await reports<number[]>(ranks)).flat();
      for (const rank of ranks) rank.tell(all);
    }
    await expectJoined(ranks);
  }

  test("a coordinator's name that is 127.0.1.1 on its own host is reached from there and from others", async () => {
    const [a, b] = makeHosts(2) as [Host, Host];
    a.writeEtc("hosts", "127.0.1.1 node-a\n");
    b.writeEtc("hosts", `${a.address} node-a\n127.0.1.1 node-b\n`);
    await expectJoin([a, b, a], () => ({ coordinator: "node-a:5000" }));
    expect(listening(b)).toEqual([expect.stringContaining(`${b.address}:`)]);
    expect(listening(a).join()).not.toMatch(/:5000\b/);
  });

  test.each([
    ["a file", () => ({ coordinator: file() })],
    ["the caller's allgather", () => ({ allgather: true })],
  ])("by %s, a docker0 that is listed first, and idle on one host, misleads nobody", async (_, way) => {
    const hosts = makeHosts(3);
    hosts.forEach((host, index) => (addBridge(host, index === 1 ? "idle" : "in use"), listLast(host)));
    // With one port for all, the bridge's address leads a rank to its own listener.
    const options = { ...way(), ports: 40_000 };
    await expectJoin(hosts, () => options);
  });

  test("`host` may name an interface, and `ports` holds for every listener behind a firewall", async () => {
    const [a, b] = makeHosts(2) as [Host, Host];
    const rule = "tcp flags syn / syn,ack tcp dport != 40000-40001 drop";
    for (const host of [a, b]) nft(host, "filter hook input priority 0", rule);
    const options = { coordinator: file(), host: "eth1", ports: "40000-40001" };
    await expectJoin([a, b, b], () => options);
    expect(listening(b)).toEqual([`${b.address}:40000`, `${b.address}:40001`]);
  });

  test("behind a NAT, a rank binds one address and advertises another, with its own port", async () => {
    const [a, b] = makeHosts(2) as [Host, Host];
    b.run("ip address add 192.168.5.2/32 dev eth1");
    nft(b, "nat hook prerouting priority -100", `ip daddr ${b.address} tcp dport 7000 dnat ip to 192.168.5.2:6000`);
    const inside = { host: "192.168.5.2", ports: 6000, advertise: `${b.address}:7000` };
    await expectJoin([a, b], (rank) => ({ coordinator: `${a.address}:5000`, ...(rank === 1 && inside) }));
    expect(listening(b)).toEqual(["192.168.5.2:6000"]);
  });

  test.each(["an address", "a file"])("hosts that have only IPv6 meet at %s", async (way) => {
    const hosts = makeHosts(2);
    for (const host of hosts) for (const device of ["eth1", "lo"]) host.run(`ip -4 address flush dev ${device}`);
    const coordinator = way === "a file" ? file() : `[${hosts[0]!.address6}]:5000`;
    await expectJoin(hosts, () => ({ coordinator }));
  });

  test("`localhost` reaches a rank 0 on [::1], even where the hosts file says 127.0.0.1", async () => {
    const [a] = makeHosts(1) as [Host];
    a.writeEtc("hosts", "127.0.0.1 localhost\n");
    await expectJoin([a, a], (rank) => ({ coordinator: rank === 0 ? "[::1]:5000" : "localhost:5000" }));
    expect(listening(a)).toEqual(Array(2).fill(expect.stringContaining("[::1]:")));
  });

  test("a name that appears late, and whose first address swallows packets, is reached", async () => {
    const [a, b] = makeHosts(2) as [Host, Host];
    a.run("ip address add 10.77.0.99/24 dev eth1");
    nft(a, "filter hook input priority 0", `ip daddr ${a.address} tcp dport 5000 drop`);
    const ranks = [a, b].map((host, rank) =>
      start(host, rank, 2, { coordinator: "head:5000" }, { SAY_WHEN_STARTED: "1" }),
    );
    await reports(ranks);
    await expect.poll(() => listening(a).join(), { timeout: 60_000 }).toContain(":5000");
    b.writeEtc("hosts", `${a.address} head\n10.77.0.99 head\n`);
    await expectJoined(ranks);
  });

  test("a link on which every connect takes a second is not given up", async () => {
    const [a, b] = makeHosts(2) as [Host, Host];
    // Each connection's first SYN is lost, so only the kernel's second, a second later, gets through.
    const rule = "tcp dport 5000 tcp flags syn / syn,ack tcp sport != @seen add @seen { tcp sport } drop";
    const chain = `chain test { type filter hook input priority 0; ${rule}; }`;
    a.run("nft -f -", `table inet test { set seen { type inet_service; flags dynamic; }\n${chain}\n}\n`);
    await expectJoin([a, b], () => ({ coordinator: `${a.address}:5000` }));
  });

  test("ranks of one host end up listening on loopback alone", async () => {
    const [a] = makeHosts(1) as [Host];
    const coordinator = file();
    await expectJoin([a, a], () => ({ coordinator }));
    await expectJoin([a, a], () => ({ allgather: true }));
    expect(listening(a)).toEqual(Array(4).fill(expect.stringMatching(/^127\.0\.0\.1:/)));
  });

  test("a socket that connects to itself is dropped, and leaves the port free for rank 0", async () => {
    const [a] = makeHosts(1) as [Host];
    const source = `
      const range = (text) => fs.writeFileSync("/proc/sys/net/ipv4/ip_local_port_range", text);
      const options = { world: 2, coordinator: "127.0.0.1:40000" };
      range("40000 40000");
      report(await outcome(ring.join({ ...options, rank: 1, timeout: 300 })));
      range("41000 42000");
      report(await outcome(Promise.all([0, 1].map(async (rank) => (await ring.join({ ...options, rank })).allreduce(1)))));`;
    const program = new Program(source, { prefix: a.enter, env: { SILVIC_BACKEND: backend } });
    expect(await program.next()).toMatchObject({ error: { code: "timeout", peers: [0] } });
    expect(await program.next()).toEqual({ value: [2, 2], at: expect.any(Number) });
  });

  test("a `host` that this machine does not have is a config error that says so", async () => {
    const [a] = makeHosts(1) as [Host];
    const source = `for (const host of ["10.77.0.50", "eth9"]) report((await outcome(ring.Listener.bind({ host }))).error);`;
    const program = new Program(source, { prefix: a.enter, env: { SILVIC_BACKEND: backend } });
    for (const text of ["this host has no such address", 'host "eth9" is neither an interface']) {
      expect(await program.next()).toMatchObject({ code: "config", message: expect.stringContaining(text) });
    }
  });
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { launch, startPool } from "../dist/index.js";
import { parseHostfile, parseHosts, shareWorld } from "../src/hosts/list.js";
import { silvicRun, start } from "./jobs.js";

const spelt = (hosts) => hosts.map(({ name, count }) => `${name} ${count ?? "cores"}`).join(", ");
const fromFile = (text) => spelt(parseHosts(parseHostfile(text, "machines")));

test.each([
  ["node-a:4,node-b", "node-a 4, node-b cores"],
  [" a:2 , me@b.example.org:3,", "a 2, me@b.example.org 3"],
  ["a,a,b,a:2", "a 4, b cores"],
  ["[fd00::1]:2,me@fd00::2,10.0.0.1:0,pod/x", "fd00::1 2, me@fd00::2 cores, pod/x cores"],
])("--hosts %s", (text, hosts) => {
  expect(spelt(parseHosts(text.split(",")))).toBe(hosts);
});

test.each([
  ["a slots=4\nb slots=2 max_slots=8\nc\n", "a 4, b 2, c cores"],
  ["a:4\nb:2 ifhn=b-fast binding=user:0,1 user=me\n", "a 4, me@b 2"],
  ["# ours\r\n\r\n\ta\tSLOTS = 4  # big\r\nb : 2\rc max-slots=3", "a 4, b 2, c 3"],
  ["a\na\nb\nb\nb", "a 2, b 3"],
  ["fd00::1 slots=2\n[fd00::2]:3", "fd00::1 2, fd00::2 3"],
])("the host file %j", (text, hosts) => {
  expect(fromFile(text)).toBe(hosts);
});

test.each([
  ["a b", /line 1 of machines: cannot read 'b'/],
  ["a\nb 4", /line 2 of machines: cannot read '4'/],
  ["a slots=two", /cannot read 'slots=two'/],
  ["a port=2222", /cannot read 'port=2222'/],
  ["a:2 slots=3", /two counts/],
  ["a slots=2 slots=3", /repeats/],
  ["me@a user=you", /two users/],
  ["a slots=3 max_slots=1", /more slots than/],
  ["a,b", /is not a host/],
  ["a:2222", /if that is its port/],
  ["# nothing", /no host to run on/],
])("the host file %j is refused", (text, message) => {
  expect(() => fromFile(text)).toThrow(message);
});

test("no name that is taken could be read as an option, or by a shell", () => {
  const letters = fc.constantFrom(..."-ab1@:[].%/ \n;$`'\"*&|<>()\\~#=");
  fc.assert(
    fc.property(fc.string({ unit: letters, maxLength: 6 }), (text) => {
      let hosts = [];
      try {
        hosts = parseHosts([text]);
      } catch (error) {
        expect(error.code).toBe("config");
      }
      for (const { name } of hosts) expect(name).toMatch(/^(?!-|.*@-[^@]*$)[\w@:.%/+-]+$/);
    }),
    { seed: 1, numRuns: 5000 },
  );
});

test("a world fills the counted hosts in order, and the others share the rest", () => {
  const shared = (text, world) => spelt(shareWorld(parseHosts(text.split(",")), world));
  expect(shared("a:4,b:4,c:4", 6)).toBe("a 4, b 2");
  expect(shared("a,b:1,c", 6)).toBe("a 3, b 1, c 2");
  expect(shared("a,b", 1)).toBe("a 1");
  expect(() => shared("a:1,b:1", 3)).toThrow("the world is 3, but the hosts' counts add up to 2");
});

test("bad options are refused before any host is reached", async () => {
  const refused = (message) => ({ code: "config", message: expect.stringContaining(message) });
  const hosts = ["localhost:1"];
  await expect(launch(["true"], { hosts: "a,b" })).rejects.toMatchObject(refused("hosts must be an array"));
  await expect(launch(["true"], { hosts, nodes: 2 })).rejects.toMatchObject(refused("but not both"));
  await expect(launch(["true"], { hosts, ssh: [] })).rejects.toMatchObject(refused("ssh must be a command"));
  await expect(launch(["true"], { hosts, minWorld: 2 })).rejects.toMatchObject(refused("from 1 to 1"));
  await expect(launch(["missing.js"], { hosts })).rejects.toMatchObject(refused("it is not a file in"));
  await expect(startPool("data:,", { hosts, runtime: "thread" })).rejects.toMatchObject(refused("are processes"));
  await expect(startPool("missing.js", { hosts })).rejects.toMatchObject(refused("is not a file"));
  for (const flags of [["--no-copy"], ["--env", "NOT_SET_ANYWHERE"], ["--hostfile", "missing"]])
    expect(await silvicRun([...flags, "true"]).ended).toMatchObject({ status: 2, stdout: "" });
});

test("localhost needs no ssh, and its ranks get this process's variables", async () => {
  const args = [
    "--hosts",
    "localhost:2",
    "--ssh",
    "false",
    "--env",
    "GIVEN=b",
    "node",
    "-p",
    "process.env.OWN + process.env.GIVEN",
  ];
  const { stdout, stderr } = await silvicRun(args, { env: { ...process.env, OWN: "a" } }).ended;
  expect([stdout.split("\n").sort(), stderr]).toEqual([["", "[0] ab", "[1] ab"], ""]);
});

test("a job that does not read stdin leaves it open for the next", async () => {
  const program = `import { launch } from "${new URL("../dist/index.js", import.meta.url)}";
    const options = { hosts: ["localhost:1"], stdin: true, prefix: false };
    await launch(["true"], options);
    console.log("between");
    for (let time = 0; time < 2; time++) await launch(["cat"], options);`;
  const running = start([process.execPath, "--input-type=module", "-e", program]);
  await running.lines(1);
  running.child.stdin.end("typed\n");
  expect(await running.ended).toMatchObject({ status: 0, stdout: "between\ntyped\n" });
});

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BACKENDS } from "@silvic/testkit";
import { vacantAddress, vacantFile } from "@silvic/testkit/places";
import { expect, test } from "vitest";
import { failureOf, linesByRank, PACKAGE, sh, silvicRun } from "./jobs.js";

/** `misbehave` runs at the third step. The job ends once `done` has held for a step. */
const job = (misbehave, done) => [
  ...[process.execPath, "--input-type=module", "-e"],
  `import { elastic } from "@silvic/ring";
  const id = (group) => group.members[group.rank];
  console.log(await elastic({ step: 0 }, async (group, state, commit) => {
    while (state.step < 5 || !(${done})) {
      if (state.step === 3) { ${misbehave} }
      await group.barrier();
      state.step++;
      await commit();
    }
    return group.members.join();
  }));`,
];
const KILL = 'process.kill(process.pid, "SIGKILL")';

test("a failed rank is reported, replaced by a newcomer, and the job succeeds", async () => {
  const command = job(`if (id(group) === 0) throw new Error("a bad disk")`, "group.members.includes(3)");
  const { status, stdout, stderr } = await silvicRun(["-n", "3", "--min-world", "2", "--restarts", "1", ...command], {
    cwd: PACKAGE,
  }).ended;
  expect(stdout.trim().split("\n").sort()).toEqual(["[0] 1,2,3", "[1] 1,2,3", "[2] 1,2,3"]);
  expect(stderr).toMatch(
    /silvic: rank 0 exited with code 1; its last output:[^]*a bad disk[^]*the others go on, and a newcomer takes its place \(restart 1 of 1\)\n$/,
  );
  expect(status).toBe(0);
});

test("without restarts the survivors finish alone, and a rank that was left out is ended", async () => {
  const losses = [];
  const command = job(
    `if (id(group) === 0) ${KILL}; if (id(group) === 3) process.kill(process.pid, "SIGSTOP")`,
    "true",
  );
  command[3] = command[3].replace("  }));", "  }, { stallTimeout: 1500, timeout: 5000 }));");
  const onLoss = ({ rank, signal }, replaced) => losses.push([rank, signal, replaced]);
  expect(await linesByRank(command, { world: 5, minWorld: 2, cwd: PACKAGE, onLoss })).toEqual({
    1: ["1,2,4"],
    2: ["1,2,4"],
    4: ["1,2,4"],
  });
  expect(losses).toEqual([[0, "SIGKILL", false]]);
});

test("below the least world, the job fails for the rank that took it there", async () => {
  const command = job(`if (id(group) === group.generation) ${KILL}`, "true");
  expect(await failureOf(command, { world: 3, minWorld: 2, cwd: PACKAGE })).toMatchObject({
    rank: 1,
    signal: "SIGKILL",
  });
});

test("a rank that fails before the join fails the job, and a least world above the world is refused", async () => {
  const command = ["sh", "-c", "test $SILVIC_RANK = 1 && exit 7; sleep 50"];
  expect(await failureOf(command, { world: 3, minWorld: 1 })).toMatchObject({ rank: 1, exitCode: 7 });
  expect(await failureOf(command, { world: 3, minWorld: 4 })).toMatchObject({ code: "config" });
});

/** Starts one of two nodes. */
const nodeOf = (world, coordinator, flags, command, backend) => (node, env?) =>
  silvicRun(
    [
      ...["-n", `${world}`, "--nodes", "2", "--node-rank", `${node}`, "--coordinator", coordinator, "--bind", "none"],
      ...["--min-world", "1", "--no-prefix", ...flags, ...command],
    ],
    { cwd: PACKAGE, env: { ...process.env, SILVIC_BACKEND: backend, SILVIC_TOKEN: "7", ...env } },
  );

const BY_TURNS = [
  { node: "node 0", lost: 0, by: "host:port", backend: BACKENDS[0], place: vacantAddress },
  { node: "node 1", lost: 1, by: "host:port", backend: "portable", place: vacantAddress },
  { node: "node 0", lost: 0, by: "file", backend: "portable", place: () => `file:${vacantFile()}` },
];

test.each(BY_TURNS)(
  "by $by, $node loses both its ranks, and rejoins for one restart",
  async ({ lost, backend, place }) => {
    const command = job(
      `if (id(group) >> 1 === ${lost}) { await group.barrier().catch(() => {}); ${KILL} } else if (group.generation === 0) await group.barrier()`,
      "group.members.includes(5)",
    );
    const start = nodeOf(4, await place(), ["--restarts", "3"], command, backend);
    const endings = await Promise.all([0, 1].map((node) => start(node).ended));
    const members = lost === 0 ? "2,3,4,5\n" : "0,1,4,5\n";
    for (const ending of endings) expect(ending, ending.stderr).toMatchObject({ status: 0, stdout: members.repeat(2) });
    expect(endings[1 - lost].stderr).toBe("");
    expect(endings[lost].stderr).toMatch(
      /^silvic: rank \d was killed by SIGKILL\nsilvic: starting this node's ranks again, to rejoin the job if it has gone on \(restart 1 of 3\)\n$/,
    );
  },
);

test.each([
  { node: "node 0", lost: 0, env: { SILVIC_NEWCOMER: "1" } },
  { node: "node 1", lost: 1, env: {} },
])("$node rejoins when its command is typed again, with $env", async ({ lost, env }) => {
  const command = job(`if (id(group) === ${lost}) ${KILL}`, "group.members.includes(2)");
  const start = nodeOf(2, await vacantAddress(), [], command, BACKENDS[0]);
  const nodes = [start(0), start(1)];
  expect((await nodes[lost].ended).status).toBe(137);
  for (const { ended } of [start(lost, env), nodes[1 - lost]])
    expect(await ended).toMatchObject({ status: 0, stdout: `${1 - lost},2\n` });
});

test("after an abort, both nodes start the whole job again", async () => {
  const command = job(`if (id(group) === 1 && process.env.SILVIC_ATTEMPT === "0") group.abort("enough")`, "true");
  const start = nodeOf(2, await vacantAddress(), ["--restarts", "1"], command, BACKENDS[0]);
  for (const { ended } of [start(0), start(1)]) expect(await ended).toMatchObject({ status: 0, stdout: "0,1\n" });
});

test.each([0, 1])("ranks that leave with code %i do not end the job, on their own node or the other", async (code) => {
  // Node 0 has ranks 0 and 1, and rank 2 is node 1's only one.
  const leave = `if (id(group) === 2 - group.generation && id(group) > 0) { await group.close(); process.exit(${code}) }`;
  // The job must outlast rank 1, or its launcher would have no exit to report.
  const isNoted = '(await import("node:fs")).existsSync(process.env.SILVIC_INTERNAL_EXITED + "/exited-1")';
  const start = nodeOf(3, await vacantAddress(), [], job(leave, isNoted), BACKENDS[0]);
  const [stayed, left] = await Promise.all([start(0).ended, start(1).ended]);
  const stderr = code === 0 ? "" : "silvic: rank 1 exited with code 1\nsilvic: the others go on\n";
  expect(stayed).toMatchObject({ status: 0, stdout: "0\n", stderr });
  expect(left).toMatchObject({ status: code, stdout: "" });
});

test("a rank's exit is noted for the others and for newcomers, once all that it started is gone", async () => {
  const script = `
    note='{"id":'$SILVIC_RANK',"number":0,"members":[0,1]}'
    cd "$SILVIC_INTERNAL_EXITED"
    if [ $SILVIC_NEWCOMER = 0 ]; then echo "$note" >"$SILVIC_INTERNAL_MEMBER"; fi
    if [ $SILVIC_RANK$SILVIC_NEWCOMER = 10 ]; then (trap 'touch child-gone; exit' TERM; sleep 50 & wait) & exit 1; fi
    until [ -e exited-1 ]; do sleep 0.02; done
    if [ $SILVIC_RANK = 0 ]; then echo '{"id":0,"number":1,"members":[0]}' >next; mv next "$SILVIC_INTERNAL_MEMBER"; fi
    ls child-gone; cat exited-1; echo; touch seen-$SILVIC_RANK
    until [ -e seen-1 ]; do sleep 0.02; done`;
  const seen = ["child-gone", '{"id":1,"number":0,"members":[0,1]}'];
  expect(await linesByRank(sh(script), { world: 2, minWorld: 1, restarts: 1, timeout: 20_000 })).toEqual({
    0: seen,
    1: seen,
  });
  const env = { SILVIC_INTERNAL_EXITED: "an outer launcher's" };
  expect(await linesByRank(sh("echo ${SILVIC_INTERNAL_EXITED-none}"), { world: 1, env })).toEqual({ 0: ["none"] });
});

test("the launcher's word proves a death where the system resets a dead process's connections, as Windows does", async () => {
  const command = job(
    `if (id(group) === 1) { for (const socket of sockets) socket.resetAndDestroy(); ${KILL} }`,
    "true",
  );
  command[3] = `import { Socket } from "node:net";
    const [sockets, { setKeepAlive }] = [new Set(), Socket.prototype];
    Socket.prototype.setKeepAlive = function (...how) { return sockets.add(this), setKeepAlive.apply(this, how); };
    ${command[3]}`;
  const options = {
    world: 2,
    minWorld: 1,
    cwd: PACKAGE,
    env: { SILVIC_BACKEND: "portable", SILVIC_JOIN_TIMEOUT: "20s" },
  };
  expect(await linesByRank(command, options)).toEqual({ 0: ["0"] });
});

test("the manual's spot machine leaves at its notice, and comes back by the same command", async () => {
  const page = readFileSync(join(PACKAGE, "../../docs/lost-ranks.md"), "utf8");
  // The job lasts until node-a has been away and is back.
  const source = /```js\n(\/\/ spot.js[^]*?)```/
    .exec(page)[1]
    .replace("state.step < 100", "state.step < 100 || group.members.includes(0) || group.world < 4")
    .replace("return state.rows", "return state.rows / state.step");
  const coordinator = await vacantAddress();
  const [nodeA, nodeB] = [...page.matchAll(/npx silvic run (.*) spot.js/g)].map(([, flags]) => () => {
    const words = flags.replace("node-a:29400", coordinator).split(" ");
    return silvicRun([...words, process.execPath, "--input-type=module", "-e", source], {
      cwd: join(PACKAGE, "../silvic"),
    });
  });
  const [first, other] = [nodeA(), nodeB()];
  await once(first.child.stderr, "data");
  first.child.kill("SIGTERM");
  expect((await first.ended).stderr).toMatch(/this member has left the job at commit/);
  const ends = await Promise.all([nodeA().ended, other.ended]);
  expect(ends.map(({ status, stdout }) => [status, stdout.match(/\d+$/gm)])).toEqual(
    ends.map(() => [0, ["1000", "1000"]]),
  );
});

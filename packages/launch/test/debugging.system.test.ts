/** Debugging one rank. */

import { expect, test } from "vitest";
import { makeCluster } from "./cluster.js";
import { node, PACKAGE, SILVIC, silvicRun, start, until } from "./jobs.js";

const env = (NODE_OPTIONS: string) => ({ ...process.env, NODE_OPTIONS });

/** A debugger that holds the rank for over a second at each breakpoint. */
const DEBUGGER = `
  const socket = new WebSocket(process.argv[1]);
  let id = 0;
  const send = (method) => socket.send(JSON.stringify({ id: ++id, method }));
  socket.onopen = () => ["Runtime.enable", "Debugger.enable", "Runtime.runIfWaitingForDebugger"].forEach(send);
  socket.onmessage = ({ data }) => {
    const { method } = JSON.parse(data);
    if (method === "Debugger.paused") console.log("paused"), setTimeout(send, 1200, "Debugger.resume");
    if (method === "Runtime.executionContextDestroyed") socket.close();
  };`;

test("a rank at a breakpoint times nobody out, in the join or in a call", async () => {
  const script = `
    require("@silvic/ring").join({ timeout: 100, stallTimeout: 100 }).then(async (group) => {
      debugger;
      await group.barrier({ timeout: 100 });
      debugger;
      console.log(await group.allreduce(1), require("node:inspector").url() !== undefined);
    })`;
  const job = silvicRun(["-n", "2", "--inspect-brk", "1", ...node(script)], {
    cwd: PACKAGE,
    env: env("--inspect-port=0"),
  });
  let stderr = "";
  job.child.stderr.on("data", (chunk) => (stderr += chunk));
  await until(() => /^\[1\] Debugger listening on ws:.*\n/m.test(stderr));
  const client = start([process.execPath, "--experimental-websocket", "-e", DEBUGGER, /ws:\S+/.exec(stderr)![0]]);
  const { status, stdout } = await job.ended;
  expect(status, stderr).toBe(0);
  expect(stdout.trim().split("\n").sort()).toEqual(["[0] 2 false", "[1] 2 true"]);
  expect((await client.ended).stdout).toBe("paused\n".repeat(3));
});

test.for([
  [[], 0],
  [["--inspect", "1"], 1],
])("with --inspect in NODE_OPTIONS and %j, rank %i gets the port", async ([flags, rank], context) => {
  // A network of its own, where the port is free.
  const [host] = makeCluster(context, ["n01"]).nodes;
  const script = `if (inspector.url()) console.log(new URL(inspector.url()).port)`;
  const command = [process.execPath, SILVIC, "run", "-n", "2", ...flags, ...node(script)];
  expect(await host.run(command, { NODE_OPTIONS: "--inspect=9300" })).toMatchObject({ stdout: `[${rank}] 9300\n` });
});

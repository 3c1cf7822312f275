import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { inspect } from "node:util";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { LaunchError, startPool } from "../dist/index.js";
import { PACKAGE, running, scratch, start, until } from "./jobs.js";

const WORK = new URL("./fixtures/work.js", import.meta.url);

async function poolOf(options) {
  const pool = await startPool(WORK, { world: 3, ...options });
  onTestFinished(() => pool.close());
  return pool;
}

const failureOf = (call) =>
  call.then(
    () => expect.unreachable(),
    (error) => error,
  );

describe.each(["thread", "process"])("a pool whose ranks are each a %s", (runtime) => {
  test("runs calls in order, keeps its state, and gives results by rank", async () => {
    const pool = await poolOf({ runtime });
    const calls = [pool.call("count"), pool.call("sum", [Int32Array.of(1, 2)]), pool.call("count"), pool.close()];
    expect(await Promise.all(calls)).toEqual([[1, 1, 1], Array(3).fill(Int32Array.of(3, 6)), [2, 2, 2], undefined]);
    await expect(pool.call("count")).rejects.toMatchObject({ code: "closed" });
  });

  test("names the rank at fault, and the next call works", async () => {
    const pool = await poolOf({ runtime });
    const own = (name) => expect.objectContaining({ name, stack: expect.stringContaining("fixtures/work.js") });
    for (const [how, wanted, kept] of [
      [
        "throw",
        { code: "failed", message: "rank 1 threw in misbehave: RangeError: no such row", cause: own("RangeError") },
        true,
      ],
      [
        "return",
        {
          code: "failed",
          message: expect.stringContaining("rank 1 returned in misbehave without making a collective"),
        },
        true,
      ],
      ["exit", { code: "failed", exitCode: 3 }, false],
      ["crash", { code: "failed", cause: own("TypeError") }, false],
      ["spin", { code: "timeout", message: "rank 1 was still busy in misbehave after 500ms" }, false],
      ["idle", { code: "timeout" }, false],
    ]) {
      const before = await pool.call("count");
      const error = await failureOf(pool.call("misbehave", [how], wanted.code === "timeout" ? { timeout: 500 } : {}));
      expect(error).toBeInstanceOf(LaunchError);
      expect(error).toMatchObject({ rank: 1, ...wanted });
      expect(await pool.call("sum", [1])).toEqual([3, 3, 3]);
      expect((await pool.call("count"))[1], how).toBe(kept ? before[1] + 1 : 1);
    }
    for (const [how, code] of Object.entries({ throw: "E_ROW", mismatch: "mismatch" })) {
      const error = await failureOf(pool.call("misbehave", [how]));
      expect(error.cause.code, inspect(error)).toBe(code);
    }
    expect((await pool.call("count"))[0]).toBe(13);
  });

  test("refuses bad calls, and leaves nothing of one call to the next", async () => {
    const pool = await poolOf({ runtime, grace: 100 });
    await expect(pool.call("absent")).rejects.toMatchObject({
      code: "config",
      message: expect.stringContaining("count, "),
    });
    await expect(pool.call("sum", [() => {}])).rejects.toMatchObject({ code: "config" });
    await expect(pool.call("sum", [1], { timeot: 1 })).rejects.toMatchObject({ code: "config" });
    await expect(pool.call("uncloneable")).rejects.toMatchObject({
      code: "failed",
      message: expect.stringContaining("clone"),
    });
    await pool.call("leaveMessage");
    expect(await pool.call("findMessage")).toEqual([undefined, undefined, undefined]);
    const stop = new AbortController();
    const spinning = failureOf(pool.call("misbehave", ["spin"], { signal: stop.signal }));
    await expect(pool.call("count", [], { timeout: 50 })).rejects.toMatchObject({ code: "timeout" });
    stop.abort();
    expect(await spinning).toMatchObject({ code: "aborted" });
    expect(await pool.call("sum", [1])).toEqual([3, 3, 3]);
  });

  test("names a module that does not exist, and not the rank's own program", async () => {
    const error = await startPool(join(scratch(), "absent.js"), { world: 1, runtime }).catch((thrown) => thrown);
    expect(error.message).toMatch(/Cannot find module '.*absent\.js'$/);
    expect(inspect(error)).not.toContain("imported from");
  });

  test("says why a module does not load", async () => {
    const module = join(scratch(), "broken.cjs");
    writeFileSync(module, "throw new SyntaxError('half a module')");
    await expect(startPool(module, { runtime, world: 2 })).rejects.toThrow(
      /threw while loading .*broken.cjs: SyntaxError: half a module/,
    );
  });

  test.each([
    ["commonjs", 'require("@silvic/launch")'],
    ["module", '(await import("@silvic/launch"))'],
  ])("from %s, it lets its program end without being closed", async (type, library) => {
    const module = join(scratch(), "work.cjs");
    writeFileSync(module, "module.exports = { pid: () => process.pid }");
    const source = `${library}.startPool(${JSON.stringify(module)}, { world: 2, runtime: "${runtime}" })
      .then((pool) => pool.call("pid")).then((pids) => console.log(pids.join()))`;
    const { status, stdout, stderr } = await start([process.execPath, `--input-type=${type}`, "-e", source], {
      cwd: PACKAGE,
    }).ended;
    expect([status, stderr]).toEqual([0, ""]);
    await until(() => running(stdout.trim().split(",")).length === 0);
  });
});

test("threads share a SharedArrayBuffer, and work under fake timers", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const [pool, shared] = [await poolOf({}), new Int32Array(new SharedArrayBuffer(12))];
  await pool.call("mark", [shared]);
  expect([...shared]).toEqual([7, 7, 7]);
  await expect(pool.call("misbehave", ["idle"], { timeout: 50 })).rejects.toMatchObject({ code: "timeout", rank: 1 });
});

test("busy processes do not outlive a program that is killed", async () => {
  const source = `const pool = await (await import("@silvic/launch")).startPool(${JSON.stringify(fileURLToPath(WORK))}, { world: 2, runtime: "process" });
    const pids = await pool.call("pid");
    void pool.call("misbehave", ["spin"]);
    console.log(pids.join());`;
  const { child, lines } = start([process.execPath, "--input-type=module", "-e", source], { cwd: PACKAGE });
  const pids = (await lines(1))[0].split(",");
  expect(running(pids)).toHaveLength(2);
  child.kill("SIGKILL");
  await until(() => running(pids).length === 0);
});

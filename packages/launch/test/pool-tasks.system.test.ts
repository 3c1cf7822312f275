import { describe, expect, onTestFinished, test, vi } from "vitest";
import { currentTask, isPoolRank, LaunchError, startPool } from "../dist/index.js";
import { until } from "./jobs.js";
import { beginning, marker, poolOf, programWith, range, rejectionOf, RUNTIMES, TASKS, TIMEOUT } from "./pools.js";

describe.each(RUNTIMES)("tasks on ranks that are each a %s", (runtime) => {
  test("each run gets its own arguments, as they were when it was made, and gives its own result", async () => {
    const pool = await poolOf({ runtime });
    expect([await pool.run("list"), await pool.run("list", [1, undefined])]).toEqual([[], [1, undefined]]);
    expect(await pool.run("place")).toEqual({ rank: expect.toBeOneOf([0, 1]), world: 2, isPoolRank: true });
    const bytes = new Uint8Array(1);
    const runs = range(5000).map((at) => pool.run("reuse", [bytes.fill(at)]));
    expect((await Promise.all(runs)).map(({ bytes }) => bytes[0])).toEqual(range(5000).map((at) => at % 256));
  });

  test("a throw costs its own task, keeps the rank, and is never retried", async () => {
    const [pool, runs] = [await poolOf({ runtime, world: 1 }), marker()];
    await pool.run("add", [1]);
    const error = await rejectionOf(pool.run("tallied", [runs.file, "throw"], { retries: 3 }));
    expect(error).toBeInstanceOf(LaunchError);
    expect(error).toMatchObject({ code: "failed", rank: 0, cause: { name: "RangeError", code: "E_ROW" } });
    await expect(pool.run("act", ["uncloneable"])).rejects.toMatchObject({ code: "failed" });
    await expect(pool.run("echo", [() => {}])).rejects.toMatchObject({ code: "config" });
    expect([runs.count(), await pool.run("add", [1])]).toEqual([1, 2]);
  });

  test("quick runs do not wait behind a slow one, even in its batch", async () => {
    const [pool, gate] = [await poolOf({ runtime }), marker()];
    const runs = range(2000).map((at) => pool.run("item", [at === 1000 ? ["hold", gate.file] : at]));
    expect(await Promise.all(runs.toSpliced(1000, 1))).toEqual(range(2000).toSpliced(1000, 1));
    gate.make();
    expect(await runs[1000]).toBe("released");
  });

  test("a call waits for the tasks made before it, and later tasks wait for the call", async () => {
    const pool = await poolOf({ runtime });
    const adding = () => Promise.all(range(500).map(() => pool.run("add", [1])));
    const [, first, , second] = await Promise.all([adding(), pool.call("total"), adding(), pool.call("total")]);
    expect([...first, ...second]).toEqual([500, 500, 1000, 1000]);
  });

  test("a death costs its own run, and no run of its batch runs twice", async () => {
    const [pool, runs] = [await poolOf({ runtime }), marker()];
    const all = range(2000).map((at) => pool.run("tallied", at % 700 === 600 ? [runs.file, "exit"] : [runs.file]));
    const failed = (await Promise.allSettled(all)).flatMap(({ reason }, at) => (reason ? [[at, reason.exitCode]] : []));
    expect(Object.fromEntries(failed)).toEqual({ 600: 3, 1300: 3 });
    expect(runs.count()).toBe(2000);
    expect(await pool.call("total")).toEqual([0, 0]);
  });

  test("large results of a batch are not lost with a later run's rank", async () => {
    const [pool, text] = [await poolOf({ runtime, world: 1 }), "x".repeat(400_000)];
    // Quick runs make the batches long.
    await Promise.all(range(3000).map(() => pool.run("item", [1])));
    const results = await Promise.allSettled([1, text, text, ["exit"]].map((value) => pool.run("item", [value])));
    expect(results.map(({ status }) => status)).toEqual(["fulfilled", "fulfilled", "fulfilled", "rejected"]);
  });

  test("a task whose rank is lost is tried again, as often as it allows", async () => {
    const [pool, once, twice] = [await poolOf({ runtime, world: 1 }), marker(), marker()];
    await expect(pool.run("act", ["exitTwice", once.file], { retries: 1 })).rejects.toMatchObject({ exitCode: 3 });
    expect(await pool.run("act", ["exitTwice", twice.file], { retries: 2 })).toBe("survived");
    expect([once.count(), twice.count(), pool.stats().replaced]).toEqual([2, 3, 4]);
    await expect(pool.call("total")).rejects.toThrow("was lost, and its module's state with it");
    expect(await pool.call("total")).toEqual([0]);
  });

  test("a task that reports without pause waits for a slow onProgress, and timers still fire", async () => {
    const [pool, stop] = [await poolOf({ runtime, world: 1, grace: 60_000 }), new AbortController()];
    let heard = 0;
    function onProgress() {
      if (++heard === 2000) setTimeout(() => stop.abort());
      for (const end = performance.now() + 0.1; performance.now() < end;);
    }
    expect(await rejectionOf(pool.run("act", ["report"], { signal: stop.signal, onProgress }))).toMatchObject({
      code: "aborted",
    });
    expect(heard).toBeLessThan(10_000);
  });

  test.each([
    ["poll", 60_000, 5],
    ["listen", 60_000, 5],
    ["spin", 50, 0],
  ])("cancelling a task that does %s, with a grace of %i, leaves the state at %i", async (how, grace, state) => {
    const [pool, stop, waiting] = [await poolOf({ runtime, world: 1, grace }), new AbortController(), marker()];
    const { signal } = stop;
    await pool.run("add", [5]);
    waiting.make();
    const running = rejectionOf(pool.run("act", [how], { signal, onProgress: () => stop.abort("enough") }));
    const queued = rejectionOf(pool.run("tallied", [waiting.file], { signal }));
    for (const error of [await running, await queued])
      expect(error).toMatchObject({ code: "aborted", cause: "enough" });
    await expect(pool.run("echo", [], { signal })).rejects.toMatchObject({ code: "aborted" });
    expect([await pool.call("total"), waiting.count()]).toEqual([[state], 0]);
  });

  test("a timeout counts the wait for a rank, and a rank that does not stop is replaced", async () => {
    const pool = await poolOf({ runtime, world: 1 });
    await pool.run("add", [5]);
    const stuck = rejectionOf(pool.run("act", ["spin"], { timeout: TIMEOUT }));
    await expect(pool.run("add", [1], { timeout: 10 })).rejects.toThrow("add did not begin within 10ms");
    expect(await stuck).toMatchObject({ code: "timeout", rank: 0 });
    expect(await pool.call("total")).toEqual([0]);
  });

  test("progress arrives in order, as it was when sent, and before the result", async () => {
    const [pool, heard] = [await poolOf({ runtime }), []];
    heard.push(await pool.run("steps", [3], { onProgress: ({ at }) => heard.push(at) }));
    expect(heard.splice(0)).toEqual([0, 1, 2, "done"]);
    await pool.call("stepsCall", [2], { onProgress: ({ at }, rank) => (heard[rank] ??= []).push(at) });
    expect(heard).toEqual([range(2), range(2)]);
  });

  test("progress arrives from a task that never leaves its thread free", async () => {
    const [pool, gate] = [await poolOf({ runtime, world: 1 }), marker()];
    const onProgress = (value) => value === "hold" && gate.make();
    expect(await pool.run("flood", [gate.file], { onProgress })).toBe("released");
  });

  test("transfer moves buffers both ways", async () => {
    const [pool, array] = [await poolOf({ runtime, world: 1 }), Int32Array.of(1, 2)];
    const result = pool.run("negate", [array], { transfer: [array.buffer] });
    expect([array.length, await result, await pool.run("keptLength")]).toEqual([0, Int32Array.of(-1, -2), 0]);
    const [small, large] = [Buffer.from("pooled"), Buffer.alloc(100_000, 1)];
    const back = await pool.run("list", [small, large], { transfer: [small, large] });
    expect([back[0], back[1].equals(Buffer.alloc(100_000, 1)), large.length]).toEqual([Buffer.from("pooled"), true, 0]);
  });

  test("setup runs at the start, and on all ranks before a replaced rank gets work", async () => {
    const setups = marker();
    const pool = await poolOf({ runtime, setup: ["restore", [10, setups.file]] });
    expect([setups.count(), await pool.run("add", [1])]).toEqual([2, 11]);
    await rejectionOf(pool.run("act", ["exit"]));
    expect(await pool.map("add", Array(100).fill(0)).toArray()).not.toContain(0);
    expect([await pool.call("total"), setups.count()]).toEqual([[20, 20], 4]);
  });

  test("a setup that fails is the start's failure", async () => {
    await expect(poolOf({ runtime, setup: ["actOnLast", ["throw"]] })).rejects.toMatchObject({ rank: 1 });
    await expect(poolOf({ runtime, setup: ["absent"] })).rejects.toMatchObject({ code: "config" });
  });

  test("onLoss hears of each lost rank once, and of none at the close", async () => {
    const onLoss = vi.fn();
    const pool = await poolOf({ runtime, world: 1, onLoss });
    await pool.run("act", ["exitTwice", marker().file], { retries: 2 });
    expect(await pool.call("total")).toEqual([0]);
    await pool.close();
    expect(onLoss.mock.calls).toEqual(Array(2).fill([expect.objectContaining({ rank: 0, exitCode: 3 })]));
  });

  test("stats count the work, and close finishes it", async () => {
    const [pool, gate] = [await poolOf({ runtime, world: 1 }), marker()];
    const work = [["hold", gate.file], ["throw"], ["exit"], 1].map((value) => pool.run("item", [value]));
    const all = Promise.allSettled([...work, pool.call("total")]);
    expect(pool.stats()).toEqual({ queued: 4, running: 1, finished: 0, failed: 0, replaced: 0 });
    const closed = pool.close();
    await expect(pool.run("echo")).rejects.toMatchObject({ code: "closed" });
    gate.make();
    await closed;
    expect(pool.stats()).toEqual({ queued: 0, running: 0, finished: 3, failed: 2, replaced: 1 });
    expect((await all).map(({ value }) => value)).toEqual(["released", undefined, undefined, 1, [0]]);
  });

  test("past its timeout, close rejects what is left and ends the ranks", async () => {
    const [pool, { begun, onProgress }] = [await poolOf({ runtime, world: 1, grace: 600_000 }), beginning()];
    const work = [pool.run("act", ["spin"], { onProgress }), pool.run("echo"), pool.map("echo", [1]).toArray()];
    const errors = Promise.all([...work, pool.call("total")].map(rejectionOf));
    await begun;
    await pool.close({ timeout: 10 });
    expect((await errors).map(({ code }) => code)).toEqual(Array(4).fill("closed"));
  });

  test("env, execArgv and resourceLimits reach the ranks", async () => {
    vi.stubEnv("KEPT", "1").stubEnv("REMOVED", "1").stubEnv("SILVIC_RANK", "5");
    onTestFinished(() => vi.unstubAllEnvs());
    const pool = await poolOf({
      ...{ runtime, world: 1, env: { ADDED: "1", REMOVED: undefined } },
      execArgv: ["--import", "data:text/javascript,process.env.PRELOADED = 1"],
      resourceLimits: { maxOldGenerationSizeMb: 64, maxYoungGenerationSizeMb: 12 },
    });
    const { env, heap_size_limit: heap } = await pool.run("surroundings");
    const names = ["KEPT", "ADDED", "PRELOADED"];
    expect([...names, "REMOVED", "SILVIC_RANK"].filter((name) => name in env)).toEqual(names);
    expect(heap / 2 ** 20).toBeCloseTo(76, -1);
  });

  test("a flag that Node refuses fails the start", async () => {
    const ending = await programWith({ runtime, execArgv: ["--no-such-flag"] }, "");
    expect(ending).toMatchObject({ status: 1, stderr: expect.stringMatching(/LaunchError: rank \d/) });
  });

  test("a program waits for its tasks, and then ends with no close", async () => {
    const ending = await programWith({ runtime }, 'pool.run("echo", ["last"]).then(console.log)');
    expect(ending).toMatchObject({ status: 0, stdout: "last\n", stderr: "" });
  });
});

test("past 256 MiB of waiting arguments, there is one warning, and they are copied late", async () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const [pool, gate, bytes] = [await poolOf({ world: 1 }), marker(), new Uint8Array(64 * 2 ** 20)];
  void pool.run("act", ["hold", gate.file]);
  const runs = range(6).map((at) => pool.run("reuse", [bytes.fill(at, 0, 1)]));
  bytes[0] = 9;
  gate.make();
  expect((await Promise.all(runs)).map(({ value }) => value)).toEqual([0, 1, 2, 3, 9, 9]);
  expect(warn.mock.calls.map(([, , code]) => code)).toEqual(["SILVIC_QUEUE"]);
});

test("a dead rank is replaced only when there is work", async () => {
  const setups = marker();
  const pool = await poolOf({ world: 1, setup: ["restore", [0, setups.file]] });
  await rejectionOf(pool.run("act", ["exit"]));
  await until(() => pool.stats().replaced === 1);
  await pool.close();
  expect(setups.count()).toBe(1);
});

test("outside a rank, there is no current task", () => {
  expect(isPoolRank).toBe(false);
  expect(currentTask).toThrow(expect.objectContaining({ code: "config" }));
});

test("a bad option is refused by its name", async () => {
  const pool = await poolOf({ world: 1 });
  const methods = {
    start: (options) => startPool(TASKS, options),
    run: (options) => pool.run("echo", [], options),
    map: (options) => pool.map("echo", [1], options).toArray(),
    call: (options) => pool.call("total", [], options),
    close: (options) => pool.close(options),
  };
  const bad = {
    start: {
      world: 0,
      runtime: "fiber",
      setup: "load",
      onLoss: 1,
      grace: -1,
      env: [],
      execArgv: "-e",
      resourceLimits: { heap: 1 },
    },
    run: { timeout: NaN, signal: {}, retries: 1.5, transfer: {}, onProgress: 1, ordered: true },
    map: { args: 1, ordered: "no", settled: 1, retries: -1, transfer: [] },
    call: { retries: 1, transfer: [] },
    close: { timeout: "soon" },
  };
  for (const [method, options] of Object.entries(bad))
    for (const [name, value] of Object.entries(options)) {
      const error = await rejectionOf(methods[method]({ [name]: value }));
      expect(error, method).toMatchObject({ code: "config", message: expect.stringContaining(name) });
    }
  for (const work of [
    () => pool.run("absent"),
    () => pool.run("echo", 1),
    () => pool.run("echo", [], { transfer: [new ArrayBuffer(1)], retries: 1 }),
    () => pool.run("echo", [], { transfer: [{}] }),
    () => pool.map("absent", []).toArray(),
    () => pool.map("echo", 5).next(),
  ])
    await expect(work(), String(work)).rejects.toMatchObject({ code: "config" });
  expect(await pool.run("echo", [1])).toBe(1);
});

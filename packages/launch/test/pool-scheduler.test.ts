/** The scheduler on fake ranks and a fake clock: first its rules one by one, and then everything at once, in any order. */

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openPool } from "../src/pool/pool.js";
import { FakeClock, FakeRuntime } from "./fake-ranks.js";

/** Runs `program(pool, world)` until nothing is left to happen, and returns its result. It must have one by then. */
async function simulate(settings, program, behaviour = {}) {
  const clock = new FakeClock();
  const runtime = new FakeRuntime(clock, { needsSetup: Boolean(settings.setup), ...behaviour });
  const all = { module: "fake", lineage: [], world: 2, grace: 100, timeout: 60_000, ...settings };
  let outcome;
  openPool(all, runtime, clock)
    .then((pool) => program(pool, { clock, runtime }))
    .then(
      (value) => (outcome = { value }),
      (error) => (outcome = { error }),
    );
  await clock.run();
  expect(outcome, "the program hangs").toBeDefined();
  if ("error" in outcome) throw outcome.error;
  expect(runtime.complaints).toEqual([]);
  expect(clock.holds, "the process is kept alive").toBe(0);
  return outcome.value;
}

const quick = (count, from = 0) => Array.from({ length: count }, (_, at) => ({ id: from + at, ms: 0.01 }));
const failureOf = (promise) => promise.then(expect.unreachable, (error) => error);
const timesBegun = (runtime, id) => runtime.begun.filter((each) => each.id === id).length;

describe("a pool", () => {
  test("shares out slow items that come together after quick ones", () =>
    simulate({ world: 4 }, async (pool, { clock, runtime }) => {
      const slow = [1, 2, 3, 4].map((id) => ({ id: -id, ms: 1000 }));
      await pool.map("work", [...quick(2000), ...slow, ...quick(100, 2000)]).toArray();
      expect(clock.time).toBeLessThan(1200);
      expect(runtime.begun).toHaveLength(2104);
    }));

  test("lets a quick run pass a slow one, and a long map", () =>
    simulate({}, async (pool, { clock }) => {
      await Promise.all(quick(500).map((spec) => pool.run("work", [spec])));
      const items = quick(100).map((item) => ({ ...item, ms: 20 }));
      const others = [pool.run("work", [{ id: "slow", ms: 5000 }]), pool.map("work", items).toArray()];
      const madeAt = await clock.sleep(100).then(clock.now);
      await pool.run("work", [{ id: "quick" }]);
      expect(clock.time - madeAt).toBeLessThan(50);
      await Promise.all(others);
    }));

  test("charges a death or a timeout to its own item in a batch", () =>
    simulate({}, async (pool) => {
      const items = quick(3000).with(1000, { id: 1000, fate: "die" }).with(2000, { id: 2000, ms: 1e6 });
      const results = await pool.map("work", items, { settled: true, timeout: 500 }).toArray();
      const failures = results.flatMap(({ reason }) => (reason ? [[reason.index, reason.code]] : []));
      expect(failures).toEqual([[1000, "failed"], [2000, "timeout"]]); // prettier-ignore
      expect(pool.stats()).toEqual({ queued: 0, running: 0, finished: 2998, failed: 2, replaced: 2 });
    }));

  test("does not time out an item whose answer waits while the program blocks its thread", () =>
    simulate({ world: 1 }, async (pool, { clock }) => {
      const results = pool
        .map("work", [...quick(30), { id: "slow", ms: 40 }, ...quick(30)], { timeout: 500 })
        .toArray();
      await clock.sleep(12);
      clock.blockedFor = 1000;
      expect(await results).toHaveLength(61);
    }));

  test("sends a map's arguments to a rank once, and counts the reading of them towards no item's timeout", () => {
    const program = async (pool, { clock, runtime }) => {
      const items = quick(50).map((item) => ({ ...item, ms: 10 }));
      await Promise.all([1, 2].map(() => pool.map("work", items, { timeout: 100 }).toArray()));
      expect(await clock.sleep(1).then(clock.now)).toBeLessThan(4000);
      expect(runtime.ranks[0].maps.size).toBe(0);
    };
    return simulate({ world: 1 }, program, { readsArgsMs: 1000 });
  });

  test("keeps no process alive for a map whose results nobody takes", () =>
    simulate({}, async (pool, { clock }) => {
      await pool
        .map(
          "work",
          quick(100).map((item) => ({ ...item, ms: item.id ? 1 : 50, bytes: 2 ** 22 })),
        )
        .next();
      await clock.sleep(1000);
      expect(pool.stats().queued).toBeGreaterThan(0);
    }));

  test("lets a loop end at the close if it had no more items", () =>
    simulate({}, async (pool) => {
      let closing;
      for await (const each of pool.map("work", quick(4))) closing ??= each && pool.close();
      await closing;
      expect(pool.stats().finished).toBe(4);
    }));

  test("reads on past items that cannot be copied, while its ranks have other work", () =>
    simulate({ world: 1 }, async (pool) => {
      const busy = pool.run("work", [{ id: "busy", ms: 10 }]);
      const results = await pool.map("work", [Symbol(), Symbol(), { id: 2 }], { settled: true }).toArray();
      expect([await busy, ...results.map(({ status }) => status)]).toEqual([
        "busy",
        "rejected",
        "rejected",
        "fulfilled",
      ]);
    }));

  test("counts a cancelled task once, whatever becomes of its answer", () =>
    simulate({ world: 1 }, async (pool, { runtime }) => {
      const stop = new AbortController();
      const running = failureOf(pool.run("work", [{ id: 0, ms: 10 }], { signal: stop.signal }));
      stop.abort();
      runtime.ranks[0].hearing.heard({ kind: "unreadable", why: "it is too deep" });
      expect(await running).toMatchObject({ code: "aborted" });
      expect(pool.stats()).toMatchObject({ queued: 0, running: 0, failed: 1 });
    }));

  test("gives a task to another rank if its own had died before it began", () =>
    simulate({ world: 1 }, async (pool, { runtime }) => {
      await pool.run("work", [{ id: "first" }]);
      runtime.ranks[0].kill();
      expect(await pool.run("work", [{ id: "second" }])).toBe("second");
    }));

  test("throws the failure of the earliest item, though a later one fails sooner", () =>
    simulate({}, async (pool) => {
      const items = [{ id: 0, ms: 50, fate: "throw" }, { id: 1, fate: "throw" }]; // prettier-ignore
      expect(await failureOf(pool.map("work", items).toArray())).toMatchObject({ index: 0 });
    }));

  test("holds a call back for all of an array's map, and not for a loop that makes it", () =>
    simulate({}, async (pool, { runtime }) => {
      await Promise.all([pool.map("work", quick(3000)).toArray(), pool.call("work", [{ id: "call" }])]);
      expect(runtime.begun.findIndex(({ id }) => id === "call")).toBe(3000);
      // The ranks run ahead of the slow item until their large results stop them. The call then lets the rest through.
      const heavy = quick(40).map((item) => ({ ...item, ms: item.id ? 1 : 50, bytes: 2 ** 22 }));
      for await (const each of pool.map("work", heavy)) {
        await pool.call("work", [{ id: each }]);
        expect(pool.stats().queued).toBe(0);
      }
    }));

  test("reads only a little ahead of a slow loop, and holds back large results", () =>
    simulate({}, async (pool, { clock, runtime }) => {
      let [read, taken] = [0, 0];
      function* endless() {
        for (;;) yield { id: read++, ms: 0.001, bytes: read > 3000 ? 2 ** 24 : 8 };
      }
      for await (const each of pool.map("work", endless())) {
        expect(each).toBe(`${taken++} of `);
        if (taken === 10 || taken === 2990) await clock.sleep(10_000);
        if (taken === 10) expect(read).toBeLessThan(100);
        if (taken === 2990) break;
      }
      expect(read).toBeGreaterThan(3100);
      expect(runtime.begun.length).toBeLessThan(3020);
    }));

  test.each([
    ["between calls", async (pool, { runtime, clock }) => (runtime.ranks[0].kill(), clock.sleep(5))],
    ["under a task that is retried", (pool) => pool.run("work", [{ id: 0, fate: "die once" }], { retries: 1 })],
    [
      "under an item that the loop never comes to",
      async (pool) => {
        for await (const each of pool.map("work", [{ id: 0, ms: 50 }, { id: 1, fate: "die" }])) if (each) break; // prettier-ignore
      },
    ],
  ])("rejects one call for a death %s", (_, lose) =>
    simulate({}, async (pool, world) => {
      await lose(pool, world);
      const error = await failureOf(pool.call("work", [{ id: "call" }]));
      expect(error.message).toContain("was lost, and its module's state with it");
      expect(await pool.call("work", [{ id: "call" }])).toEqual(["call", "call"]);
    }),
  );

  test("rejects what waits if its ranks can no longer start, and tries again for later work", () => {
    let loads = true;
    const program = async (pool) => {
      loads = false;
      await failureOf(pool.run("work", [{ id: 0, fate: "die" }]));
      for (const work of [pool.run("work", [{}]), pool.map("work", quick(9), { settled: true }).toArray()].map(
        failureOf,
      ))
        expect((await work).message).toContain("the module is broken");
      loads = true;
      expect(await pool.run("work", [{ id: 1 }])).toBe(1);
    };
    return simulate({ world: 1 }, program, { loads: () => loads });
  });

  test("does not count the forming of its first group towards a call's timeout", () =>
    simulate({}, (pool) => pool.call("work", [{ id: 0 }], { timeout: 150 }), { delay: () => 50 }));

  test.each([
    ["an answer to no order", { kind: "returned", number: 2, value: "stale" }],
    ["the results of another order", { kind: "results", number: 1, value: ["stale"], weight: 0, milliseconds: 1 }],
    ["too many results", { kind: "results", number: 2, value: ["a", "b"], weight: 0, milliseconds: 1 }],
    ["something else", "50%"],
  ])("ends a rank that sends %s", (_, message) =>
    simulate({ world: 1 }, async (pool, { runtime }) => {
      const running = failureOf(pool.run("work", [{ id: 0, ms: 10 }]));
      runtime.ranks[0].hearing.heard(message);
      expect((await running).message).toContain("did not expect");
    }),
  );
});

const rarely = (arbitrary, usual = undefined, freq = 3) =>
  fc.oneof({ weight: freq, arbitrary: fc.constant(usual) }, { weight: 1, arbitrary });
const times = fc.constantFrom(0, 0.01, 1, 7, 9, 40, 300, 2000);
const specs = fc.record({
  ms: times,
  fate: rarely(fc.constantFrom("throw", "die", "die once", "listen"), "return", 1),
});
const limits = { timeout: rarely(times), abortAfter: rarely(times) };
const retries = rarely(fc.constantFrom(1, 2));
const steps = fc.oneof(
  fc.record({ kind: fc.constant("run"), spec: specs, name: fc.constantFrom("work", "other"), retries, ...limits }),
  fc.record({
    kind: fc.constant("runs"),
    count: fc.nat(60),
    odd: fc.array(fc.tuple(fc.nat(), specs), { maxLength: 2 }),
  }),
  fc.record({ kind: fc.constant("call"), spec: specs, ...limits }),
  fc.record({
    ...{ kind: fc.constant("map"), count: fc.nat(120), odd: fc.array(fc.tuple(fc.nat(), specs), { maxLength: 4 }) },
    ...{ ordered: fc.boolean(), settled: fc.boolean(), retries, ...limits, readMs: rarely(fc.constantFrom(0, 3)) },
    loop: rarely(
      fc.record({ ms: rarely(times), breakAt: rarely(fc.nat(50)), callAt: rarely(fc.nat(20)) }),
      undefined,
      1,
    ),
  }),
  fc.record({ kind: fc.constant("kill"), which: fc.nat() }),
  fc.record({ kind: fc.constant("wait"), ms: times }),
);
const stories = fc.record({
  world: fc.integer({ min: 1, max: 4 }),
  grace: fc.constantFrom(0, 100),
  restoring: fc.constantFrom(undefined, "setup", "onLoss"),
  delays: fc.array(fc.constantFrom(0, 0.02, 0.3, 12), { minLength: 1, maxLength: 5 }),
  brokenLoads: rarely(fc.array(fc.boolean(), { maxLength: 6 }), []),
  steps: fc.array(steps, { maxLength: 14, size: "max" }),
  close: rarely(fc.record({ timeout: rarely(times, undefined, 1) }), undefined, 1),
});

/** Plays a story on a pool, and checks each outcome against what the ranks really did. */
class Story {
  /** `{ id, kind, madeAt, settledAt, error }` for each run and call, in the order made. */
  made = [];
  rejectedAt = [];
  ids = 0;

  constructor(plot, pool, { clock, runtime }) {
    Object.assign(this, { plot, pool, clock, runtime });
  }

  async play() {
    const { plot, pool, clock, runtime } = this;
    const pending = [];
    for (const step of plot.steps) {
      if (step.kind === "wait") await clock.sleep(step.ms);
      else if (step.kind === "kill") runtime.ranks.at(-1 - (step.which % plot.world)).kill();
      else if (step.kind === "map") pending.push(this.map(step));
      else if (step.kind === "runs") pending.push(...this.items(step).map((spec) => this.ask({ kind: "run", spec })));
      else pending.push(this.ask(step));
    }
    await Promise.all([...pending, plot.close && pool.close(plot.close)]);
    expect(pool.stats()).toMatchObject({ queued: 0, running: 0 });
    await pool.close();
    expect([runtime.closed, runtime.ranks.every(({ ended }) => ended)]).toEqual([true, true]);
    this.checkOrder();
    if (!plot.restoring && !this.hasSettledArray) this.checkNoSilentLoss();
  }

  items({ count, odd }) {
    const items = Array.from({ length: count }, () => ({ ms: 0.01 }));
    for (const [at, spec] of count > 0 ? odd : []) items[at % count] = spec;
    return items.map((item) => ({ ...item, id: this.ids++ }));
  }

  options({ timeout, abortAfter, retries }) {
    const stop = new AbortController();
    if (abortAfter !== undefined) this.clock.after(abortAfter, () => stop.abort());
    return { timeout, signal: abortAfter === undefined ? undefined : stop.signal, ...(retries && { retries }) };
  }

  async ask(step) {
    const { kind, name = "work" } = step;
    const spec = { ...step.spec, id: this.ids++ };
    const record = { id: spec.id, kind, madeAt: this.clock.time };
    this.made.push(record);
    try {
      const value = await this.pool[kind](name, [spec], this.options(step));
      expect(value).toEqual(kind === "run" ? spec.id : Array(this.plot.world).fill(spec.id));
    } catch (error) {
      this.checkFailure((record.error = error), spec, step);
      if (error.code === "timeout") expect(this.clock.time - record.madeAt).toBeGreaterThan(step.timeout - 1e-6);
    }
    record.settledAt = this.clock.time;
    if (kind === "run") await this.clock.sleep(5000);
    if (kind === "run") expect(timesBegun(this.runtime, spec.id)).toBeLessThanOrEqual(1 + (step.retries ?? 0));
  }

  async map(step) {
    const { clock, runtime } = this;
    const { ordered, settled, readMs, loop } = step;
    const items = this.items(step);
    const name = `map ${this.ids++}`;
    let state = "unread";
    function* read() {
      try {
        state = "open";
        yield* items;
      } finally {
        state = "closed";
      }
    }
    async function* readSlowly() {
      for (const item of read()) yield await clock.sleep(readMs).then(() => item);
    }
    const options = { ...this.options(step), ordered, settled, args: [name] };
    const results = this.pool.map("work", readMs === undefined ? read() : readSlowly(), options);
    // Its failures are all told at its end, and a call that runs meanwhile waits for none of them.
    this.hasSettledArray ||= settled && !loop;
    const got = [];
    let isWhole = true;
    const take = (result) => {
      if (result.reason) this.checkFailure(result.reason, items[result.reason.index], step);
      got.push(result.reason ? `${items[result.reason.index].id} of ${name}` : settled ? result.value : result);
    };
    try {
      if (!loop) (await results.toArray()).forEach(take);
      else {
        for await (const result of results) {
          take(result);
          if (got.length === loop.callAt) await this.ask({ kind: "call", spec: {} });
          if (loop.ms !== undefined) await clock.sleep(loop.ms);
          if (!(isWhole = got.length !== loop.breakAt)) break;
        }
      }
    } catch (error) {
      isWhole = false;
      this.checkFailure(error, items[error.index] ?? {}, step);
      if (ordered && loop && error.index !== undefined) expect(error.index).toBe(got.length);
    }
    const wanted = items.map(({ id }) => `${id} of ${name}`);
    if (ordered) expect(got).toEqual(isWhole ? wanted : wanted.slice(0, got.length));
    else expect(got.toSorted()).toEqual(wanted.filter((each) => isWhole || got.includes(each)).sort());
    await clock.sleep(5000);
    expect(state).not.toBe("open");
    const deaths = runtime.ranks.filter(({ diedIn }) => items.some(({ id }) => id === diedIn)).length;
    for (const { id } of items) expect(timesBegun(runtime, id)).toBeLessThanOrEqual(1 + deaths);
  }

  /** A failure has a cause of its own. */
  checkFailure(error, spec, { kind, timeout, abortAfter }) {
    if (error.name !== "LaunchError") throw error;
    this.rejectedAt.push(this.clock.time);
    const { code, message, rank } = error;
    const dead = this.runtime.ranks.filter((each) => each.rank === rank && each.diedAt !== undefined);
    if (code === "aborted") expect(abortAfter).toBeDefined();
    else if (code === "closed") expect(this.plot.close).toBeDefined();
    // A rank looks busy until word of its death has come.
    else if (code === "timeout")
      expect(timeout).toBeLessThanOrEqual(kind === "map" && !dead.length ? spec.ms + 1 : Infinity);
    else if (
      /while (loading|joining)|in setup|no work/.test(message) ||
      (kind === "call" && !message.includes("threw"))
    )
      expect(this.runtime.ranks.some(({ diedAt }) => diedAt !== undefined) || /broken/.test(message)).toBe(true);
    else if (message.includes("threw")) expect(error.cause.message).toBe(`${spec.id} throws`);
    // A rank that dies before it has ever given a result takes the first task that it was sent with it.
    else expect(dead.some(({ diedIn, gaveResults }) => diedIn === spec.id || !gaveResults)).toBe(true);
  }

  /** No call overlaps a run or a call that was made on its other side. */
  checkOrder() {
    for (const [at, later] of this.made.entries()) {
      const began = this.runtime.begun.find(({ id }) => id === later.id)?.at ?? Infinity;
      for (const earlier of this.made.slice(0, at))
        if (earlier.kind === "call" || later.kind === "call") expect(earlier.settledAt).toBeLessThanOrEqual(began);
    }
  }

  /** Between the last order of a rank that had a state and the next call that works, something has been rejected. */
  checkNoSilentLoss() {
    for (const { askedAt, diedAt } of this.runtime.ranks) {
      const next = this.runtime.begun.find(
        ({ id, at }) => at > diedAt && this.made.some((each) => each.id === id && each.kind === "call" && !each.error),
      );
      if (next && askedAt !== undefined)
        expect(this.rejectedAt.some((at) => at >= askedAt && at <= next.at)).toBe(true);
    }
  }
}

test("through throws, deaths, timeouts, cancels and a close in any order, each task settles with its own outcome", async () => {
  const play = (plot) => {
    let [messages, loads] = [0, 0];
    const losses = [];
    const { world, grace, restoring, delays, brokenLoads } = plot;
    const restorers = { setup: ["setup", [{ id: "setup", ms: 5 }]], onLoss: (loss) => losses.push(loss) };
    const behaviour = { delay: () => delays[messages++ % delays.length], loads: () => !brokenLoads[loads++ - world] };
    const program = async (pool, fakes) => {
      await new Story(plot, pool, fakes).play();
      if (restoring === "onLoss") expect(losses).toHaveLength(pool.stats().replaced);
    };
    return simulate({ world, grace, ...(restoring && { [restoring]: restorers[restoring] }) }, program, behaviour);
  };
  const numRuns = Number(process.env.SILVIC_TEST_STORIES ?? 200);
  await fc.assert(fc.asyncProperty(stories, play), { seed: 25, numRuns });
}, 3_000_000);

import { BACKENDS, hasNative, Program } from "@silvic/testkit";
import { describe, expect, test } from "vitest";

const PAIR = `
  const server = await sys.listen();
  const dialled = await sys.connect({ host: "localhost", port: server.port, timeout: 30_000 });
  await sys.wait([{ socket: server, events: sys.READABLE }]);
  const accepted = server.accept();`;

describe.each(BACKENDS)("on the %s back end", (backend) => {
  const run = (source) => new Program(source, { env: { SILVIC_BACKEND: backend } });

  test("only a pending wait keeps the process alive, and not with `ref: false`", async () => {
    const program = run(`${PAIR}
      void sys.wait([{ socket: dialled, events: sys.READABLE }], { ref: false, timeout: 500_000 });
      setTimeout(() => dialled.write(Uint8Array.of(1)), 100).unref();
      report([sys.backend(), await sys.wait([{ socket: accepted, events: sys.READABLE }])]);`);
    expect(await program.next()).toEqual([backend, [1]]);
    expect(await program.exited).toMatchObject({ code: 0, stderr: "" });
  });

  test.skipIf(process.platform !== "linux")("children inherit no socket", async () => {
    const program = run(`
      const { execSync } = await import("node:child_process");
      const inherited = () => execSync("ls /proc/self/fd", { encoding: "utf8" });
      const before = inherited();
      ${PAIR}
      report([before, inherited()]);`);
    const [before, after] = await program.next();
    expect(after).toBe(before);
  });

  test("bad arguments reject, and say which", async () => {
    const program = run(`
      const calls = [sys.listen({ port: 70000 }), sys.connect({ port: 0 }), sys.wait([], { timeout: -1 }), sys.listen({ host: 5 })];
      report(await Promise.all(calls.map((call) => call.catch((error) => error.message.split(" ")[0]))));`);
    expect(await program.next()).toEqual(["port", "port", "timeout", "host"]);
  });
});

describe("without the addon", () => {
  const run = (wanted) =>
    new Program("report([sys.backend(), sys.backend()])", {
      env: { SILVIC_ADDON: "no-such-file.node", SILVIC_BACKEND: wanted },
    });

  test("the portable back end runs, with one warning that says why", async () => {
    const program = run(undefined);
    expect(await program.next()).toEqual(["portable", "portable"]);
    expect((await program.exited).stderr.match(/portable back end: there is no addon/g)).toHaveLength(1);
  });

  test.each([
    ["native", /SILVIC_BACKEND is native, but there is no addon/],
    ["fast", /must be native or portable/],
  ])("SILVIC_BACKEND=%s is an error", async (wanted, message) => {
    expect(await run(wanted).exited).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
  });
});

test.skipIf(!hasNative)("with the addon, native is the default", async () => {
  expect(await new Program("report(sys.backend())", { env: { SILVIC_BACKEND: undefined } }).next()).toBe("native");
});

/** An error of a rank's own in a handshake is reported as that, and not as the peer's silence. */

import { BACKENDS, reports, startRanks } from "@silvic/testkit";
import { describe, expect, test } from "vitest";

describe.each(BACKENDS)("on the %s back end", (backend) => {
  const env = { SILVIC_BACKEND: backend, SILVIC_KEY: "sixteen bytes or more", SILVIC_JOIN_TIMEOUT: "50s" };
  const breaking = (victim, module, name) => `
    if (rank === ${victim}) {
      (await import("${module}")).default.${name} = () => { throw new TypeError("this runtime lacks it"); };
      (await import("node:module")).syncBuiltinESMExports();
    }`;
  const ownFault = (victim, text) => ({ code: "config", peers: [victim], message: expect.stringMatching(text) });

  test.each([
    ["accept", 0],
    ["connect", 1],
  ])("a rank that cannot set TLS up to %s says so at once", async (what, victim) => {
    const source = `${breaking(victim, "node:tls", "createSecureContext")}
      report(await outcome(ring.join({ encrypt: true })));`;
    const { error } = await startRanks(2, source, { env })[victim].next();
    expect(error).toMatchObject(
      ownFault(victim, `^rank ${victim}: cannot ${what} .*TLS could not be set up: this runtime lacks it`),
    );
  });

  test("a defect in a dialler's proof of the key ends its join", async () => {
    const source = `${breaking(1, "node:crypto", "timingSafeEqual")}
      report(await outcome(ring.join()));`;
    const { error } = await startRanks(2, source, { env })[1].next();
    expect(error).toMatchObject(ownFault(1, "^rank 1: cannot connect to rank 0 .*this runtime lacks it"));
  });

  test("one in an acceptor's is a warning with its stack, as a stranger must not be able to end the job", async () => {
    const source = `${breaking(0, "node:crypto", "timingSafeEqual")}
      process.on("warning", ({ code, message }) => report([code, message]));
      await ring.join();`;
    const [[code, message]] = await reports(startRanks(2, source, { env }).slice(0, 1));
    expect([code, message]).toEqual([
      "SILVIC_HANDSHAKE",
      expect.stringMatching(/TypeError: this runtime lacks it\n +at /),
    ]);
  });
});

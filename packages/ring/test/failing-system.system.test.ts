/** Each system call on the way to shared memory or to the runner's thread fails in turn. No rank may get a wrong value. */

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Program, TRANSPORTS } from "@silvic/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

/** `failAt` covers the addon's calls, and `failInNodeAt` those that go through `node:fs`. */
const FAILING = `
  const { failAt } = (await import("@silvic/sys/internal")).networkNamed("native").kernels;
  let [countdown, failed] = [0, ""];
  for (const name of ["readSync", "writeSync", "readlinkSync"]) {
    const real = fs.default[name];
    fs.default[name] = (...given) => {
      if (--countdown === 0) throw Object.assign(new Error((failed = name)), { code: "EIO", syscall: name });
      return real(...given);
    };
  }
  (await import("node:module")).syncBuiltinESMExports();
  function failInNodeAt(n) {
    const last = failed;
    [countdown, failed] = [n, ""];
    return last;
  }`;

/** Each is played on three ranks that are all linked, and says whether the rank has the right values. */
const CALLS = {
  share: `(await group.share(group.rank === 1 ? filled(new Int32Array(9000), 5) : undefined, { root: 1 })).every((value) => value === 5)`,
  alloc: `isSum(await group.allreduce(filled(await group.alloc(Int32Array, 9000))))`,
  split: `isSum(await (await group.split({ color: 0 })).allreduce(filled(new Int32Array(9000))))`,
  background: `isSum(await group.allreduce(filled(new Int32Array(9000)), { background: true }))`,
};
const MAPPING = ["calloc", "fallocate", "fchmod", "fcntl", "fstat", "ftruncate", "mmap", "open", "syscall"];
const IN_NODE = ["readSync", "readlinkSync", "writeSync"];

describe.skipIf(!TRANSPORTS[0].sharedMemory)("when any one call of the system fails", () => {
  let folder;
  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), "silvic-test-"));
    const source = beside("failing-system.c");
    const wraps = [...readFileSync(source, "utf8").matchAll(/^WRAP\((\w+)/gm)].map(([, name]) => `-Wl,--wrap=${name}`);
    const flags = ["-O0", "-U_FORTIFY_SOURCE", "-Dnapi_register_module_v1=real_init", source, ...wraps];
    execFileSync(process.execPath, [
      beside("../../sys/scripts/build-addon.js"),
      "--out",
      join(folder, "addon.node"),
      "--",
      ...flags,
    ]);
  }, 60_000);
  afterAll(() => rmSync(folder, { recursive: true }));

  test.each([
    ["share", [...MAPPING, ...IN_NODE]],
    ["alloc", [...MAPPING, ...IN_NODE]],
    ["split", [...MAPPING, ...IN_NODE]],
    ["background", ["aligned_alloc", "calloc", "fcntl", "malloc", "pthread_create", "socketpair"]],
  ])("%s gives every rank the right values or an error that names a rank", async (name, calls) => {
    const source = `${FAILING}
      const [failures, problems] = [new Set(), []];
      for (const arm of [failAt, failInNodeAt]) {
        for (let n = 1; ; n++) {
          const groups = await ring.localGroups(3, { stallTimeout: 20_000 });
          // Links for messages may still be opening, and their system calls would shift the count from run to run.
          await Promise.all(groups.flatMap((group) => [1, 2].map((step) =>
            group.sendrecv(new Int8Array(1), new Int8Array(1), { to: (group.rank + step) % 3, from: (group.rank + 3 - step) % 3 }))));
          arm(n);
          const outcomes = await Promise.all(groups.map((group) => outcome((async () => {
            const filled = (array, value = group.rank + 1) => array.fill(value);
            const isSum = (array) => array.every((value) => value === 6);
            return ${CALLS[name]};
          })())));
          const failed = arm(0);
          await Promise.all(groups.map((group) => group.close()));
          for (const { value, error } of outcomes)
            if (error ? !(error.peers?.length > 0) || error.code === "timeout" : !value) problems.push([n, failed, error?.message]);
          if (!failed) break;
          failures.add(failed);
        }
      }
      report({ problems, failures: [...failures] });`;
    const env = { SILVIC_ADDON: join(folder, "addon.node"), SILVIC_BACKEND: "native" };
    expect(await new Program(source, { env }).next()).toEqual({
      problems: [],
      failures: expect.arrayContaining(calls),
    });
  });
});

import { freemem, totalmem } from "node:os";
import { folderWith } from "@silvic/testkit";
import { onTestFinished, expect, test, vi } from "vitest";
import { freeBytes } from "../src/host/free-memory.js";

vi.mock("node:os", async (original) => ({ ...(await original()), freemem: vi.fn(), totalmem: vi.fn() }));

const MiB = 2 ** 20;

function freeMiB(files, { platform = "linux", free = 9000, total = 16_000 } = {}) {
  const real = Object.getOwnPropertyDescriptor(process, "platform");
  Object.defineProperty(process, "platform", { value: platform });
  onTestFinished(() => void Object.defineProperty(process, "platform", real));
  freemem.mockReturnValue(free * MiB);
  totalmem.mockReturnValue(total * MiB);
  return freeBytes(folderWith(files)) / MiB;
}

const V2 = { "proc/self/cgroup": "0::/pod/box", "proc/self/mountinfo": "30 25 0:26 / /cg rw - cgroup2 cgroup2 rw" };

test("a container's page cache counts as free, and its shared memory does not", () => {
  const stat = `anon ${60 * MiB}\nfile ${4034 * MiB}\nshmem ${34 * MiB}\ninactive_file ${3000 * MiB}\nactive_file ${1000 * MiB}`;
  const box = {
    "cg/pod/box/memory.max": 4096 * MiB,
    "cg/pod/box/memory.current": 4094 * MiB,
    "cg/pod/box/memory.stat": stat,
  };
  expect(freeMiB({ ...V2, ...box })).toBe(4002);
  expect(freeMiB({ ...V2, ...box }, { free: 1000 })).toBe(1000);
});

test("so it does in cgroup v1, where the figures for the cgroup and all below it count", () => {
  const files = {
    "proc/self/cgroup": "4:memory:/box",
    "proc/self/mountinfo": "40 36 0:36 / /cg rw - cgroup cgroup rw,memory",
    "cg/memory.limit_in_bytes": "9223372036854771712",
    "cg/box/memory.limit_in_bytes": 4096 * MiB,
    "cg/box/memory.usage_in_bytes": 4094 * MiB,
    "cg/box/memory.stat": `inactive_file ${7 * MiB}\ntotal_rss ${60 * MiB}\ntotal_inactive_file ${4000 * MiB}`,
  };
  expect(freeMiB(files)).toBe(4002);
});

test("a parent's limit holds too, and a full container has nothing free", () => {
  const pod = { "cg/pod/box/memory.max": "max", "cg/pod/memory.max": 512 * MiB };
  expect(freeMiB({ ...V2, ...pod, "cg/pod/memory.current": 500 * MiB })).toBe(12);
  expect(freeMiB({ ...V2, ...pod, "cg/pod/memory.current": 513 * MiB })).toBe(0);
});

test("a figure of 0 means unknown, and on macOS the few free pages are no limit", () => {
  expect(freeMiB({}, { free: 0 })).toBe(Infinity);
  expect(freeMiB({}, { platform: "darwin", free: 80 })).toBe(16_000);
});

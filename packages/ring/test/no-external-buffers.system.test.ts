import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Program, temporaryFolder, TRANSPORTS } from "@silvic/testkit";
import { expect, test } from "vitest";

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

test.skipIf(!TRANSPORTS[0].sharedMemory)(
  "where the runtime refuses external buffers, as Electron does, alloc and share are right and leak no mapping",
  async () => {
    const addon = join(temporaryFolder(), "addon.node");
    const flags = ["-O0", beside("no-external-buffers.c"), "-Wl,--wrap=napi_create_external_arraybuffer"];
    execFileSync(process.execPath, [beside("../../sys/scripts/build-addon.js"), "--out", addon, "--", ...flags]);
    const source = `
      const groups = await ring.localGroups(3);
      async function play(group) {
        const sum = await group.allreduce((await group.alloc(Int32Array, 100_000)).fill(1), { background: true });
        const shared = await group.share(group.rank === 0 ? new Int32Array(100_000).fill(5) : undefined);
        return [...new Set(sum), ...new Set(shared)];
      }
      for (let round = 0; round < 3; round++) {
        const results = await Promise.all(groups.map(play));
        report([results, fs.readFileSync("/proc/self/maps", "utf8").match(/memfd:silvic/g).length]);
      }`;
    const program = new Program(source, { env: { ...TRANSPORTS[0].env, SILVIC_ADDON: addon } });
    const first = await program.next();
    expect(first[0]).toEqual(Array(3).fill([3, 5]));
    expect([await program.next(), await program.next()]).toEqual([first, first]);
  },
);

/**
 * Copied into a project, this makes an installed library do its job, through `import` and through `require`.
 *
 *   node use-library.js @silvic/ring
 */

import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";

const JOBS = {
  async wire({ decodeHello, encodeHello, SilvicError }) {
    const { rank, world, token } = decodeHello(encodeHello({ rank: 1, world: 2, token: 3n }));
    assert.deepEqual([rank, world, token], [1, 2, 3n]);
    assert.throws(() => decodeHello(new Uint8Array(32)), SilvicError);
  },

  async sys({ backend, connect, listen, READABLE, wait }) {
    assert.equal(backend(), process.env.SILVIC_BACKEND);
    const server = await listen();
    const near = await connect({ port: server.port });
    await wait([{ socket: server, events: READABLE }]);
    const far = server.accept();
    const byte = new Uint8Array(1);
    near.write(Uint8Array.of(42));
    await wait([{ socket: far, events: READABLE }]);
    assert.deepEqual([far.read(byte), byte[0]], [1, 42]);
    for (const socket of [near, far, server]) socket.close();
  },

  async rendezvous({ exchange, Listener }) {
    const listeners = await Promise.all([Listener.bind(), Listener.bind()]);
    const addresses = listeners.map(({ address }) => address);
    const heard = await Promise.all(
      listeners.map((listener, rank) => exchange(rank + 7, { rank, addresses, listener })),
    );
    assert.deepEqual(heard.flat(), [7, 8, 7, 8]);
    await Promise.all(listeners.map((listener) => listener.close()));
  },

  async ring({ localGroups }) {
    const groups = await localGroups(3);
    assert.equal(groups[0].describe().backend, process.env.SILVIC_BACKEND);
    assert.deepEqual(await Promise.all(groups.map((group) => group.allreduce(group.rank + 1))), [6, 6, 6]);
    await Promise.all(groups.map((group) => group.close()));
  },

  async launch({ launch, startPool }) {
    const signIn = "require('node:fs').appendFileSync('ranks.txt', process.env.SILVIC_RANK)";
    await launch([process.execPath, "--input-type=commonjs", "-e", signIn], { world: 2 });
    assert.deepEqual([...readFileSync("ranks.txt", "utf8")].sort(), ["0", "1"]);
    rmSync("ranks.txt");
    writeFileSync("work.mjs", "export const total = (group, step) => group.allreduce(step * group.rank);");
    for (const runtime of ["thread", "process"]) {
      const pool = await startPool("work.mjs", { world: 3, runtime });
      assert.deepEqual(await pool.call("total", [2]), [6, 6, 6]);
      await pool.close();
    }
  },
};

const specifier = process.argv[2];
const job = JOBS[basename(specifier)];
await job(await import(specifier));
await job(createRequire(import.meta.url)(specifier));
console.log("done");

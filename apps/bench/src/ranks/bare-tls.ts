/** Two ranks that swap BYTES through `node:tls` and do nothing with them: the floor under an encrypted allreduce. */

import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { connect, createServer, type TLSSocket } from "node:tls";
import { join } from "@silvic/ring";
import { microsecondsFor } from "./method.js";

const group = await join();
const [bytes, psk] = [Buffer.alloc(Number(process.argv[2]), 1), Buffer.alloc(32, 1)];
const suite = { ciphers: "TLS_AES_128_GCM_SHA256", minVersion: "TLSv1.3" } as const;

const server = createServer({ ...suite, pskCallback: () => psk }).listen(0, "127.0.0.1");
await once(server, "listening");
const accepted = once(server, "secureConnection");
const port = await group.broadcastObject((server.address() as AddressInfo).port);
const socket =
  group.rank === 0
    ? ((await accepted)[0] as TLSSocket)
    : connect({
        ...suite,
        host: "127.0.0.1",
        port,
        pskCallback: () => ({ psk, identity: "bench" }),
        checkServerIdentity: () => undefined,
      });

let [owed, arrived] = [0, (): void => {}];
socket.on("data", ({ length }: Buffer) => (owed -= length) <= 0 && arrived());
const exchange = (): Promise<unknown> =>
  Promise.all([
    new Promise((resolve) => socket.write(bytes, resolve)),
    new Promise<void>((resolve) => ((owed += bytes.length) <= 0 ? resolve() : (arrived = resolve))),
  ]);

const time = await microsecondsFor(group, exchange);
if (group.rank === 0) console.log(`result ${time}`);
socket.end();
server.close();
await group.close();

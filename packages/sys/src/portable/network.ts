/** The portable back end: `node:net` and JavaScript kernels as a `Network`. It needs no compiler. */

import { once } from "node:events";
import { isSelfConnected, resolve } from "../address.js";
import { systemError, wrongType } from "../errors.js";
import type { Address, Interest, Network, WaitOptions } from "../network.js";
import { now, turn } from "../timers.js";
import { startTimer, waitUntilReady, type Watching } from "../waiting.js";
import { portableKernels } from "./kernels.js";
import { PortableServer, type PortableSocket, PortableStream } from "./tcp.js";
import { encryptSocket } from "./tls.js";
import * as net from "node:net";

function portable(socket: NonNullable<Interest["socket"]>): PortableSocket {
  if (socket instanceof PortableStream || socket instanceof PortableServer) return socket;
  throw wrongType("socket must be a stream or a server of this back end");
}

export const watching: Watching = {
  poll: (entries) => entries.map(({ socket, events }) => (socket ? portable(socket).readyEvents() & events : 0)),
  watch(entries, { look }) {
    const sockets = entries.flatMap(({ socket }) => (socket ? [portable(socket)] : []));
    for (const socket of sockets) socket.watchers.add(look);
    return () => sockets.forEach((socket) => socket.watchers.delete(look));
  },
};

async function listen(address: Address): Promise<PortableServer> {
  const server = net.createServer({ allowHalfOpen: true });
  // Without `exclusive`, the workers of a cluster that each ask for any port would share one.
  await once(server.listen({ ...address, exclusive: true, backlog: 4096 }), "listening");
  return new PortableServer(server);
}

async function connect(address: Address, options: WaitOptions): Promise<PortableStream> {
  const { signal } = options;
  signal?.throwIfAborted();
  const socket = net.connect({ ...address, allowHalfOpen: true });
  const stopTimer = startTimer(options, () => socket.destroy(systemError("ETIMEDOUT", "connect", address)));
  try {
    await once(socket, "connect", { signal });
  } catch (error) {
    socket.on("error", () => {}).destroy();
    throw signal?.aborted ? signal.reason : error;
  } finally {
    stopTimer();
  }
  const stream = new PortableStream(socket);
  if (!isSelfConnected(stream)) return stream;
  // A reset leaves no TIME_WAIT to keep the port's real owner from binding it.
  socket.resetAndDestroy();
  throw systemError("ECONNREFUSED", "connect", address);
}

export const portableNetwork: Network = {
  name: "portable",
  kernels: portableKernels,
  resolve,
  listen,
  connect,
  poll: (entries) => watching.poll(entries),
  wait: (entries, options) => waitUntilReady(watching, entries, options),
  now,
  turn,
  encrypt: (stream, side, options) =>
    encryptSocket(() => (stream as PortableStream).detach(), portableKernels, side, options),
};

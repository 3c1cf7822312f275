// @silvic/sys alone: one loop drives both ends of a connection, with more bytes than the socket's buffers hold. `write`
// and `read` never block. They move what they can, and `wait` says when to go on.
//
//   node sockets.js

import { randomBytes } from "node:crypto";
import { backend, connect, listen, READABLE, wait, WRITABLE } from "silvic/sys";

const server = await listen();
const sender = await connect({ port: server.port });
await wait([{ socket: server, events: READABLE }]);
const receiver = server.accept();

const message = randomBytes(16 * 1024 * 1024);
const copy = new Uint8Array(message.length);

for (let sent = 0, received = 0; received < copy.length;) {
  const [canWrite, canRead] = await wait([
    // An entry with no socket is skipped.
    { socket: sent < message.length ? sender : undefined, events: WRITABLE },
    { socket: receiver, events: READABLE },
  ]);
  if (canWrite) sent += sender.write(message, sent);
  if (canRead) {
    const count = receiver.read(copy, received);
    if (count === null) throw new Error("the connection closed early");
    received += count;
  }
}

console.log(`${copy.length} bytes arrived ${message.equals(copy) ? "intact" : "damaged"} (${backend()})`);
for (const socket of [sender, receiver, server]) socket.close();

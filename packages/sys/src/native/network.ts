/** The native back end: the addon's descriptors and kernels as a `Network`. */

import { Socket } from "node:net";
import { isSelfConnected, resolve } from "../address.js";
import { systemError } from "../errors.js";
import { type Address, type Interest, type Network, WRITABLE } from "../network.js";
import { watching as portableWatching } from "../portable/network.js";
import { PortableStream } from "../portable/tcp.js";
import { encryptSocket } from "../portable/tls.js";
import { turn } from "../timers.js";
import { waitUntilReady, type Watching } from "../waiting.js";
import type { Addon } from "./addon.js";
import { Descriptor } from "./descriptor.js";
import { pinnedBuffer } from "./mappings.js";
import { Poller } from "./poller.js";
import { Runner } from "./runner.js";
import { sharedMemoryOf } from "./shared-memory.js";
import { NativeServer, NativeStream } from "./tcp.js";

export function nativeNetwork(addon: Addon): Network {
  const poller = new Poller(addon);
  let watching: Watching = poller;
  const own = (fd: number): Descriptor => new Descriptor(addon, fd, poller);

  function open(syscall: "listen" | "connect", address: Address): Descriptor {
    const fd = addon[syscall](address.host, address.port);
    if (fd < 0) throw systemError(fd, syscall, address);
    return own(fd);
  }

  return {
    name: "native",
    kernels: addon,
    resolve,
    listen: async (address) => new NativeServer(open("listen", address), own),
    async connect(address, options) {
      const descriptor = open("connect", address);
      try {
        const [ready] = await waitUntilReady(
          poller,
          [{ socket: new NativeStream(descriptor), events: WRITABLE }],
          options,
        );
        const error = ready ? addon.socketError(descriptor.fd) : "ETIMEDOUT";
        if (error) throw systemError(error, "connect", address);
        // Made anew, as only now does it have a remote address.
        const stream = new NativeStream(descriptor);
        if (isSelfConnected(stream)) throw systemError("ECONNREFUSED", "connect", address);
        return stream;
      } catch (error) {
        descriptor.close();
        throw error;
      }
    },
    poll: (entries) => watching.poll(entries),
    wait: (entries, options) => waitUntilReady(watching, entries, options),
    now: addon.now,
    turn,
    blocking: {
      yieldCore: addon.yieldCore,
      block: (entries, milliseconds) => poller.poll(entries, milliseconds).some(Boolean),
    },
    runner(links) {
      const functions = addon.createRunner();
      return functions && new Runner(links, functions, addon, (fd) => new NativeStream(own(fd)));
    },
    pinnedBuffer: (bytes) => pinnedBuffer(addon, bytes),
    sharedMemory: sharedMemoryOf(addon, own),
    encrypt(stream, side, options) {
      function detach(): Socket {
        const fd = addon.duplicate((stream as NativeStream).descriptor.open("read"));
        stream.close();
        if (fd < 0) throw systemError(fd, "dup");
        watching = withEncrypted(poller);
        return new Socket({ fd, allowHalfOpen: true }).pause();
      }
      return encryptSocket(detach, addon, side, options);
    },
  };
}

/** An encrypted stream is `node:tls`'s, and so is watched as on the portable back end. */
function withEncrypted(poller: Poller): Watching {
  const only = (entries: readonly Interest[], encrypted: boolean): Interest[] =>
    entries.map((entry) => (entry.socket instanceof PortableStream === encrypted ? entry : { events: 0 }));
  return {
    poll(entries) {
      const [native, ready] = [only(entries, false), portableWatching.poll(only(entries, true))];
      return native.some(({ socket }) => socket) ? poller.poll(native).map((events, at) => events | ready[at]!) : ready;
    },
    watch(entries, watcher) {
      const stops = [poller.watch(only(entries, false), watcher), portableWatching.watch(only(entries, true), watcher)];
      return () => stops.forEach((stop) => stop());
    },
  };
}

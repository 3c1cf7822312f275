/** The native back end: the addon's descriptors and kernels as a `Network`. */

import { isSelfConnected, resolve } from "../address.js";
import { systemError } from "../errors.js";
import { type Address, type Network, WRITABLE } from "../network.js";
import { turn } from "../timers.js";
import { waitUntilReady } from "../waiting.js";
import type { Addon } from "./addon.js";
import { Descriptor } from "./descriptor.js";
import { Poller } from "./poller.js";
import { Runner } from "./runner.js";
import { sharedMemoryOf } from "./shared-memory.js";
import { NativeServer, NativeStream } from "./tcp.js";

export function nativeNetwork(addon: Addon): Network {
  const poller = new Poller(addon);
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
    poll: (entries) => poller.poll(entries),
    wait: (entries, options) => waitUntilReady(poller, entries, options),
    now: addon.now,
    turn,
    inPlace: {
      yieldCore: addon.yieldCore,
      block: (entries, milliseconds) => poller.poll(entries, milliseconds).some(Boolean),
    },
    runner() {
      const run = addon.createRunner();
      return run && new Runner(run);
    },
    sharedMemory: sharedMemoryOf(addon, own),
  };
}

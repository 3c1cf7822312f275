/**
 * torchrun's key-value store as a store. A request is a byte and its arguments; a number is a u64, little-endian,
 * and a string is its length and its bytes. Each use has a connection of its own, so nothing stays open after a join.
 */

import type { Address, Stream } from "@silvic/sys";
import { type Deadline, Expired } from "@silvic/sys/internal";
import { formatAddress } from "../address.js";
import { PAUSE_MS } from "../dial.js";
import { readRecord, writeRecord } from "../records.js";
import type { Store } from "../star/store.js";

/** The request that must come first: 0, and a magic number. */
const VALIDATE = Uint8Array.of(0, 0xce, 0xf7, 0x85, 0x3c);
const [SET, GET, WAIT] = [Uint8Array.of(1), Uint8Array.of(3), Uint8Array.of(6)];
const DONE_WAITING = 0;

/** Far more than any notice. */
const LONGEST_VALUE = 64 * 1024;

/** For one of several addresses, so that one which swallows packets leaves time for the next. */
const CONNECT_MS = 5_000;

const NO_STORE = "what answers there is not torchrun's store";

/** Before PyTorch 2.2 the store numbered its requests otherwise, and it hangs up on our first. */
const TOO_OLD =
  "it hung up at the first request, as the store of PyTorch 2.1 or older does; use a newer torchrun, or set " +
  "SILVIC_COORDINATOR=HOST:29400, where HOST runs rank 0";

export function torchStore(address: Address, key: string): Store {
  let hasRead = false;

  /** Sends `first`, waits until the key has a value, and reads it. */
  async function fetch(deadline: Deadline, ...first: Uint8Array[]): Promise<string> {
    const stream = await connect(deadline, address);
    try {
      await greet(deadline, stream);
      await writeRecord(deadline, stream, Buffer.concat([...first, WAIT, u64(1), string(key)]));
      const [answer] = await readRecord(deadline, stream, 1);
      if (answer !== DONE_WAITING) throw new Error(NO_STORE);
      await writeRecord(deadline, stream, Buffer.concat([GET, string(key)]));
      const length = Buffer.from(await readRecord(deadline, stream, 8)).readBigUInt64LE();
      if (length > LONGEST_VALUE)
        throw new Error(`it offers ${length} bytes, but rank 0's address record is at most ${LONGEST_VALUE}`);
      return Buffer.from(await readRecord(deadline, stream, Number(length))).toString();
    } finally {
      stream.close();
    }
  }

  return {
    name: `(torchrun's store at ${formatAddress(address)})`,
    // It asks nobody for credentials.
    confidential: false,
    async publish(deadline, text) {
      await fetch(deadline, SET, string(key), string(text));
    },
    async read(deadline) {
      // A further read only matters if the notice was stale, and all ranks share this one server.
      if (hasRead) await deadline.sleep(PAUSE_MS.longest);
      hasRead = true;
      return fetch(deadline);
    },
    withdraw() {},
  };
}

/** A wait for no keys is answered at once, which tells a store that cannot be used from one that ends later. */
async function greet(deadline: Deadline, stream: Stream): Promise<void> {
  const [answer] = await writeRecord(deadline, stream, Buffer.concat([VALIDATE, WAIT, u64(0)]))
    .then(() => readRecord(deadline, stream, 1))
    .catch((cause: unknown) => {
      throw cause instanceof Expired || deadline.signal.aborted ? cause : new Error(TOO_OLD, { cause });
    });
  if (answer !== DONE_WAITING) throw new Error(NO_STORE);
}

/** torchrun listens before it starts any rank, so a refusal is final. */
async function connect(deadline: Deadline, { host, port }: Address): Promise<Stream> {
  const hosts = await deadline.race(deadline.network.resolve(host));
  for (const other of hosts.slice(0, -1)) {
    try {
      return await deadline.network.connect({ host: other, port }, deadline.limits(CONNECT_MS));
    } catch {
      deadline.signal.throwIfAborted();
    }
  }
  return deadline.network.connect({ host: hosts.at(-1) ?? host, port }, deadline.limits());
}

function u64(value: number): Uint8Array {
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(BigInt(value));
  return bytes;
}

function string(text: string): Uint8Array {
  const bytes = Buffer.from(text);
  return Buffer.concat([u64(bytes.length), bytes]);
}

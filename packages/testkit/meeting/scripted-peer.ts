/** The other end of a connection, played by a test. Its bytes come from docs/protocol.md, not from silvic's codecs. */

import { createHmac } from "node:crypto";
import { EventEmitter, on, once } from "node:events";
import * as net from "node:net";
import { afterTest } from "@silvic/testkit";

export const [ACCEPTED, WRONG_TOKEN, WRONG_WORLD, WRONG_RANK, WRONG_VERSION, WRONG_ORDER, WRONG_KEY, CHALLENGE] = [
  0, 1, 2, 3, 4, 5, 6, 7,
];
export const [STAR, EXCHANGE, CONTROL, DATA, KEYED] = [1, 2, 3, 4, 0x8000_0000];

export function u32(...values: number[]): Buffer {
  const bytes = Buffer.alloc(4 * values.length);
  values.forEach((value, at) => bytes.writeUInt32LE(value, 4 * at));
  return bytes;
}

export interface HelloFields {
  rank: number;
  world: number;
  token?: bigint;
  purpose?: number;
  version?: number;
  mark?: number;
}

export function hello({ rank, world, token = 0n, purpose = 0, version = 1, mark = 0x01020304 }: HelloFields): Buffer {
  const words = u32(rank, world, purpose, Number(token & 0xffff_ffffn), Number(token >> 32n));
  return Buffer.concat([Buffer.from("silvicn"), Buffer.of(version), Buffer.from(Uint32Array.of(mark).buffer), words]);
}

export function verdict(status: number, rank: number, version = 1): Buffer {
  return Buffer.concat([Buffer.from("silvicn"), Buffer.of(version), u32(status, rank)]);
}

export function proof(key: string | Buffer, role: "dialler" | "acceptor", ...transcript: Buffer[]): Buffer {
  return createHmac("sha256", key).update(`silvic ${role}\n`).update(Buffer.concat(transcript)).digest();
}

export function message(...parts: (string | Buffer)[]): Buffer {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([u32(body.length).reverse(), body]);
}

export class Peer {
  /** Its own end, as silvic's messages spell it. */
  readonly address: string;
  ended = false;
  private unread = Buffer.alloc(0);
  private readonly events = new EventEmitter();

  constructor(readonly socket: net.Socket) {
    this.address = `${socket.localAddress}:${socket.localPort}`;
    socket.setNoDelay(true).on("error", () => {});
    socket.on("data", (chunk) => this.events.emit("change", (this.unread = Buffer.concat([this.unread, chunk]))));
    socket.on("close", () => this.events.emit("change", (this.ended = true)));
    afterTest(() => socket.destroy());
  }

  /** Tries until something listens there. */
  static async dial(address: string): Promise<Peer> {
    const [host, port] = address.split(":");
    for (let tries = 0; ; tries++) {
      const socket = net.connect(Number(port), host!);
      try {
        return await once(socket, "connect").then(() => new Peer(socket));
      } catch (error) {
        if (tries === 2000) throw error;
        await new Promise((resolve) => setTimeout(resolve, 5));
      }
    }
  }

  write(...parts: Buffer[]): this {
    this.socket.write(Buffer.concat(parts));
    return this;
  }

  async read(size: number): Promise<Buffer> {
    while (this.unread.length < size) {
      if (this.ended) throw new Error(`the connection ended with ${this.unread.length} of ${size} bytes`);
      await once(this.events, "change");
    }
    const bytes = this.unread.subarray(0, size);
    this.unread = this.unread.subarray(size);
    return bytes;
  }

  async readMessage(): Promise<Buffer> {
    return this.read((await this.read(4)).readUInt32BE());
  }

  /** All that is unread when the other end closes. */
  async rest(): Promise<Buffer> {
    while (!this.ended) await once(this.events, "change");
    return this.unread;
  }
}

export async function scriptedServer(host = "127.0.0.1", port = 0) {
  const server = net.createServer((socket) => server.emit("peer", new Peer(socket)));
  const peers = on(server, "peer");
  await once(server.listen(port, host), "listening");
  afterTest(() => server.close());
  ({ port } = server.address() as net.AddressInfo);
  return {
    server,
    port,
    address: `${host}:${port}`,
    accept: async () => (await peers.next()).value[0] as Peer,
  };
}

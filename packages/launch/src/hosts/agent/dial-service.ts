/** The host's side of finding addresses: it answers trial connections with a random word, and dials the other hosts. */

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Server } from "node:net";
import { networkInterfaces } from "node:os";
import { LaunchError } from "../../error.js";

/** Where a host may be reached, the best guess first. Only that host answers with `word`. */
export interface Trial {
  addresses: string[];
  port: number;
  word: string;
}

/** A firewall that drops packets gives no answer. Once one address works, the others get only a little longer. */
const PATIENCE_MS = { forAny: 5000, forMore: 150 } as const;

export class DialService {
  #server: Server | undefined;

  /** Listens on one of `ports`, or on any port if there are none. */
  async listen(ports: readonly number[]): Promise<Trial> {
    const word = randomBytes(8).toString("hex");
    this.close();
    const server = (this.#server = createServer((socket) =>
      socket.on("error", () => {}).end(word, () => socket.destroy()),
    ));
    for (const port of ports.length > 0 ? ports : [0]) {
      if (await once(server.listen(port), "listening").catch(() => false)) break;
    }
    if (!server.listening) throw new LaunchError("config", "it has no free port to listen on; check SILVIC_PORTS");
    server.on("error", () => {});
    return { addresses: ownAddresses(), port: (server.address() as AddressInfo).port, word };
  }

  /** Resolves to the addresses at which that host answered. */
  dial({ addresses, port, word }: Trial): Promise<string[]> {
    return new Promise((resolve) => {
      const reached: string[] = [];
      let timer = setTimeout(finish, PATIENCE_MS.forAny);
      let open = addresses.length;
      const sockets = addresses.map((host) => {
        let heard = "";
        const socket = connect({ host, port }).on("error", () => {});
        socket.on("data", (bytes) => (heard += bytes.toString()).length >= word.length && socket.destroy());
        return socket.on("close", () => {
          if (heard === word && reached.push(host) === 1) {
            clearTimeout(timer);
            timer = setTimeout(finish, PATIENCE_MS.forMore);
          }
          if (--open === 0) finish();
        });
      });
      function finish(): void {
        clearTimeout(timer);
        resolve([...reached]);
        for (const socket of sockets) socket.destroy();
      }
    });
  }

  close(): void {
    this.#server?.close();
  }
}

/** First the address at which ssh came in, as the user chose that network. Loopback is for two names of one machine. */
function ownAddresses(): string[] {
  const bySsh = process.env.SSH_CONNECTION?.split(" ")[2];
  const order = ({ address, internal, family }: { address: string; internal: boolean; family: string }): number =>
    internal ? 3 : address === bySsh ? 0 : family === "IPv4" ? 1 : 2;
  return Object.values(networkInterfaces())
    .flatMap((list) => list ?? [])
    .filter(({ address }) => !address.startsWith("fe80:") && address !== "::1")
    .sort((a, b) => order(a) - order(b))
    .map(({ address }) => address);
}

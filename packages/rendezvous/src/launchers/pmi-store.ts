/**
 * PMI's key-value store as a store. What one rank puts there, the others can get after a barrier of all ranks. A
 * key is written only once, so each join has keys of its own, and the ranks must all join equally often.
 */

import { type Deadline, Expired } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import type { Store } from "../star/store.js";
import type { PmiSocket } from "./pmi-socket.js";

/** Launchers limit a value's length, and it may hold no space or `=`; so a notice goes in pieces of base64url. */
const PIECE = 240;

/** No part of base64url. It ends the last piece. */
const END = ".";

/** Room for a notice of 45 KiB. */
const MOST_PIECES = 256;

export function pmiStore(socket: PmiSocket, rank: number): Store {
  let notice: string | undefined;

  /** Resolves to what makes the words that name a piece. */
  async function begin(deadline: Deadline): Promise<(piece: number) => string> {
    const store = await deadline.race(socket.store());
    const join = socket.joins++;
    return (piece) => `kvsname=${store} key=silvic-${join}-${piece}`;
  }

  async function barrier(deadline: Deadline): Promise<void> {
    await deadline.race(socket.ask("cmd=barrier_in", "barrier_out")).catch((error: unknown) => {
      const text = `not all ranks called join ${deadline.within}; the launcher's barrier does not say which are missing`;
      throw error instanceof Expired ? new SilvicError("timeout", text, { rank }) : error;
    });
  }

  async function fetch(deadline: Deadline): Promise<string> {
    const keyOf = await begin(deadline);
    await barrier(deadline);
    let encoded = "";
    for (let piece = 0; !encoded.endsWith(END); piece++) {
      if (piece === MOST_PIECES) throw new Error(`rank 0's address record has more than ${MOST_PIECES} pieces`);
      encoded += (await deadline.race(socket.ask(`cmd=get ${keyOf(piece)}`, "get_result"))).get("value") ?? "";
    }
    return Buffer.from(encoded.slice(0, -END.length), "base64url").toString();
  }

  return {
    name: "(the launcher's PMI socket)",
    // Only the job's own ranks have such a socket.
    confidential: true,
    async publish(deadline, text) {
      const keyOf = await begin(deadline);
      const encoded = Buffer.from(text).toString("base64url") + END;
      for (let piece = 0; piece * PIECE < encoded.length; piece++) {
        const value = encoded.slice(piece * PIECE, (piece + 1) * PIECE);
        await deadline.race(socket.ask(`cmd=put ${keyOf(piece)} value=${value}`, "put_result"));
      }
      await barrier(deadline);
    },
    read: async (deadline) => (notice ??= await fetch(deadline)),
    withdraw() {},
  };
}

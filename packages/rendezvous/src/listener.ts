/** A bound port, and the address to give to those who are to dial it. */

import type { Limits } from "@silvic/sys";
import type { Network } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { checkOptions, nameValue } from "@silvic/wire/internal";
import { Acceptor } from "./acceptor.js";
import { formatAddress, isWildcard, LOOPBACK, notDialable } from "./address.js";
import { advertised, bind, type BindOptions, parseBinding } from "./bind.js";
import { systemNetwork } from "./identity.js";
import { withDeadline } from "./time-limit.js";

/** A registered symbol, as `ring` may have loaded another copy of this package than the user has. */
const ACCEPTOR = Symbol.for("silvic.acceptor");

let construct: (acceptor: Acceptor, address: string) => Listener;

/** A bound port at which other ranks can connect to this rank. Make one with `Listener.bind()`. */
export class Listener implements AsyncDisposable {
  private constructor(
    acceptor: Acceptor,
    /** The address to give to other ranks, such as `"10.0.0.5:40317"` or `"[::1]:40317"`. */
    readonly address: string,
  ) {
    Object.defineProperty(this, ACCEPTOR, { value: acceptor });
  }

  static {
    construct = (acceptor, address) => new Listener(acceptor, address);
  }

  /** Binds a port and listens on it. By default it listens on loopback, at any free port. */
  static async bind(options: BindOptions & Limits = {}): Promise<Listener> {
    return bindListener(systemNetwork(), checkOptions(options));
  }

  /** Stops listening, and frees the port. */
  async close(): Promise<void> {
    acceptorOf(this).close();
  }

  /** Calls `close()` at the end of an `await using` block. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}

export async function bindListener(network: Network, options: BindOptions & Limits): Promise<Listener> {
  const binding = parseBinding(options);
  if (binding.host !== undefined && isWildcard(binding.host) && !binding.advertise) {
    throw new SilvicError("config", notDialable(binding.host));
  }
  const server = await withDeadline(network, options, undefined, (deadline) =>
    bind(deadline, binding, [LOOPBACK, "::1"]),
  );
  return construct(new Acceptor(network, server), formatAddress(advertised(binding, server) ?? server));
}

export function acceptorOf(listener: unknown): Acceptor {
  const acceptor = (listener as { [ACCEPTOR]?: Acceptor } | null | undefined)?.[ACCEPTOR];
  if (acceptor) return acceptor;
  throw new SilvicError("config", `listener must be a Listener from Listener.bind(), not ${nameValue(listener)}`);
}

/** Opens links to hosts, through the thread that carries them. Nothing here keeps the process alive. */

import { MessageChannel, Worker } from "node:worker_threads";
import { ioError, LaunchError } from "../../error.js";
import type { HostSettings } from "../options.js";
import type { Ending, ToCarrier } from "./carrier.js";
import { explainEnding } from "./endings.js";
import { AgentLink } from "./link.js";
import { loginTo } from "./login.js";

/** The text of `carrier.ts`, which the build puts here. */
declare const CARRIER_SOURCE: string;

export class Connector {
  readonly #carrier = new Worker(CARRIER_SOURCE, { eval: true, execArgv: [], env: { PATH: process.env.PATH } });
  /** The links whose ssh still runs, each with the promise of its end. */
  readonly #running = new Map<AgentLink, Promise<void>>();
  #failure: LaunchError | undefined;

  constructor(private readonly settings: HostSettings) {
    this.#carrier.on("error", (error) => this.#endAll(ioError("run ssh", error))).unref();
  }

  /** Calls may be made at once. They fail if the login does. */
  connect(host: string): AgentLink {
    if (this.#failure) throw this.#failure;
    const { port1: port, port2 } = new MessageChannel();
    this.#carrier.postMessage({ port: port2, login: loginTo(host, this.settings) }, [port2]);
    const send = (frame: ToCarrier): void => port.postMessage(frame, frame ? [frame.buffer as ArrayBuffer] : []);
    const link = new AgentLink(send);
    link.onEnd(() => send(null));
    port.on("message", (message: Uint8Array | Ending) => {
      if ("said" in message) link.end(explainEnding(host, message, this.settings));
      else link.receive(Buffer.from(message.buffer, message.byteOffset, message.length));
    });
    const closed = new Promise((resolve) => port.once("close", resolve)).then(() => {
      link.end(new LaunchError("io", "the thread that carried its connection has ended"));
      this.#running.delete(link);
    });
    this.#running.set(link, closed);
    port.unref();
    return link;
  }

  /** Ends every link, which makes its agent stop its ranks. Resolves once no ssh is left. */
  async close(): Promise<void> {
    this.#endAll(new LaunchError("closed", "the launcher closed its connection"));
    await Promise.all(this.#running.values());
    await this.#carrier.terminate();
  }

  #endAll(failure: LaunchError): void {
    this.#failure ??= failure;
    for (const link of this.#running.keys()) link.end(failure);
  }
}

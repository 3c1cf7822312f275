/**
 * An *agent link* is the connection between the launcher and one host's agent. Each end exposes objects by name, and calls the
 * methods of the other end's objects. Calls arrive in the order in which they were made.
 */

import { deserialize, serialize } from "node:v8";
import { LaunchError, type LaunchErrorCode } from "../../error.js";
import { FRAME_MARK, frameAround, HEADER_BYTES } from "./beat.js";

type Methods = Record<string, (...args: unknown[]) => unknown>;
type ArgumentsOf<F> = F extends (...args: infer A) => unknown ? A : never;
type ResultOf<F> = F extends (...args: never) => infer R ? Awaited<R> : never;

/** An object of the other end. Once that end has withdrawn the object, its methods do nothing and give undefined. */
export interface Remote<T> {
  /** Rejects with the method's error, or with the link's if that ends first. */
  ask<K extends keyof T & string>(method: K, ...args: ArgumentsOf<T[K]>): Promise<ResultOf<T[K]>>;
  /** Sends the call, and waits for nothing. */
  tell<K extends keyof T & string>(method: K, ...args: ArgumentsOf<T[K]>): void;
}

type Message =
  | { object: string; method: string; args: unknown[]; call?: number }
  | { answers: number; value?: unknown; error?: { code: LaunchErrorCode; message: string } };

export class AgentLink {
  /** Why it has ended, once it has. */
  failure: LaunchError | undefined;
  readonly #objects = new Map<string, object>();
  readonly #calls = new Map<number, { resolve(value: unknown): void; reject(error: LaunchError): void }>();
  readonly #listeners = new Set<(failure: LaunchError) => void>();
  #lastCall = 0;
  #unread: Buffer[] = [];
  #unreadBytes = 0;
  #neededBytes = HEADER_BYTES;

  constructor(private readonly write: (frame: Buffer) => void) {}

  /** Returns the function that withdraws it. */
  expose<T extends object>(name: string, object: T): () => void {
    this.#objects.set(name, object);
    return () => void this.#objects.delete(name);
  }

  remote<T>(object: string): Remote<T> {
    return {
      tell: (method, ...args) => this.#send({ object, method, args }),
      ask: (method, ...args) =>
        new Promise((resolve, reject) => {
          if (this.failure) return reject(this.failure);
          this.#calls.set(++this.#lastCall, { resolve, reject });
          this.#send({ object, method, args, call: this.#lastCall });
        }),
    };
  }

  /** Returns the function that stops the listening. */
  onEnd(listener: (failure: LaunchError) => void): () => void {
    if (this.failure) listener(this.failure);
    else this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Nothing is sent or heard after this. */
  end(failure: LaunchError): void {
    if (this.failure) return;
    this.failure = failure;
    for (const listener of this.#listeners) listener(failure);
    for (const call of this.#calls.values()) call.reject(failure);
    for (const collection of [this.#listeners, this.#calls, this.#objects]) collection.clear();
  }

  /** Takes the next bytes from the other end. */
  receive(chunk: Buffer): void {
    if (this.failure) return;
    this.#unread.push(chunk);
    if ((this.#unreadBytes += chunk.length) < this.#neededBytes) return;
    let bytes = this.#unread.length === 1 ? chunk : Buffer.concat(this.#unread);
    while (bytes.length >= (this.#neededBytes = HEADER_BYTES) && !this.failure) {
      if (bytes.readUInt16BE() !== FRAME_MARK) return this.#garbled();
      this.#neededBytes += bytes.readUIntBE(2, 6);
      if (bytes.length < this.#neededBytes) break;
      if (this.#neededBytes > HEADER_BYTES) this.#hear(bytes.subarray(HEADER_BYTES, this.#neededBytes));
      bytes = bytes.subarray(this.#neededBytes);
    }
    this.#unread = bytes.length > 0 ? [bytes] : [];
    this.#unreadBytes = bytes.length;
  }

  #garbled(): void {
    this.end(
      new LaunchError(
        "io",
        "something else wrote to its connection; keep the login's background programs from printing",
      ),
    );
  }

  #send(message: Message): void {
    if (!this.failure) this.write(frameAround(serialize(message)));
  }

  #hear(payload: Buffer): void {
    let message;
    try {
      message = deserialize(payload) as Message;
    } catch {
      return this.#garbled();
    }
    if ("answers" in message) {
      const call = this.#calls.get(message.answers);
      this.#calls.delete(message.answers);
      if (message.error) call?.reject(new LaunchError(message.error.code, message.error.message));
      else call?.resolve(message.value);
      return;
    }
    const { object, method, args, call } = message;
    const run = (): unknown => (this.#objects.get(object) as Methods | undefined)?.[method]!(...args);
    void new Promise((resolve) => resolve(run())).then(
      (value) => call && this.#send({ answers: call, value }),
      (thrown: Error) => {
        const error = thrown instanceof LaunchError ? thrown : new LaunchError("io", thrown.message);
        // Nobody would hear of the failure of a call that was only told.
        if (call) this.#send({ answers: call, error: { code: error.code, message: error.message } });
        else this.end(error);
      },
    );
  }
}

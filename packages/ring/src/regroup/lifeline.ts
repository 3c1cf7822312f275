/**
 * A connection between two members that carries nothing while both are in the job. A member never closes one without a last
 * word, so an orderly end without one is the kernel's, at the end of its process. A firewall can drop or reset a connection,
 * but it does not end one in good order.
 */

import { writeRecord } from "@silvic/rendezvous/internal";
import { READABLE } from "@silvic/sys";
import { Deadline, type FrameStream, type Network } from "@silvic/sys/internal";

/**
 * Each is one byte, which is its place here. "tied" opens. "left" says that the sender has left the job, and "out" that it has
 * gone on to a generation without the reader. "broken" says that it gives this connection up, and means no more.
 */
const WORDS = ["tied", "left", "out", "broken"] as const;

export type LastWord = "left" | "out";

/** "closed" is an orderly end with no last word. Nothing follows from "broken". */
export type End = LastWord | "closed" | "broken";

export class Lifeline {
  /** Whether the peer is known to hold its end, so that it would say a last word. */
  isTied = false;
  /** Resolves, to whether all went well, once all that has been said is with the kernel. */
  private said = Promise.resolve(true);
  private readonly life: Deadline;

  constructor(
    network: Network,
    private readonly stream: FrameStream,
  ) {
    this.life = Deadline.background(network);
  }

  /** Holds this end until the connection is over. */
  async hold(tied: () => void): Promise<End> {
    this.say("tied");
    try {
      for (;;) {
        const word = await this.hear();
        // Once a write has met a reset, Linux tells the reader only of an end.
        if (word === undefined) return this.isTied && (await this.said) ? "closed" : "broken";
        if (word !== "tied") return word;
        // Node also tells only of an end when a reset comes in the same turn as data.
        void this.life.network.turn().then(() => this.life.signal.aborted || ((this.isTied = true), tied()));
      }
    } catch {
      this.say("broken");
      return "broken";
    } finally {
      this.life.cancel();
      void this.said.then(() => this.stream.close());
    }
  }

  /** Resolves once the word is with the kernel, or never will be. */
  async part(word: LastWord): Promise<void> {
    this.say(word);
    await this.said;
    this.stream.close();
  }

  private say(word: (typeof WORDS)[number]): void {
    const write = (): Promise<void> =>
      writeRecord(Deadline.background(this.life.network), this.stream, Uint8Array.of(WORDS.indexOf(word)));
    this.said = this.said.then(write).then(
      () => true,
      () => false,
    );
  }

  /** Undefined at an orderly end. */
  private async hear(): Promise<(typeof WORDS)[number] | undefined> {
    const byte = new Uint8Array(1);
    for (let got; (got = this.stream.read(byte)) !== 1; await this.life.until(this.stream, READABLE))
      if (got === null) return undefined;
    if (byte[0]! >= WORDS.length) throw new Error("an unknown byte arrived on a lifeline");
    return WORDS[byte[0]!];
  }
}

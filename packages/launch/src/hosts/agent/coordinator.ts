/**
 * Ranks meet by a coordinator file, as on one machine. Each host has its own, and the launcher carries every change from
 * the host that made it to the others. So no port has to be chosen, and a newcomer finds the job after rank 0's host is lost.
 */

import { renameSync, rmSync, writeFileSync } from "node:fs";
import { readIfThere } from "../../notes.js";

/** An empty text stands for no file. */
export interface FileChange {
  before: string;
  text: string;
}

/** Short beside the start of a rank, and too seldom to disturb one. */
const LOOK_MS = 20;

export class CoordinatorMirror {
  readonly #timer = setInterval(() => this.#look(), LOOK_MS);
  #text = "";

  constructor(
    private readonly file: string,
    private readonly changed: (change: FileChange) => void,
  ) {}

  /** A rank withdraws only its own notice, so a removal does not take away a later one. */
  apply({ before, text }: FileChange): void {
    this.#look();
    if (text === "" && this.#text !== before) return;
    this.#text = text;
    if (text === "") return rmSync(this.file, { force: true });
    writeFileSync(`${this.file}.mirrored`, text, { mode: 0o600 });
    renameSync(`${this.file}.mirrored`, this.file);
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #look(): void {
    const [before, text] = [this.#text, readIfThere(this.file)];
    this.#text = text;
    if (text !== before) this.changed({ before, text });
  }
}

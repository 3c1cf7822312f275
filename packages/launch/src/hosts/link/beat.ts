/** How each end of a link knows that the other is there: both send a *beat* every second, whatever else they do. */

const BEAT_MS = 1000;

/** Long enough for a network's hiccup. With `LONGEST_GRACE_MS`, a host that is cut off is clear within 30 s. */
export const SILENCE_MS = 15_000;

/** The longest that ranks get to stop once their launcher is gone. */
export const LONGEST_GRACE_MS = 10_000;

/** A frame starts with these two bytes and six of length. The mark shows when something else has written to the stream. */
export const [FRAME_MARK, HEADER_BYTES] = [0xf5c1, 8];

export function frameAround(payload: Uint8Array): Buffer {
  const frame = Buffer.allocUnsafeSlow(HEADER_BYTES + payload.length);
  frame.writeUInt16BE(FRAME_MARK);
  frame.writeUIntBE(payload.length, 2, 6);
  frame.set(payload, HEADER_BYTES);
  return frame;
}

export interface Beating {
  /** To be called whenever bytes arrive. */
  heard(): void;
  stop(): void;
}

/** Silence is counted in this end's own beats, so time in which this process could not run does not count. */
export function startBeating(write: (frame: Buffer) => void, silent: () => void): Beating {
  let missed = 0;
  const timer = setInterval(() => {
    if (++missed * BEAT_MS <= SILENCE_MS) return write(frameAround(new Uint8Array(0)));
    clearInterval(timer);
    silent();
  }, BEAT_MS);
  return { heard: () => void (missed = 0), stop: () => clearInterval(timer) };
}

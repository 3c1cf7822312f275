/** What every back end's streams must do. `open` makes a connected pair. */

import { createHash } from "node:crypto";
import { Random } from "@silvic/testkit";
import { expect, test } from "vitest";
import { READABLE, WRITABLE } from "../src/index.js";
import { COPY, ViewList } from "../src/internal.js";
import { kernelFor } from "../src/kernels.js";

export function streamCompliance(network, open) {
  const until = (socket, events, options = {}) => network.wait([{ socket, events }], options);

  async function readAll(stream, onBytes, size = () => 65536) {
    const bytes = new Uint8Array(300_000);
    for (let got; (got = stream.read(bytes, 3, size())) !== null;) {
      if (got > 0) onBytes(bytes.subarray(3, 3 + got));
      else await until(stream, READABLE);
    }
  }

  /** Writes until the stream has stayed full for a moment, and returns how much it took. */
  async function fill(stream) {
    let taken = 0;
    do for (let more; (more = stream.write(new Uint8Array(100_000))) > 0;) taken += more;
    while ((await until(stream, WRITABLE, { timeout: 50 }))[0]);
    return taken;
  }

  test("bytes arrive whole and in order, however they are cut, though the writer reuses its array at once", async () => {
    const [writer, reader] = await open();
    const random = new Random(1);
    const [sent, received] = [createHash("sha1"), createHash("sha1")];
    const reading = readAll(
      reader,
      (bytes) => received.update(bytes),
      () => 1 + random.size(290_000),
    );
    const bytes = Buffer.alloc(400_000);
    for (let round = 0; round < 400; round++) {
      const [offset, length] = [random.below(50), 1 + random.size(399_000)];
      const taken = writer.write(bytes.fill(`round ${round}`), offset, length);
      sent.update(bytes.subarray(offset, offset + taken));
      bytes.fill(0);
      if (taken < length) await until(writer, WRITABLE);
    }
    writer.close();
    await reading;
    expect(received.digest("hex")).toBe(sent.digest("hex"));
  });

  test("a read gives 0 while nothing waits, and null at the end, again and again", async () => {
    const [a, b] = await open();
    const bytes = new Uint8Array(4);
    expect(b.read(bytes)).toBe(0);
    a.write(Uint8Array.of(1, 2));
    a.close();
    await until(b, READABLE);
    expect([b.read(bytes, 0, 0), b.read(bytes, 1)]).toEqual([0, 2]);
    await until(b, READABLE);
    expect([b.read(bytes), b.read(bytes), [...bytes]]).toEqual([null, null, [0, 1, 2, 0]]);
  });

  test("readiness is level-triggered, and an entry with no socket is skipped", async () => {
    const [a, b] = await open();
    const entries = [{ socket: b, events: READABLE | WRITABLE }, { events: READABLE }, { socket: b, events: READABLE }];
    expect(network.poll(entries)).toEqual([WRITABLE, 0, 0]);
    a.write(Uint8Array.of(1, 2));
    await until(b, READABLE);
    b.read(new Uint8Array(1));
    expect([network.poll(entries), await network.wait(entries, {})]).toEqual(
      Array(2).fill([READABLE | WRITABLE, 0, READABLE]),
    );
    b.read(new Uint8Array(1));
    expect(network.poll(entries)).toEqual([WRITABLE, 0, 0]);
  });

  test("a full stream takes nothing until the peer reads, and a writable one has nothing pending", async () => {
    const [a, b] = await open();
    const taken = await fill(a);
    expect(taken).toBeLessThan(64 * 2 ** 20);
    let got = 0;
    const reading = readAll(b, ({ length }) => (got += length));
    await until(a, WRITABLE);
    expect(a.pending).toBe(0);
    a.close();
    await reading;
    expect(got).toBe(taken);
  });

  test.each(["its peer closes", "it is closed"])("a full stream has nothing pending once %s", async (ending) => {
    const [a, b] = await open();
    await fill(a);
    const writable = until(a, WRITABLE);
    (ending === "it is closed" ? a : b).close();
    await writable;
    expect(a.pending).toBe(0);
  });

  test("bytes that were taken are delivered after a close", async () => {
    const [a, b] = await open();
    const taken = await fill(a);
    a.close();
    let got = 0;
    await readAll(b, ({ length }) => (got += length));
    expect(got).toBe(taken);
  });

  test("a wait ends with zeros on timeout, and with the reason on abort; Infinity is no limit", async () => {
    const [, b] = await open();
    const controller = new AbortController();
    const endless = until(b, READABLE, { timeout: Infinity, signal: controller.signal }).catch((reason) => reason);
    expect(await until(b, READABLE, { timeout: 20 })).toEqual([0]);
    controller.abort("enough");
    expect(await endless).toBe("enough");
    await expect(until(b, WRITABLE, { signal: controller.signal })).rejects.toBe("enough");
  });

  test("after a blocked event loop, waiting data beats the timeout", async () => {
    const [a, b] = await open();
    const waiting = until(b, READABLE, { timeout: 5 });
    a.write(Uint8Array.of(1));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30);
    expect(await waiting).toEqual([READABLE]);
  });

  test("closing wakes every wait on the stream, and leaves other waits working", async () => {
    const [[a], [c, d]] = [await open(), await open()];
    const [first, second, other] = [until(a, READABLE), until(a, READABLE), until(d, READABLE)];
    await network.turn();
    a.close();
    a.close();
    expect([await first, await second]).toEqual([[READABLE], [READABLE]]);
    expect(() => a.read(new Uint8Array(1))).toThrow(expect.objectContaining({ code: "EBADF" }));
    expect(() => a.write(new Uint8Array(1))).toThrow(expect.objectContaining({ code: "EBADF" }));
    c.write(Uint8Array.of(1));
    expect(await other).toEqual([READABLE]);
  });

  test("writing to a peer that has gone is an error, and no SIGPIPE", async () => {
    const [a, b] = await open();
    b.close();
    const writing = async () => {
      for (let round = 0; round < 10_000; round++) if (a.write(new Uint8Array(50_000)) === 0) await until(a, WRITABLE);
    };
    await expect(writing()).rejects.toMatchObject({ code: expect.stringMatching(/EPIPE|ECONNRESET/) });
  });

  test("offsets outside the array are refused", async () => {
    const [a] = await open();
    const bytes = new Uint8Array(8).subarray(2, 6);
    for (const [offset, length] of [[5], [-1, 1], [0, 5], [0.5, 1], [NaN, 1], [2, -1], [0, 2 ** 53]]) {
      expect(() => a.write(bytes, offset, length)).toThrow(RangeError);
      expect(() => a.read(bytes, offset, length)).toThrow(RangeError);
    }
    expect(() => a.write("text")).toThrow(TypeError);
  });

  test.each([
    ["one array", (array) => array],
    [
      "a list",
      (array) => new ViewList([0, 1, 1, 30_000, 30_003].map((start, at, all) => array.subarray(start, all[at + 1]))),
    ],
  ])("a header and %s go as one frame, and are reduced or copied as they arrive", async (_, operandOf) => {
    const [a, b] = await open();
    for (const kernel of [kernelFor("sum", "float64"), COPY]) {
      const [head, from] = [
        Int32Array.of(1, 2, 3, 4, 5, 6, 7, -8),
        Float64Array.from({ length: 90_000 }, (_, at) => at),
      ];
      const [heard, into] = [new Int32Array(8), new Float64Array(from.length).fill(0.5)];
      const size = 32 + from.byteLength;
      const rest = (done) => [Math.max(0, done - 32), size - Math.max(done, 32)];
      for (let [sent, got] = [0, 0]; got < size;) {
        if (sent < size) sent += a.send(head, Math.min(sent, 32), operandOf(from), ...rest(sent));
        got += b.receive(heard, Math.min(got, 32), operandOf(into), ...rest(got), kernel);
        if (got < size)
          await network.wait(
            [
              { socket: b, events: READABLE },
              { socket: sent < size ? a : undefined, events: WRITABLE },
            ],
            {},
          );
      }
      expect(heard).toEqual(head);
      expect(into.every((value, at) => value === at + (kernel === COPY ? 0 : 0.5))).toBe(true);
    }
  });

  test("an element that arrives in pieces is reduced once, whole", async () => {
    const [a, b] = await open();
    const [bytes, into] = [new Uint8Array(Float64Array.of(1.25, 2.5, 3.75).buffer), Float64Array.of(1, 1, 1)];
    let got = 0;
    for (let sent = 0; sent < 24; sent += 3) {
      a.write(bytes, sent, 3);
      while (got < sent + 3 - ((sent + 3) % 8) || network.poll([{ socket: b, events: READABLE }])[0]) {
        await until(b, READABLE);
        got += b.receive(new Int32Array(0), 0, into, got, 24 - got, kernelFor("sum", "float64"));
      }
    }
    expect(into).toEqual(Float64Array.of(2.25, 3.5, 4.75));
  });
}

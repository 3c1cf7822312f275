import { BACKENDS, closing, hasNative } from "@silvic/testkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { READABLE, WRITABLE } from "../src/index.js";
import { COPY, networkNamed, newThreadsId, threadNetwork } from "../src/internal.js";
import { kernelFor } from "../src/kernels.js";
import { streamCompliance } from "./compliance.js";

const networkOn = (backend) => threadNetwork(networkNamed(backend), newThreadsId());
const network = networkOn("portable");
const NO_HEAD = new Int32Array(0);

/** Far longer than any wake-up takes, and shorter than a test may. */
const LONG_MS = 10_000;

async function threadPair(over = network) {
  const server = closing(await over.listen({ host: "127.0.0.1", port: 0 }));
  const dialled = closing(await over.connect(server, {}));
  await over.wait([{ socket: server, events: READABLE }], {});
  const offer = over.threadMemory.offer();
  const end = over.threadMemory.take(offer.ticket);
  expect(offer.taken()).toBe(true);
  const pair = [closing(offer.attach(dialled)), closing(end.attach(server.accept()))];
  offer.release();
  return pair;
}

/** Makes `happen` come just before the next call of a method, as another thread could. */
function before(object, name, happen) {
  const method = object[name].bind(object);
  vi.spyOn(object, name).mockImplementationOnce((...given) => (happen(), method(...given)));
}

async function expectWoken(wait) {
  const began = performance.now();
  await wait();
  expect(performance.now() - began).toBeLessThan(LONG_MS / 2);
}

describe.each(BACKENDS)("a link between threads, with the %s kernels", (backend) => {
  const over = networkOn(backend);
  streamCompliance(over, () => threadPair(over));

  test("elements that lie unaligned in the ring, or follow a split one, are reduced right", async () => {
    const [a, b] = await threadPair(over);
    const [bytes, into] = [new Uint8Array(Float64Array.of(1, 2, 3, 4, 5).buffer), new Float64Array(5).fill(0.5)];
    let got = 0;
    for (const piece of [Uint8Array.of(0, ...bytes.subarray(0, 19)).subarray(1), bytes.slice(19)]) {
      a.write(piece);
      got += b.receive(NO_HEAD, 0, into, got, 40 - got, kernelFor("sum", "float64"));
    }
    expect(into).toEqual(Float64Array.of(1.5, 2.5, 3.5, 4.5, 5.5));
  });
});

describe("the ring", () => {
  test("carries more than 2^32 bytes", async () => {
    const [a, b] = await threadPair(networkOn(BACKENDS[0]));
    const [from, into] = [new Float64Array(7001), new Float64Array(7001)];
    let wrong = 0;
    for (let total = 0; total < 2 ** 32 + 2 ** 20; total += from.byteLength) {
      from[0] = from[7000] = total;
      for (let sent = 0; sent < from.byteLength;) sent += a.write(from, sent);
      if (b.read(into) !== into.byteLength || into[0] !== total || into[7000] !== total) wrong++;
    }
    expect(wrong).toBe(0);
  });

  test("keeps each of as many small writes as it takes, lap after lap", async () => {
    const [a, b] = await threadPair();
    for (let lap = 0; lap < 3; lap++) {
      let count = 0;
      while (count < 10_000 && a.write(Int32Array.of(count)) > 0) count++;
      const into = new Int32Array(count + 1);
      expect(b.read(into)).toBe(4 * count);
      expect(into.subarray(0, count).every((value, at) => value === at)).toBe(true);
    }
  });

  test("gives up its bytes also after the socket has ended", async () => {
    const [a, b] = await threadPair();
    a.write(Uint8Array.of(1, 2));
    a.close();
    // A wait for the socket itself ends only with the socket, as nobody has asked for the doorbell.
    await network.wait([{ socket: b.socket, events: READABLE }], {});
    const bytes = new Uint8Array(4);
    expect([b.read(bytes), b.read(bytes)]).toEqual([2, null]);
  });

  test("a header that the ring's end cuts in two arrives whole", async () => {
    const [a, b] = await threadPair();
    // It is longer than the shortest record, and its records do not divide the ring.
    const [head, heard] = [new Int32Array(40), new Int32Array(40)];
    let wrong = 0;
    for (let frame = 1; frame < 10_000; frame++) {
      head.fill(frame);
      for (let sent = 0; sent < head.byteLength;) sent += a.send(head, sent, NO_HEAD, 0, 0);
      if (b.receive(heard, 0, NO_HEAD, 0, 0, COPY) !== 160 || heard.some((word) => word !== frame)) wrong++;
    }
    expect(wrong).toBe(0);
  });

  test("the rest of a header that arrives during a read is not taken for the body", async () => {
    const [a, b] = await threadPair();
    const [frame, head, body] = [Int32Array.of(1, 2, 3), new Int32Array(2), new Int32Array(1)];
    a.write(frame, 0, 4);
    const takeHead = b.takeHead.bind(b);
    vi.spyOn(b, "takeHead").mockImplementationOnce((...given) => [takeHead(...given), a.write(frame, 4)][0]);
    expect([b.receive(head, 0, body, 0, 4, COPY), b.receive(head, 4, body, 0, 4, COPY)]).toEqual([4, 8]);
    expect([...head, ...body]).toEqual([1, 2, 3]);
  });
});

describe("waking", () => {
  const readable = (socket) => network.wait([{ socket, events: READABLE }], { timeout: LONG_MS });

  test("bytes that come just before the doorbell is asked for end the wait", async () => {
    const [a, b] = await threadPair();
    before(b.doorbell, "ask", () => a.write(Uint8Array.of(1)));
    await expectWoken(() => readable(b));
  });

  test("a ring that the socket does not take at once is made later", async () => {
    const [a, b] = await threadPair();
    const waiting = readable(b);
    vi.spyOn(a.socket, "write").mockReturnValueOnce(0);
    a.write(Uint8Array.of(1));
    for (const look of a.socket.watchers) look();
    await expectWoken(() => waiting);
  });

  test("bytes that come just before a thread says that it blocks, or just after, keep it from blocking", async () => {
    const [a, b] = await threadPair();
    const write = () => a.write(Uint8Array.of(1));
    onTestFinished(() => vi.restoreAllMocks());
    for (const [object, name] of [
      [b.doorbell, "block"],
      [Atomics, "wait"],
    ]) {
      before(object, name, write);
      await expectWoken(() => expect(b.linger(READABLE, LONG_MS, true)).toBe(true));
      b.read(new Uint8Array(1));
    }
  });

  test("a thread that has blocked is notified", async () => {
    const [a, b] = await threadPair();
    const notify = vi.spyOn(Atomics, "notify");
    onTestFinished(() => vi.restoreAllMocks());
    a.write(Uint8Array.of(1));
    b.read(new Uint8Array(1));
    expect(notify).not.toHaveBeenCalled();
    vi.spyOn(Atomics, "wait").mockImplementationOnce(() => a.write(Uint8Array.of(1)));
    b.linger(READABLE, LONG_MS, true);
    expect(notify).toHaveBeenCalledOnce();
  });

  test("lingering ends in time if nothing comes, and at once if there is room", async () => {
    const [a] = await threadPair();
    expect([a.linger(READABLE, 1, false), a.linger(READABLE | WRITABLE, LONG_MS, false)]).toEqual([false, true]);
  });

  test("a peer that has gone before the memory is attached is noticed", async () => {
    const [a, { socket }] = await threadPair();
    a.close();
    await readable(socket);
    const offer = network.threadMemory.offer();
    const late = network.threadMemory.take(offer.ticket).attach(socket);
    offer.release();
    expect(late.read(new Uint8Array(1))).toBeNull();
  });
});

describe("an offer of memory", () => {
  test("is not taken by a thread with another id", () => {
    const offer = network.threadMemory.offer();
    expect([networkOn("portable").threadMemory.take(offer.ticket), offer.taken()]).toEqual([undefined, false]);
    offer.release();
  });

  test("is known to be taken also after the event loop has delivered the post", async () => {
    const offer = network.threadMemory.offer();
    network.threadMemory.take(offer.ticket);
    for (let turns = 0; turns < 3; turns++) await network.turn();
    expect(offer.taken()).toBe(true);
    offer.release();
  });

  test.skipIf(!hasNative)("is declined by the addon's memory, with no quarrel about versions", () => {
    const [{ sharedMemory }, offer] = [networkNamed("native"), network.threadMemory.offer()];
    expect(sharedMemory.versionOf(offer.ticket)).toBe(sharedMemory.version);
    expect(sharedMemory.take(offer.ticket)).toBeUndefined();
    offer.release();
  });
});

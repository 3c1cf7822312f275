/** Length-prefixed messages, and the exact JSON of the exchange. */

import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decodeExchanged, encodeExchanged, encodeMessage, joinBytes, MessageDecoder } from "../src/internal.js";
import { damaged, hex, holds, refusal, unlessRefused, utf8 } from "./properties.js";

describe("messages", () => {
  const bodies = fc.array(fc.oneof(fc.uint8Array(), fc.nat(20_000).map(counting)), { maxLength: 4 });
  const streamOf = (all: Uint8Array[]) => joinBytes(all.map((body) => encodeMessage([body])));
  const cuts = fc.array(fc.oneof(fc.nat(5), fc.nat(9000)), { maxLength: 30, size: "max" });

  function counting(length: number): Uint8Array {
    return new Uint8Array(length).map((_, at) => at % 251);
  }

  const text = (bytes: Uint8Array) => Buffer.from(bytes).toString("hex");

  function decode(bytes: Uint8Array, sizes: number[], limit: number) {
    const decoder = new MessageDecoder(limit);
    const messages: Uint8Array[] = [];
    let at = 0;
    const sound = unlessRefused(() => {
      for (const size of [...sizes, bytes.length]) {
        const piece = bytes.slice(at, (at += size));
        decoder.push(piece, (message) => messages.push(message));
        piece.fill(0xee);
      }
    });
    return { messages: messages.map(text), refused: !sound };
  }

  test("a message is its big-endian length and its bytes", () => {
    expect(encodeMessage([hex("aa"), new Uint8Array(257)]).slice(0, 6)).toEqual(hex("00000102 aa00"));
    const message = encodeMessage([encodeExchanged({ rank: 2, data: ["é"] })]);
    expect(message).toEqual(hex("00000018 7b2272616e6b223a322c2264617461223a5b22c3a9225d7d"));
  });

  test("any split gives the messages that were sent", () => {
    holds(
      fc.property(bodies, cuts, (all, sizes) => {
        expect(decode(streamOf(all), sizes, 20_000)).toEqual({ messages: all.map(text), refused: false });
      }),
    );
  });

  test("any bytes give the same messages, or the same refusal, however they are split", () => {
    const streams = damaged(fc.array(fc.uint8Array()).map(streamOf));
    holds(
      fc.property(
        streams,
        cuts,
        (bytes, sizes) => void expect(decode(bytes, sizes, 300)).toEqual(decode(bytes, [], 300)),
      ),
    );
  });

  test("a length past the limit is refused at its fourth byte", () => {
    expect(decode(hex("00000002 aabb"), [], 2)).toEqual({ messages: ["aabb"], refused: false });
    expect(decode(hex("00000003"), [], 2).refused).toBe(true);
    expect(() => new MessageDecoder(2 ** 30).push(hex("ffffffff"), () => {})).toThrow(
      refusal("too-large", "4294967295"),
    );
  });

  test("a length within the limit takes memory only as bytes arrive", () => {
    const before = process.memoryUsage().arrayBuffers;
    const decoder = new MessageDecoder(2 ** 30);
    decoder.push(hex("40000000 aa"), () => {});
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(2 ** 20);
  });
});

describe("exact JSON", () => {
  const encode = (data: unknown, limit?: number) => encodeExchanged({ rank: 0, data }, limit);
  const read = (json: string) => decodeExchanged(utf8(`{"rank": 0, "data": ${json}}`)).data;
  const nested = (depth: number): unknown => JSON.parse("[".repeat(depth) + "]".repeat(depth));
  const values = fc.jsonValue({ stringUnit: "binary" });

  test("every JSON value comes back, at a limit of exactly its size", () => {
    const numbers = fc.array(fc.double({ noNaN: true, noDefaultInfinity: true }));
    holds(
      fc.property(fc.oneof(values, numbers), (data) => {
        expect(decodeExchanged(encode(data, encode(data).length))).toEqual({ rank: 0, data });
      }),
    );
  });

  test.each([[-0], [2 ** 53], [1e21], ["\ud800"], [JSON.parse('{"__proto__": 1}')], [nested(100)]])(
    "awkward value %# comes back",
    (data) => expect(decodeExchanged(encode(data)).data).toEqual(data),
  );

  test("a plain object of another realm is carried", () => {
    expect(decodeExchanged(encode(runInNewContext("({ a: [1] })"))).data).toEqual({ a: [1] });
  });

  test("an integer that a number would round comes as a bigint, and digits in a string stay a string", () => {
    const integers = fc.oneof(fc.bigInt(-(2n ** 127n), 2n ** 128n), fc.bigInt(2n ** 53n - 3n, 2n ** 53n + 3n));
    holds(
      fc.property(integers, fc.string(), (integer, before) => {
        const exact = Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;
        const text = `${before}\\"${integer}`;
        expect(read(`[${JSON.stringify(text)}, {"id": ${integer}}]`)).toEqual([text, { id: exact }]);
      }),
    );
  });

  const cycle: Record<string, unknown> = {};
  cycle.self = cycle;
  test.each([
    [{ loss: [1, NaN] }, "value.loss[1] is NaN"],
    [Infinity, "value is Infinity"],
    [{ a: undefined }, "value.a is undefined"],
    [{ a: new Array(1) }, "value.a[0] is undefined"],
    [{ weights: new Float32Array(2) }, "value.weights is a Float32Array"],
    [Buffer.alloc(1), "value is a Buffer"],
    [{ id: 5n }, "value.id is a bigint"],
    [cycle, "value.self is a cycle"],
    [new Date(0), "value is a Date"],
    [new Map(), "value is a Map"],
    [{ toJSON: () => 1 }, "value.toJSON is a function"],
    [{ [Symbol()]: 1 }, "a symbol for a key"],
    [{ a: Object.assign([1], { name: 2 }) }, "named properties"],
  ])("what JSON would change is refused by name (%#)", (data, text) => {
    expect(() => encode(data)).toThrow(refusal("config", text));
  });

  test("nesting, digits and range have limits", () => {
    expect(() => encode(nested(101))).toThrow(refusal("too-large", "nested more than 100"));
    expect(() => read(JSON.stringify(nested(101)))).toThrow(refusal("too-large", "nested"));
    expect(() => read("[".repeat(1e6))).toThrow(refusal("too-large", "nested"));
    expect(() => read("9".repeat(41))).toThrow(refusal("too-large", "40 digits"));
    expect(() => read("-1e400")).toThrow(refusal("too-large", "float64"));
  });

  test("a value of 2^60 shared parts is refused at the limit, not written out", () => {
    let data: unknown = [];
    for (let depth = 0; depth < 60; depth++) data = [data, data];
    expect(() => encode(data, 10_000)).toThrow(refusal("too-large", "10000 bytes"));
  });

  test.each(["null", "7", "[]", '{"rank": 1}', '{"rank": "1", "data": 0}', '{"rank": 1.5, "data": 0}', "{"])(
    "%s is no exchange message",
    (json) => expect(() => decodeExchanged(utf8(json))).toThrow(refusal("protocol", "the message is not")),
  );

  test("any bytes are refused, or mean what they mean to JSON.parse but for rounding", () => {
    const round = (_: string, item: unknown) => (typeof item === "bigint" ? Number(item) : item);
    const withIntegers = fc.tuple(values, fc.bigInt()).map(([data, id]) => `[${JSON.stringify(data)},${id}]`);
    holds(
      fc.property(damaged(withIntegers.map((json) => utf8(`{"rank":1,"data":${json}}`))), (bytes) => {
        const decoded = unlessRefused(() => decodeExchanged(bytes));
        if (!decoded) return;
        const { rank, data } = JSON.parse(new TextDecoder().decode(bytes));
        expect(JSON.stringify(decoded.value, round)).toBe(JSON.stringify({ rank, data }));
      }),
    );
  });
});

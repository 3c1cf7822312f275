/** The error type, its journey between ranks, and the package's promise to need nothing of Node. */

import { readdirSync, readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { SilvicError } from "../src/index.js";
import { causeOf, decodeJson, encodeJson, errorOf, isCause, nameDuration, nameRanks } from "../src/internal.js";

test("an error says who throws and who is at fault, ascending and once each", () => {
  const cause = new Error("reset");
  const error = new SilvicError("peer-lost", "lost them", { rank: 1, peers: [10, 2, 10], cause });
  expect(error.cause).toBe(cause);
  expect(JSON.stringify(error)).toBe(
    '{"name":"SilvicError","code":"peer-lost","message":"rank 1: lost them","rank":1,"peers":[2,10]}',
  );
});

test("instanceof holds across two copies of the package, and for nothing else", async () => {
  vi.resetModules();
  const { SilvicError: Other } = await import("../src/index.js");
  class Special extends SilvicError {}
  expect(Other).not.toBe(SilvicError);
  expect(new Other("io", "x")).toBeInstanceOf(SilvicError);
  expect(new SilvicError("io", "x")).toBeInstanceOf(Other);
  expect([new Error("x"), null, "io"].some((value) => value instanceof SilvicError)).toBe(false);
  expect(new SilvicError("io", "x")).not.toBeInstanceOf(Special);
});

test("a failure that is passed on keeps its cause and takes the new thrower's rank", () => {
  const sent = decodeJson(encodeJson(causeOf(new SilvicError("timeout", "late", { rank: 0, peers: [2] }))));
  expect(isCause(sent) && errorOf(sent, 3)).toMatchObject({ code: "timeout", message: "rank 3: late", peers: [2] });
  expect(causeOf(new Error("x".repeat(1e5))).text).toHaveLength(8192);
  expect(isCause({ code: "other", text: "", peers: [] })).toBe(false);
});

test("ranks and times are spelled for people", () => {
  expect([[2], [5, 2], [20, 1, 3, 4, 5, 6, 7, 8, 9, 10, 11]].map(nameRanks)).toEqual([
    "rank 2",
    "ranks 2 and 5",
    "ranks 1, 3-11 and 20",
  ]);
  expect([250, 1500, 60_000, 600_000].map(nameDuration)).toEqual(["250 ms", "1.5 s", "60 s", "10 min"]);
});

test("the source uses nothing that a browser lacks", () => {
  const folder = new URL("../src/", import.meta.url);
  const source = readdirSync(folder).map((file) => readFileSync(new URL(file, folder), "utf8"));
  expect(source.join("\n")).not.toMatch(/from "[^.]|\bBuffer\b|\bprocess\.\w/);
});

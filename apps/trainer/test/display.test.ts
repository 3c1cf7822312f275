import { afterEach, expect, test, vi } from "vitest";
import { Display } from "../src/report/display";

afterEach(() => {
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
});

test.each([
  ["a terminal gets a bar", { isTTY: true, rows: 24, columns: 100 }, /█{10}░{10} round 5\/10/],
  ["a terminal of no size gets plain lines", { isTTY: true, rows: 0, columns: 0 }, /\nround 5\/10 .* left\n$/],
  ["a pipe gets plain lines", {}, /\nround 5\/10 .* left\n$/],
])("%s", async (_, kind, wanted) => {
  let shown = "";
  vi.stubEnv("TERM", "xterm");
  vi.stubGlobal(
    "process",
    Object.create(process, { stderr: { value: { ...kind, write: (text) => (shown += text) } } }),
  );
  const display = await Display.open(false);
  const label = { name: "y", objective: "regression" };
  display.show({ kind: "boosting", label, rows: { train: 9, valid: 0 }, from: 0, to: 10 });
  display.show({ kind: "round", round: 5, loss: 0.25 });
  expect(shown).toMatch(wanted);
});

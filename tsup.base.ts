import type { Options } from "tsup";

/** How every library is built. Declarations are slow, so they are a task of their own (`types`). */
export function library(entry: string[], overrides: Options = {}): Options {
  return {
    entry,
    format: ["esm", "cjs"],
    target: "node20",
    // Entry points of one package share their classes, in CommonJS too.
    splitting: true,
    shims: true,
    removeNodeProtocol: false,
    clean: ["!types/**"],
    ...overrides,
  };
}

/** How a program that nobody imports is built. */
export function program(entry: string[]): Options {
  return { entry, format: "esm", target: "node20", removeNodeProtocol: false, clean: true };
}

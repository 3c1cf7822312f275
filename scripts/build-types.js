/**
 * Writes the declarations of the package in the current folder to dist/types: the files that its entry points reach,
 * once for `import` and once for `require`. They are not bundled, as tsup's bundles declare values that do not exist:
 * classes exported only as types, and whatever two entry points share.
 */

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import ts from "typescript";
import { readManifest } from "./workspace.js";

const OUT = "dist/types";

const entries = Object.values(readManifest(".").exports).flatMap((entry) => entry.import?.types ?? entry.types ?? []);
const forRequire = "require" in readManifest(".").exports["."];
const { options } = ts.parseJsonConfigFileContent(
  ts.readConfigFile("tsconfig.json", ts.sys.readFile).config,
  ts.sys,
  resolve(),
);
const program = ts.createProgram(
  entries.map((entry) => resolve("src", relative(OUT, entry).replace(/\.d\.ts$/, ".ts"))),
  {
    ...options,
    // Without the DOM's, an inferred AbortSignal has no name that a declaration could use.
    lib: [...options.lib, "lib.dom.d.ts"],
    rootDir: resolve("src"),
    outDir: resolve(OUT),
    declaration: true,
    emitDeclarationOnly: true,
    // `typecheck` does that.
    noCheck: true,
  },
);

const declarations = new Map();
const { diagnostics } = program.emit(undefined, (path, text) => declarations.set(resolve(path), text));
if (diagnostics.length > 0) {
  console.error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
  process.exit(1);
}

/** A relative module name, in `from "./name.js"` or `import("./name")`. */
const SIBLING = /(?<=(?:from |import[( ])")(\.\.?\/[^"]+?)(?:\.js)?(?=")/g;

rmSync(OUT, { recursive: true, force: true });
const reached = new Set(entries.map((entry) => resolve(entry)));
for (const path of reached) {
  const text = declarations.get(path);
  for (const [, name] of text.matchAll(SIBLING)) reached.add(join(dirname(path), `${name}.d.ts`));
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text.replace(SIBLING, "$1.js"));
  if (forRequire) writeFileSync(path.replace(/\.ts$/, ".cts"), text.replace(SIBLING, "$1.cjs"));
}

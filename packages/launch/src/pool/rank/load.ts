/** Loading the pool's module in a rank, and saying why it does not load. */

import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { isMainThread } from "node:worker_threads";

export type Functions = Map<string, (...args: readonly unknown[]) => unknown>;

/** `import()`, from the few lines that start this program. The program itself is no module, and so has none. */
declare const importModule: (url: string) => Promise<unknown>;

export const importUrl = importModule;

/** How tsx stands in Node's flags: by its name, or as the file that its command gives. */
const TSX = /^(?:--[\w-]+=)?"?(tsx(?:\/esm)?|.*[\\/]tsx[\\/]dist[\\/].*\.mjs)"?$/;

const OWN_IMPORT = / imported from (\/?data:text\/javascript,.*silvicPool.*|.*silvic-pool-rank\.mjs)/;

const TYPESCRIPT_WAYS =
  'Nothing here loads TypeScript. Run the program with tsx, give startPool the option execArgv: ["--import", "tsx"], ' +
  "use Node 22.18 or later, or give it the compiled JavaScript";

export async function load(module: string): Promise<Functions> {
  if (!isMainThread) await registerTsx();
  let exported;
  try {
    exported = (await importUrl(module)) as Record<string, object>;
  } catch (error) {
    throw explained(error as NodeJS.ErrnoException);
  }
  // A CommonJS module's exports are its default, and its functions may reach each other through `this`.
  const owner = exported.default;
  const methods: Record<string, unknown> = { ...owner };
  const functions: Functions = new Map();
  for (const [name, value] of Object.entries<unknown>({ ...methods, ...exported }))
    if (typeof value === "function")
      functions.set(name, (methods[name] === value ? value.bind(owner) : value) as never);
  return functions;
}

/** On many versions of Node, tsx registers itself in the main thread alone. */
async function registerTsx(): Promise<void> {
  const words = [...process.execArgv, ...(process.env.NODE_OPTIONS?.split(" ") ?? [])];
  const tsx = words.map((word) => TSX.exec(word)?.[1]).find(Boolean);
  if (!tsx) return;
  const from = createRequire(/^(file:|\/|\w:)/.test(tsx) ? tsx : join(process.cwd(), "index.js"));
  // The CommonJS build of this API looks for its hooks in the wrong folder.
  const api = pathToFileURL(from.resolve("tsx/esm/api").replace(/\.cjs$/, ".mjs"));
  ((await importUrl(api.href)) as { register(): unknown }).register();
}

function explained(error: NodeJS.ErrnoException): unknown {
  if (error?.code === "ERR_UNKNOWN_FILE_EXTENSION" && /"\.[cm]?tsx?"/.test(error.message))
    error.message += `. ${TYPESCRIPT_WAYS}`;
  // The rank's own program is no help in finding the module, and in a thread its name is its whole source.
  if (error?.code === "ERR_MODULE_NOT_FOUND")
    for (const key of ["message", "stack"] as const) error[key] = String(error[key]).replace(OWN_IMPORT, "");
  if (!(error instanceof SyntaxError)) return error;
  const { stack } = error;
  try {
    // Node keeps the place of an ES module's syntax error out of sight, and adds it to an error that leaves a script.
    if (stack?.startsWith(error.name)) runInNewContext("throw error", { error }, { filename: "nowhere" });
  } catch {
    if (error.stack?.startsWith("nowhere")) error.stack = stack;
  }
  const place = /^(?!SyntaxError).+:\d+$/.exec(error.stack?.split("\n")[0] ?? "");
  if (place) error.message += ` (${place[0]})`;
  return error;
}

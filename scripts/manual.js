/** The manual's pages, and the programs in them. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./workspace.js";

const inside = (folder) => readdirSync(join(root, folder)).map((name) => join(folder, name));

export const read = (page) => readFileSync(join(root, page), "utf8");

export const pages = [
  ...inside("."),
  ...inside("docs"),
  ...[...inside("packages"), ...inside("apps")].map((folder) => join(folder, "README.md")),
].filter((page) => page.endsWith(".md") && existsSync(join(root, page)));

/** A `js` fence is a whole program; a fragment is marked `ts`. A fence that starts with `// name.js` is that file. */
export const fences = pages.flatMap((page) =>
  [...read(page).matchAll(/^```js\n(.*?)^```/gms)].map(([, source], at) => {
    return { page, number: at + 1, source, file: /^\/\/ (\S+\.m?js)\n/.exec(source)?.[1] };
  }),
);

/** Choosing the back end, once for each thread. */

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadAddon } from "./native/addon.js";
import { nativeNetwork } from "./native/network.js";
import type { Network } from "./network.js";
import { portableNetwork } from "./portable/network.js";

const BUNDLED =
  "there is no addon, as this program is bundled and the addon stayed in its package; keep silvic out of the bundle " +
  "(in esbuild, --external:silvic --external:@silvic/*), or set SILVIC_ADDON to a copy of the file " +
  `@silvic/sys/prebuilds/${process.platform}-${process.arch}.node, which is under node_modules`;

let native: Network | undefined;
let chosen: Network | undefined;

/** Throws if that back end cannot run here. */
export function networkNamed(name: Network["name"]): Network {
  return name === "portable" ? portableNetwork : (native ??= nativeNetwork(loadAddon()));
}

export function defaultNetwork(): Network {
  return (chosen ??= choose(process.env.SILVIC_BACKEND?.trim() || undefined));
}

function choose(wanted: string | undefined): Network {
  if (wanted !== undefined && wanted !== "native" && wanted !== "portable") {
    const message = `SILVIC_BACKEND must be native or portable, not ${JSON.stringify(wanted)}`;
    throw Object.assign(new Error(message), { code: "ERR_INVALID_ARG_VALUE" });
  }
  try {
    return networkNamed(wanted ?? "native");
  } catch (cause) {
    const why = isBundled() && !process.env.SILVIC_ADDON?.trim() ? BUNDLED : (cause as Error).message;
    if (wanted)
      throw Object.assign(new Error(`SILVIC_BACKEND is native, but ${why}`, { cause }), { code: "ERR_DLOPEN_FAILED" });
    process.emitWarning(`silvic runs on its slower, portable back end: ${why}`, "SilvicWarning", "SILVIC_PORTABLE");
    return portableNetwork;
  }
}

/** In its own package, this file is one folder below the manifest. */
function isBundled(): boolean {
  try {
    const manifest = readFileSync(join(dirname(fileURLToPath(import.meta.url)), "../package.json"), "utf8");
    return (JSON.parse(manifest) as { name?: string }).name !== "@silvic/sys";
  } catch {
    return true;
  }
}

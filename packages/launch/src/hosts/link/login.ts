/**
 * How an agent is started on a host. The only command that ssh carries is `sh`, which means the same to every login
 * shell. All else goes on its stdin: a script that finds Node, then the agent's code, then the link's frames.
 */

import { AS_NODE } from "../../node-mode.js";
import type { HostSettings } from "../options.js";
import type { Login } from "./carrier.js";

/** The compressed code of `agent/main.ts`, which the build puts here. */
declare const AGENT_BASE64: string;

export const OLDEST_NODE = 20;

/** The script's last line on stderr when it finds no Node. It is followed by the one that was too old, if any. */
export const NO_NODE = "silvic found no Node:";

/** A host that does not answer at all is given up sooner, by ssh. This is for a login that hangs. */
export const LOGIN_MS = 30_000;

/** The user's own flags come first, and ssh takes the first value of an option. */
const SSH_OPTIONS = [
  ...["BatchMode=yes", "ConnectTimeout=10", "ServerAliveInterval=10", "LogLevel=ERROR"],
  // A config that is meant for logins at a terminal may ask for these.
  ...["RequestTTY=no", "RemoteCommand=none", "ClearAllForwardings=yes", "ForwardX11=no"],
  // A shared connection is used if there is one. Were this one shared, its end would cut off other jobs.
  "ControlMaster=no",
].map((option) => `-o${option}`);

/** Where nvm, fnm and Volta keep each version, and where installers put Node outside a bare PATH. */
const placesOf = (version: string): string[] => [
  `"\${NVM_DIR:-$HOME/.nvm}"/versions/node/v${version}/bin/node`,
  `"\${XDG_CONFIG_HOME:-$HOME/.config}"/nvm/versions/node/v${version}/bin/node`,
  ...[
    "${FNM_DIR:-$HOME/.fnm}",
    "${XDG_DATA_HOME:-$HOME/.local/share}/fnm",
    "$HOME/Library/Application Support/fnm",
  ].map((folder) => `"${folder}"/node-versions/v${version}/installation/bin/node`),
  `"\${VOLTA_HOME:-$HOME/.volta}"/tools/image/node/${version}/bin/node`,
];
const OTHER_PLACES = ["/usr/local/bin/node", "/opt/homebrew/bin/node"];

const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

/** This machine needs no ssh, and no copy of the project. */
export const isLocal = (host: string): boolean => host.toLowerCase() === "localhost";

export function loginTo(host: string, { ssh, node }: HostSettings): Login {
  const agent = new Uint8Array(Buffer.from(AGENT_BASE64, "base64"));
  const loader = loaderOf(agent.length);
  const common = { agent, greeting: "silvic agent ready\n", timeout: LOGIN_MS };
  // The user's ssh config may send variables, and may ask for a password in a window.
  const env = { ...process.env, SILVIC_KEY: undefined, SSH_ASKPASS_REQUIRE: "never" };
  if (isLocal(host)) {
    const options = { env: { ...process.env, ...AS_NODE, NODE_OPTIONS: undefined } };
    return { ...common, program: process.execPath, args: ["-e", loader], options, script: "" };
  }
  const isLine = typeof ssh === "string";
  const isSsh = (isLine ? /^\s*(\S*[\\/])?ssh(\.exe)?(\s|$)/ : /(^|[\\/])ssh(\.exe)?$/).test(isLine ? ssh : ssh[0]!);
  const added = [...(isSsh ? SSH_OPTIONS : []), host, "sh"];
  const [program, ...args] = isLine ? [[ssh.trim(), ...added].join(" ")] : [...ssh, ...added];
  return { ...common, program: program!, args, options: { env, shell: isLine }, script: scriptOf(loader, node) };
}

/** Reads the agent's code from stdin, and leaves the rest there. */
function loaderOf(bytes: number): string {
  return `
    let read = Buffer.alloc(0);
    process.stdin.on("data", function take(chunk) {
      if ((read = Buffer.concat([read, chunk])).length < ${bytes}) return;
      process.stdin.off("data", take).pause().unshift(read.subarray(${bytes}));
      const code = require("zlib").brotliDecompressSync(read.subarray(0, ${bytes})).toString();
      require("vm").compileFunction(code, ["require"], { filename: "silvic:agent" })(require);
    });
    process.stdout.write(["silvic", "agent", "ready\\n"].join(" "));`;
}

/**
 * Takes the first Node of the launcher's own major version, as native addons need, or else the newest. The braces make
 * the shell read all of the script before it runs any, so none is left for Node to read.
 */
function scriptOf(loader: string, node: string | undefined): string {
  const version = process.versions.node;
  const named = node?.startsWith("~/") ? `"$HOME"/${quoted(node.slice(2))}` : quoted(node ?? "node");
  const others = node === undefined ? [...placesOf(version), ...placesOf("*"), ...OTHER_PLACES] : [];
  return `{
    best= newest=0 old=
    for node in "$(command -v -- ${named})" ${others.join(" ")}; do
      [ -x "$node" ] && version=$("$node" --version </dev/null) || continue
      major=\${version#v}
      major=\${major%%.*}
      case $major in "" | *[!0-9]*) continue ;; esac
      if [ "$major" -lt ${OLDEST_NODE} ]; then old="$version at $node"
      elif [ "$major" = ${parseInt(version)} ]; then best=$node; break
      elif [ "$major" -gt "$newest" ]; then best=$node newest=$major
      fi
    done
    [ -n "$best" ] && exec "$best" -e ${quoted(loader)}
    echo "${NO_NODE}$old" >&2
    exit 127
  }\n`;
}

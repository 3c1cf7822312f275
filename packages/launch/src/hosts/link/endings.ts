/** What the end of a host's connection means, and what the user can try. */

import { LaunchError } from "../../error.js";
import { formatTime } from "../../time.js";
import type { HostSettings } from "../options.js";
import { SILENCE_MS } from "./beat.js";
import type { Ending } from "./carrier.js";
import { LOGIN_MS, NO_NODE, OLDEST_NODE } from "./login.js";

/** What ssh says, what that means, and what to try. HOST stands for the host's name. */
const SSH_FAILURES: [RegExp, string, string][] = [
  [/Could not resolve hostname/, "its name is unknown", "check the spelling, or give its address"],
  [
    /REMOTE HOST IDENTIFICATION HAS CHANGED/,
    "its host key has changed",
    "if the machine was set up anew, run `ssh-keygen -R HOST` and then `ssh HOST`; if not, another machine may be answering in its place",
  ],
  [
    /Host key verification failed/,
    "its host key is not known here",
    "run `ssh HOST` once, and check and accept the key",
  ],
  [
    /Permission denied \(|Too many authentication failures/,
    "it refused your key, and silvic cannot ask for a password",
    "run `ssh-copy-id HOST`, or `ssh-add` if your key has a passphrase, or name the user as in USER@HOST",
  ],
  [/Connection refused/, "it refused the connection", "check that sshd runs there, and on which port"],
  [/timed out|No route to host|is unreachable/, "it does not answer", "check that it is on, and that `ssh HOST` works"],
];

/** Enough to show the cause, and not a whole banner. */
const QUOTED_LINES = 3;

/** The message is about the host, and does not name it: "its name is unknown; …". */
export function explainEnding(host: string, ending: Ending, { node }: Pick<HostSettings, "node">): LaunchError {
  const { greeted, timedOut, exitCode } = ending;
  const said = ending.said.map((line) => line.replace(/\p{Cc}/gu, " ").trim()).filter(Boolean);
  const quote = (lines: readonly string[]): string => (lines.length > 0 ? ` (${lines.join("; ")})` : "");
  const last = quote(said.slice(-QUOTED_LINES));
  if (greeted && timedOut) return new LaunchError("timeout", `it sent nothing for ${formatTime(SILENCE_MS)}`);
  if (greeted) return new LaunchError("io", `its connection closed${quote(said.slice(-1))}`);

  const old = said.find((line) => line.startsWith(NO_NODE))?.slice(NO_NODE.length);
  if (old !== undefined) {
    const where = node === undefined ? "on its PATH or under nvm, fnm or Volta" : `at ${node}`;
    const cause = old ? `its Node is too old (${old})` : `it has no working Node ${where}`;
    return new LaunchError(
      "config",
      `${cause}; install Node ${OLDEST_NODE} or later there, or give its path with --node`,
    );
  }
  for (const [pattern, cause, advice] of SSH_FAILURES) {
    const line = said.find((line) => pattern.test(line))?.replace(/^@\s+|\s+@$/g, "");
    if (line === undefined) continue;
    const filled = advice.replace(/(?<=-R |USER@)HOST/, host.replace(/.*@/, "")).replaceAll("HOST", host);
    return new LaunchError("io", `${cause}${quote([line])}; ${filled}`);
  }
  const advice = `check that \`ssh ${host} sh\`, or your --ssh command, starts a shell there without asking anything`;
  if (timedOut)
    return new LaunchError("timeout", `its login did not finish within ${formatTime(LOGIN_MS)}${last}; ${advice}`);
  const how = exitCode === null || exitCode < 0 ? "failed" : `exited with code ${exitCode}`;
  return new LaunchError("io", `the command that logs in ${how}${last}; ${advice}`);
}

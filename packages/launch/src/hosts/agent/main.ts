/**
 * The *agent*: the program that runs on a host for as long as its link to the launcher lasts. It comes over ssh's stdin,
 * so nothing is installed. However the link ends, the agent stops its ranks and exits.
 */

import { LaunchError } from "../../error.js";
import { STOP_SIGNALS } from "../../interruption.js";
import { USER_SIGNALS } from "../../options.js";
import { startBeating } from "../link/beat.js";
import { AgentLink } from "../link/link.js";
import { CopyService } from "./copy-service.js";
import { DialService } from "./dial-service.js";
import { HostService } from "./host-service.js";
import { JobService } from "./job-service.js";
import { PoolService } from "./pool-service.js";

/** What the launcher exposes as "host". */
export interface HostListener {
  /** The agent is stopping its ranks, for a reason of its own. */
  leaving(why: string): void;
}

const write = (frame: Buffer): void => void process.stdout.write(frame);
const link = new AgentLink(write);
const [copy, job, pool] = [new CopyService(), new JobService(link), new PoolService(link)];
for (const [name, service] of Object.entries({ host: new HostService(), dial: new DialService(), copy, job, pool }))
  link.expose(name, service);

function leave(why: string): void {
  link.end(new LaunchError("io", why));
}

// The link ends before the ranks do, so the launcher never takes their exits for the program's own.
link.onEnd(({ message }) => {
  beating.stop();
  // The link itself sends nothing more.
  new AgentLink(write).remote<HostListener>("host").tell("leaving", message);
  void Promise.allSettled([job.close(), pool.close()]).then(() => {
    copy.close();
    process.exit();
  });
});

const beating = startBeating(write, () => leave("it heard nothing from the launcher"));
for (const name of STOP_SIGNALS) process.on(name, () => leave(`silvic's process there was stopped by ${name}`));
for (const name of USER_SIGNALS) process.on(name, () => {});
process.on("uncaughtException", (error) => leave(`silvic's process there failed: ${error.message}`));
for (const stream of [process.stdin, process.stdout]) stream.on("error", () => leave("its connection broke"));
process.stdin.on("end", () => leave("its connection closed"));
process.stdin.on("data", (chunk: Buffer) => (beating.heard(), link.receive(chunk))).resume();
// In place of the loader's code, which is its command line.
process.title = "silvic agent";

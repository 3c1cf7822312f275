/** A pool's ranks as child processes of this one. */

import { JS_RUNTIME } from "@silvic/sys/internal";
import { Cleanup } from "../../cleanup.js";
import { LaunchError } from "../../error.js";
import type { RankConnection, Hearing, PoolRuntime } from "../runtime.js";
import { processFlags, type RankEnvironment } from "./environment.js";
import { answerReader, frameOf } from "./frames.js";
import { PROCESS_PROGRAM, ringCode } from "./program.js";
import { startRankProcess } from "./rank-process.js";

export async function processRuntime(environment: RankEnvironment): Promise<PoolRuntime> {
  if (JS_RUNTIME.name === "Bun") {
    const lack = `${JS_RUNTIME.title} has no v8.Serializer, which a pool of processes needs`;
    throw new LaunchError("config", `${lack}; use runtime: "thread", or run on Node`);
  }
  const cleanup = await Cleanup.open(0);
  cleanup.unref();
  return {
    sharesMemory: false,
    listening: () => ({ kind: "listen", ring: ringCode() }),
    start: (hearing) => connect(cleanup, environment, hearing),
    close: () => cleanup.close(),
  };
}

function connect(cleanup: Cleanup, environment: RankEnvironment, hearing: Hearing): RankConnection {
  const setup = { source: PROCESS_PROGRAM, flags: processFlags(environment), env: environment.env };
  const { sockets, ...rank } = startRankProcess(cleanup, { ...setup, output: "inherit" }, (death) =>
    hearing.died(death),
  );
  sockets.answers?.on("data", answerReader(hearing));
  return {
    ...rank,
    send(message, transfer) {
      const frame = frameOf(message, transfer);
      sockets.orders?.write(frame);
    },
  };
}

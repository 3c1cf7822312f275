/** What can go wrong in a simulated run, and which errors are then the right ones. */

import type { Group } from "@silvic/ring";
import type { Random } from "../random.js";
import type { Machine } from "./machine.js";
import type { FakeStream } from "./stream.js";

/** Made when a fault strikes; until one has, no error is right. */
export interface Verdict {
  codes: string[];
  /** The ranks that an error may name, and the one that it must. */
  guilty: number[];
  must?: number;
}

export interface Scene {
  random: Random;
  machines: Machine[];
  victim: number;
  strike(verdict: Verdict): void;
}

export interface Fault {
  /** What happens once the victim has written some number of bytes. `stream` took the last of them. */
  spring?(scene: Scene, stream: FakeStream): void;
  /** Whether only the bytes on links for frames count. */
  framesOnly?: boolean;
  /** What the victim does in place of one of its collectives. */
  instead?(scene: Scene, group: Group): Promise<unknown> | void;
  /** Whether the victim's process never gets to finish. */
  fatal?: boolean;
}

const endsOf = ({ machines }: Scene, stream: FakeStream): number[] =>
  [stream, stream.peer].map(({ machine }) => machines.indexOf(machine));

export const FAULTS: Record<string, Fault> = {
  pause: {
    spring(scene, { machine }) {
      // By itself it is no cause for an error, but it may keep the rank from answering about another's stall.
      scene.strike({ codes: [], guilty: [scene.victim] });
      machine.frozen = true;
      machine.cluster.clock.after(scene.random.size(20_000), () => machine.thaw());
    },
  },
  kill: {
    fatal: true,
    spring(scene, { machine }) {
      scene.strike({ codes: ["peer-lost"], guilty: [scene.victim] });
      machine.kill();
    },
  },
  stop: {
    fatal: true,
    spring(scene, { machine }) {
      scene.strike({ codes: ["timeout"], guilty: [scene.victim] });
      machine.frozen = true;
    },
  },
  starve: {
    spring(scene, { machine }) {
      scene.strike({ codes: ["io"], guilty: [scene.victim] });
      machine.mostSockets = machine.sockets.size + scene.random.below(3);
    },
  },
  reset: {
    framesOnly: true,
    spring(scene, stream) {
      scene.strike({ codes: ["peer-lost"], guilty: endsOf(scene, stream) });
      for (const end of [stream, stream.peer]) end.fail("ECONNRESET");
    },
  },
  stall: {
    framesOnly: true,
    spring(scene, stream) {
      scene.strike({ codes: ["timeout", "peer-lost"], guilty: endsOf(scene, stream) });
      stream.stalled = true;
    },
  },
  cut: {
    framesOnly: true,
    spring(scene, stream) {
      scene.strike({ codes: ["peer-lost"], guilty: endsOf(scene, stream) });
      stream.machine.cutFrom(stream.peer.machine);
    },
  },
  close: {
    instead(scene, group) {
      scene.strike({ codes: ["peer-lost"], guilty: [scene.victim] });
      return group.close();
    },
  },
  abort: {
    instead(scene, group) {
      scene.strike({ codes: ["aborted"], guilty: [scene.victim] });
      group.abort("the simulation says so");
    },
  },
  absent: {
    instead(scene, group) {
      scene.strike({ codes: ["timeout"], guilty: [scene.victim] });
      // If every rank that would wait for it is at fault too, nothing ends the group.
      return new Promise((resolve) => {
        if (group.signal.aborted) resolve(null);
        group.signal.addEventListener("abort", resolve);
        scene.machines[0]!.cluster.clock.after(200_000, () => resolve(null));
      });
    },
  },
  mismatch: {
    instead(scene, group) {
      scene.strike({ codes: ["mismatch"], guilty: [...scene.machines.keys()], must: scene.victim });
      // No script has an array this long, or this root with no elements and a list.
      const odd = [
        () => group.allreduce(new Float64Array(70_001 + group.rank)),
        () => group.broadcast([new Int8Array(0)], { root: group.rank }),
      ];
      return scene.random.pick(odd)();
    },
  },
};

/** What can go wrong in a simulated run, and which errors are then the right ones. */

import type { Group } from "@silvic/ring";
import type { Random } from "../random.js";
import type { Machine } from "./machine.js";
import { FakeStream } from "./stream.js";

/** Filled in when the fault strikes; until then, no error is right. */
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
  /** Sets a trap on the victim's machine. */
  arm?(scene: Scene): void;
  /** What the victim does in place of one of its collectives. */
  instead?(scene: Scene, group: Group): Promise<unknown> | void;
  /** Whether the victim's process never gets to finish. */
  fatal?: boolean;
}

function atAnyByte(
  { random, machines, victim }: Scene,
  framesOnly: boolean,
  spring: (stream: FakeStream) => void,
): void {
  // The first bytes of a link for frames are its handshake, so those are hit too.
  const bytes = 1 + (random.chance(0.5) ? random.size(20_000) : random.below(3000));
  machines[victim]!.trap = { bytes, counts: ({ carriesFrames }) => carriesFrames || !framesOnly, spring };
}

const endsOf = ({ machines }: Scene, stream: FakeStream): number[] =>
  [stream, stream.peer].map(({ machine }) => machines.indexOf(machine));

export const FAULTS: Record<string, Fault> = {
  none: {},
  pause: {
    arm: (scene) =>
      atAnyByte(scene, false, ({ machine }) => {
        machine.frozen = true;
        machine.world.clock.after(scene.random.size(20_000), () => machine.thaw());
      }),
  },
  kill: {
    fatal: true,
    arm: (scene) =>
      atAnyByte(scene, false, ({ machine }) => {
        scene.strike({ codes: ["peer-lost"], guilty: [scene.victim] });
        machine.kill();
      }),
  },
  stop: {
    fatal: true,
    arm: (scene) =>
      atAnyByte(scene, false, ({ machine }) => {
        scene.strike({ codes: ["timeout"], guilty: [scene.victim] });
        machine.frozen = true;
      }),
  },
  reset: {
    arm: (scene) =>
      atAnyByte(scene, true, (stream) => {
        scene.strike({ codes: ["peer-lost"], guilty: endsOf(scene, stream) });
        for (const end of [stream, stream.peer]) end.fail("ECONNRESET");
      }),
  },
  stall: {
    arm: (scene) =>
      atAnyByte(scene, true, (stream) => {
        scene.strike({ codes: ["timeout", "peer-lost"], guilty: endsOf(scene, stream) });
        stream.stalled = true;
      }),
  },
  cut: {
    arm: (scene) =>
      atAnyByte(scene, true, (stream) => {
        scene.strike({ codes: ["peer-lost"], guilty: endsOf(scene, stream) });
        for (const { machine, peer } of [stream, stream.peer]) {
          machine.unreachable.add(peer.machine);
          for (const socket of machine.sockets)
            if (socket instanceof FakeStream && socket.peer.machine === peer.machine) socket.cut();
        }
      }),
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
      return new Promise((resolve) =>
        group.signal.aborted ? resolve(null) : group.signal.addEventListener("abort", resolve),
      );
    },
  },
  mismatch: {
    instead(scene, group) {
      scene.strike({ codes: ["mismatch"], guilty: [...scene.machines.keys()], must: scene.victim });
      // No script has an array this long, or this root with no elements and a list.
      const odd = [
        () => group.allreduce(new Float64Array(70_001)),
        () => group.broadcast([new Int8Array(0)], { root: group.rank }),
      ];
      return scene.random.pick(odd)();
    },
  },
};

/** Parts of the script that make several calls, each once the one before is over. The simulator leaves them out. */

import { ELEMENTS, evenChunks } from "../oracle.js";
import { type Makers, sum } from "./draw.js";

export const SEQUENCES: Makers = {
  /** A tight loop of calls with no option but `op`, most of them like the one before. It is what takes the short cut. */
  loop(draw) {
    const { random, world } = draw;
    const plain = ELEMENTS.filter(({ dtype }) => !dtype);
    const collectives = ["allreduce", "allreduce", "broadcast", "reduce", "scan"] as const;
    let [collective, element, length] = [random.pick(collectives), random.pick(plain), Math.min(draw.length, 1100)];
    let op: "sum" | "max" | undefined;
    const calls = Array.from({ length: 24 }, () => {
      if (random.chance(0.15)) op = random.pick([undefined, "sum", "max"] as const);
      if (random.chance(0.1)) collective = random.pick(collectives);
      if (random.chance(0.2)) element = random.pick(plain);
      length = Math.max(0, length + random.pick([0, 0, 0, 0, 1, -1, world, -world]));
      return {
        collective,
        element,
        op: collective === "broadcast" ? undefined : op,
        inputs: draw.arrays(length, element),
      };
    });
    return async (group, own) => {
      const { rank } = group;
      const arrays = calls.map(({ inputs }) => own.hold(inputs[rank]!));
      for (const [at, { collective, op }] of calls.entries())
        await group[collective as "reduce"](arrays[at]!, op && { op });
      return calls.every(({ collective, element, op = "sum", inputs }, at) => {
        const { length } = inputs[0]!;
        if (collective === "broadcast") return draw.same(arrays[at], inputs[0], element);
        if (collective === "reduce" && rank > 0) return draw.same(arrays[at], inputs[rank], element);
        const [folded, chunks] =
          collective === "scan" ? [inputs.slice(0, rank + 1), [length]] : [inputs, evenChunks(length, world)];
        return draw.same(arrays[at], draw.reduced(op, folded, chunks, collective === "scan", element), element);
      });
    };
  },

  /** The same on numbers. */
  numbers({ random, world }) {
    let [collective, op]: ["allreduce" | "scan", "sum" | "max" | undefined] = ["allreduce", undefined];
    const calls = Array.from({ length: 24 }, () => {
      if (random.chance(0.15)) collective = random.pick(["allreduce", "scan"] as const);
      if (random.chance(0.15)) op = random.pick([undefined, "sum", "max"] as const);
      return { collective, op, values: Array.from({ length: world }, () => random.below(1000)) };
    });
    return async (group) => {
      let right = true;
      for (const { collective, op, values } of calls) {
        const got = await group[collective as "scan"](values[group.rank]!, op && { op });
        const folded = values.slice(0, collective === "scan" ? group.rank + 1 : world);
        right &&= got === (op === "max" ? Math.max(...folded) : sum(folded));
      }
      return right;
    };
  },

  /** Messages round the ring that wait for no recv, each received before the next is sent. */
  relay(draw) {
    const { random, world, element, typed } = draw;
    const longest = random.pick([16, 16, Math.min(draw.length, 8192) + 1]);
    const rounds = Array.from({ length: 12 }, () => draw.arrays(random.below(longest)));
    const tag = -1 - random.below(2 ** 31);
    return async (group, own) => {
      const [from, to] = [(group.rank + world - 1) % world, (group.rank + 1) % world];
      const room = own.hold(new element.Array(longest));
      for (const parts of rounds) {
        const [mine, together] = [parts[group.rank]!, own.random.chance(0.3)];
        if (!together) await group.send(mine, own.message({ ...typed, to, tag }));
        const { length } = await (together
          ? group.sendrecv(mine, room, own.message({ ...typed, to, from, tag }))
          : group.recv(room, own.message({ ...typed, from, tag })));
        if (!draw.same(room.subarray(0, length), parts[from])) return false;
      }
      return true;
    };
  },

  /** The receiver learns a message's sender and length before it makes room. */
  probe(draw) {
    const { random, world, root: distance, element, typed } = draw;
    const [parts, tag] = [draw.arrays(draw.lengths()), -1 - random.below(2 ** 31)];
    return async (group, own) => {
      const sender = (group.rank + world - distance) % world;
      const sent = group.send(parts[group.rank]!, own.message({ ...typed, to: (group.rank + distance) % world, tag }));
      const { from, length } = (await group.probe(own.message({ from: own.random.pick([sender, "any"]), tag })))!;
      const room = own.hold(new element.Array(length));
      await Promise.all([sent, group.recv(room, own.message({ ...typed, from, tag }))]);
      return from === sender && draw.same(room, parts[sender]);
    };
  },
};

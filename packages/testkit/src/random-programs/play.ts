/**
 * One rank of a random program, on a group that has just been joined. The rank awaits its calls where it likes.
 * It runs the source of `@silvic/ring`, and not its build, so that `ways.ts` can see which way each call takes.
 */

import { setImmediate as turn, setTimeout as sleep } from "node:timers/promises";
import type { Group } from "@silvic/ring";
import { networkNamed, threadNetwork } from "@silvic/sys/internal";
import { joinOver } from "../../../ring/src/join.js";
import { Random } from "../random.js";
import { layoutOf, type Loan, type Step } from "./program.js";

/** Far more than any step takes, so that a hang ends as a problem. */
const STALL_MS = 30_000;

/** All ranks that use it are in one process. */
const THREADS_ID = "5".repeat(32);

/** Resolves to what went wrong on this rank. */
export async function play(seed: number, steps: Step[], rank: number, coordinator: string): Promise<string[]> {
  const { world, transports, hosts, encrypt, threadLinks } = layoutOf(seed);
  const transport = transports[rank]!;
  const network = networkOf(transport.backend, hosts[rank]!, threadLinks && !transport.sharedMemory);
  const sharedMemory = transport.sharedMemory || threadLinks;
  const options = { rank, world, coordinator, host: "127.0.0.1", sharedMemory, stallTimeout: STALL_MS };
  const minWorld = steps.some(({ kind }) => kind === "regroup") ? world : undefined;
  const player = new Player(new Random(seed * 64 + rank + 1), rank);
  try {
    const group = await joinOver(network, { ...options, minWorld, encrypt, key: "the key of a random program" }, {});
    await player.run(group, steps);
  } catch (error) {
    player.problems.push(`rank ${rank} threw ${(error as Error).stack}`);
  }
  return player.problems;
}

const networks = new Map<string, ReturnType<typeof networkNamed>>();

/** Ranks that stand for different hosts still link by shared memory if they have it. */
function networkOf(backend: "native" | "portable", host: number, threads: boolean): ReturnType<typeof networkNamed> {
  const key = `${backend} ${host} ${threads}`;
  if (!networks.has(key)) {
    const network = threads ? threadNetwork(networkNamed(backend), THREADS_ID) : networkNamed(backend);
    networks.set(key, { ...network, ...(host > 0 && { hostId: `${host}` }) });
  }
  return networks.get(key)!;
}

class Player {
  readonly problems: string[] = [];
  private readonly groups: Promise<{ group: Group; color: number } | undefined>[] = [];
  /** By the number of the step. An array is there once its `alloc` is over. */
  private readonly allocs = new Map<number, { done: Promise<unknown>; array?: Uint8Array }>();
  private readonly pending: Promise<unknown>[] = [];

  constructor(
    private readonly random: Random,
    private readonly rank: number,
  ) {}

  async run(first: Group, steps: Step[]): Promise<void> {
    const { random, groups, pending } = this;
    const patience = random.pick([0, 0.2, 0.5, 1]);
    let whole = first;
    groups.push(Promise.resolve({ group: whole, color: 0 }));
    try {
      for (const [at, step] of steps.entries()) {
        if (step.kind === "regroup") {
          await Promise.all(pending.splice(0));
          groups[0] = Promise.resolve({ group: (whole = await whole.regroup()), color: 0 });
        } else if (step.kind === "split") this.split(whole, step);
        else await this.make(at, step);
        if (random.chance(patience)) await (random.chance(0.7) ? pending.at(-1) : random.pick(pending));
        if (random.chance(0.1)) await (random.chance(0.8) ? turn() : sleep(1));
      }
      await Promise.all(pending);
    } finally {
      await whole.close();
    }
  }

  private split(whole: Group, { colors, orders }: Extract<Step, { kind: "split" }>): void {
    const [color, order] = [colors[this.rank], orders[this.rank]];
    const wanted = [...colors.keys()].filter((rank) => colors[rank] === color).sort((a, b) => orders[a]! - orders[b]!);
    const made = whole.split({ color, order });
    this.groups.push(
      made.then(
        (group) => group && { group, color: color! },
        () => undefined,
      ),
    );
    void this.expect(
      "split",
      made.then((group) => group?.ranks.join() === (color === undefined ? undefined : wanted.join())),
    );
  }

  private async make(at: number, step: Extract<Step, { kind: "alloc" | "call" }>): Promise<void> {
    const member = await this.groups[step.group];
    if (!member) return;
    if (step.kind === "alloc") {
      const made = member.group.alloc(Uint8Array, step.bytes);
      const alloc: { done: Promise<unknown>; array?: Uint8Array } = {
        done: this.expect(
          `step ${at}, alloc`,
          made.then((array) => Buffer.alloc(step.bytes).equals((alloc.array = array))),
        ),
      };
      return void this.allocs.set(at, alloc);
    }
    const action = step.actions[member.color]!;
    const setting = { lent: step.loan && (await this.roomIn(step.loan)), label: step.label, limited: true };
    const done = this.expect(`step ${at}, ${action.name}`, action.run(member.group, setting));
    if (action.lasts) await done;
  }

  /** A rank that chooses for itself takes another array, or another part, or none, as it does if its `alloc` is not over. */
  private async roomIn({ from, at, bytes, unanimous }: Loan): Promise<Uint8Array | undefined> {
    const differs = (): boolean => !unanimous && this.random.chance(0.2);
    const alloc = this.allocs.get(differs() ? this.random.pick(from) : from[0]!);
    if (!differs()) await alloc?.done;
    return differs() ? undefined : alloc?.array?.subarray(at + (differs() ? 8 : 0), at + bytes);
  }

  private expect(what: string, right: Promise<boolean>): Promise<unknown> {
    const note = (problem: string): unknown => this.problems.push(`rank ${this.rank}, ${what}: ${problem}`);
    this.pending.push(
      right.then(
        (isRight) => isRight || note("a wrong result"),
        (error: Error) => note(`${error.stack}`),
      ),
    );
    return this.pending.at(-1)!;
  }
}

/**
 * The two ways in which the ranks of one host do better than their links. Arrays from `alloc` are read where they are,
 * if a first stage shows that every rank has passed the same part of the same one. Other arrays go through a region.
 * Whether a call tries either depends only on its signature and on the calls before it, so all ranks do alike.
 */

import { type ArrayMemory, ELEMENT_BYTES, type Region, TICKET_BYTES, ViewList, WHEN } from "@silvic/sys/internal";
import { viewOf } from "../calls/elements.js";
import { planFor, sizesOf } from "../calls/planning.js";
import { Call, type CallLimits, type Stages } from "../execution/call.js";
import { NO_ARRAY, type Plan, signatureOf, type Stage, stageOf } from "../execution/plan.js";
import type { Signature } from "../protocol/frame.js";
import { type Pattern, SEGMENT_BYTES } from "../schedules/choice.js";
import { REGION_PIECE } from "../schedules/region-allreduce.js";
import { evenCounts } from "../schedules/schedule.js";
import type { Session } from "../session.js";
import type { TypedArray } from "../types.js";
import { type Lent, mapped } from "./lending.js";

/** Below this, agreeing on the way costs more than the way saves. */
const LEAST_BYTES = 32 * 1024;

/** The region's plan grows by a megabyte for each hundred of the array, several times as fast as the ring's. */
const MOST_REGION_BYTES = 256 * 2 ** 20;

/** Each rank maps each other's array, so mappings grow as the square of the world. */
export const MOST_LENDERS = 64;

const PATTERNS: Partial<Record<Signature["collective"], Pattern>> = {
  allreduce: "peerAllreduce",
  reduce: "peerReduce",
  reduceScatter: "peerReduceScatter",
  broadcast: "peerBroadcast",
  allgather: "peerAllgather",
};

/** A vote names an offset within an array that is shorter than this. */
const OFFSETS = 2 ** 33;

/** What a call needs that stays the same from one to the next. */
interface Prepared {
  usual: Plan;
  out: TypedArray | undefined;
  signature: Signature;
  votePlan: Plan;
  /** What the array is, as all ranks would name it, and the stage that reads the peers'; if it is from `alloc`. */
  direct: { name: number; stage: Stage; lending: NonNullable<Call["lending"]> } | undefined;
  viaRegion?: Plan;
}

export class PeerMemory {
  /** Calls on arrays shorter than this always go by their links. */
  get leastBytes(): number {
    return this.voting || this.region ? LEAST_BYTES : Infinity;
  }

  /** Set when `alloc` is first called, and not when it is over, as that moment differs between ranks. */
  voting = false;
  /** Tickets that are out, for while a call may fail before it can end them. */
  readonly unreleased = new Set<ArrayMemory>();
  /** The peers' memory is kept for as long as this rank's own array. */
  private arrays = new WeakMap<ArrayBufferLike, Lent & { number: number }>();
  private prepared = new WeakMap<TypedArray, Prepared>();
  private allocated = 0;
  /** Settled by the roll call. */
  region: Region | undefined = undefined;
  private readonly ballots: Float64Array[] = [];

  constructor(private readonly group: Session) {}

  remember(lent: Lent): void {
    this.arrays.set(lent.buffers[this.group.rank]!, { ...lent, number: ++this.allocated });
  }

  /** Makes memory whose ticket ends with `end`, or with the group. */
  create(bytes: number): ArrayMemory | undefined {
    const memory = bytes > 0 ? this.group.member.sharedMemory?.createArray(bytes) : undefined;
    if (memory) this.unreleased.add(memory);
    return memory;
  }

  end(memory: ArrayMemory | undefined): void {
    if (memory && this.unreleased.delete(memory)) memory.release();
  }

  release(): void {
    for (const memory of this.unreleased) this.end(memory);
    [this.arrays, this.prepared, this.region] = [new WeakMap(), new WeakMap(), undefined];
  }

  /** Undefined where the usual plan is all there is. */
  callFor(
    usual: Plan,
    array: TypedArray,
    out: TypedArray | undefined,
    inPlace: boolean,
    limits: CallLimits | undefined,
  ): Call<TypedArray> | undefined {
    const { collective, shape, compress } = usual.signature;
    const inRegion = collective === "allreduce" && this.region !== undefined && array.byteLength <= MOST_REGION_BYTES;
    if (shape || compress || !(this.voting || inRegion) || this.group.refusal) return undefined;
    let prepared = this.prepared.get(array);
    if (prepared?.usual !== usual || prepared.out !== out || prepared.signature.count !== countOf(usual, array))
      this.prepared.set(array, (prepared = this.prepare(usual, array, out, inPlace)));
    const { votePlan, direct } = prepared;
    const [data, result, { voting }] = [viewOf(array), out ?? array, this];
    const byLinks = stageOf(usual, data, out && viewOf(out), array.length);
    const otherwise = (): Stage => (inRegion ? stageOf(this.regionPlan(prepared), data, this.region) : byLinks);
    if (!voting) return Call.single(otherwise(), result, limits);

    // The greatest of the names and of their negatives add up to 0 only if all are the same.
    const ballot = this.ballots.pop() ?? new Float64Array(new SharedArrayBuffer(16));
    [ballot[0], ballot[1]] = direct ? [direct.name, -direct.name] : [1, 1];
    const vote = stageOf(votePlan, ballot);
    const stages = function* (this: PeerMemory): Stages<TypedArray> {
      yield vote;
      const agreed = ballot[0]! + ballot[1]! === 0;
      this.ballots.push(ballot);
      yield agreed ? direct!.stage : otherwise();
      return result;
    };
    const call = Call.staged(stages.call(this), out ? new ViewList([data, viewOf(out)]) : data, limits);
    call.lending = direct?.lending;
    const agreeing = direct ? [{ stage: direct.stage, when: WHEN.ifAgreed }] : [];
    return call.foresee(
      [{ stage: vote, when: WHEN.vote }, ...agreeing, { stage: otherwise(), when: WHEN.unlessAgreed }],
      result,
    );
  }

  private regionPlan(prepared: Prepared): Plan {
    const { group } = this;
    const { signature } = prepared;
    const peers = { after: 0, each: regionBytes(group.world) / ELEMENT_BYTES[signature.type!] };
    return (prepared.viaRegion ??= planFor(group, "regionAllreduce", signature, signature.type!, {
      counts: evenCounts(signature.count!, group.world),
      peers,
    }));
  }

  private prepare(usual: Plan, array: TypedArray, out: TypedArray | undefined, inPlace: boolean): Prepared {
    const { group } = this;
    const signature = { ...signatureOf(usual, 0), count: countOf(usual, array) };
    const votePlan = planFor(group, "allreduce", signature, "float64", {
      counts: evenCounts(2, group.world),
      fold: "max",
    });
    const gathersInPlace = inPlace && signature.collective === "allgather";
    const { buffer, byteOffset, byteLength, length } = gathersInPlace ? out! : array;
    const lent = this.arrays.get(buffer);
    if (!lent) return { usual, out, signature, votePlan, direct: undefined };

    const pattern = signature.collective as Pattern;
    const sizes = {
      ...sizesOf(group, pattern, array.length),
      inPlace,
      peers: { after: out?.length ?? 0, each: length },
    };
    const plan = planFor(group, PATTERNS[signature.collective]!, signature, signature.type!, sizes);
    const theirs = lent.buffers.map((each) => new Uint8Array(each, byteOffset, byteLength));
    const stage = stageOf(plan, viewOf(array), new ViewList([out ? viewOf(out) : NO_ARRAY, ...theirs]));
    const lending = {
      revoke: () => void Atomics.store(lent.words[group.rank]!, 0, 1),
      revokedBy(): number | undefined {
        const rank = lent.words.findIndex((word) => Atomics.load(word, 0) !== 0);
        return rank < 0 ? undefined : rank;
      },
    };
    const name = (2 * (lent.number % 2 ** 18) + Number(gathersInPlace)) * OFFSETS + byteOffset;
    return { usual, out, signature, votePlan, direct: { name, stage, lending } };
  }
}

function countOf(usual: Plan, { length }: TypedArray): number {
  return usual.signature.count! + Math.floor(length / usual.unit) * usual.countStep;
}

/** Of each rank's part. */
export function regionBytes(world: number): number {
  return world * REGION_PIECE * SEGMENT_BYTES;
}

/** All ranks' parts end to end, or undefined if one of them cannot be mapped. */
export function mapRegion(group: Session, own: ArrayMemory | undefined, tickets: Uint8Array): Region | undefined {
  const parts = [];
  for (let rank = 0; rank < group.world; rank++) {
    const ticket = tickets.subarray(rank * TICKET_BYTES, (rank + 1) * TICKET_BYTES);
    const memory = rank === group.rank ? own : group.member.sharedMemory?.openArray(ticket, regionBytes(group.world));
    const buffer = mapped(memory);
    if (memory !== own) memory?.release();
    if (!buffer) return undefined;
    parts.push(new Uint8Array(buffer));
  }
  return new ViewList(parts);
}

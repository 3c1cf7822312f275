/**
 * Proves all ranks' schedules for one call, without a socket. It runs them once, on symbols, over links that buffer
 * nothing, but for the byte that a trailing receive needs. It also demands that every send and every write that touch one element are ordered by `after`; with that,
 * and links that keep order, every other run gives the same result. Where a rank reads another's memory, frames must
 * order that read with the owner's writes, and with the owner's end.
 */

import { PEERS } from "../src/schedules/schedule.js";

const UNSET = 0;

/** Names for values. A fold of two is the same in either order, but (a + b) + c is not a + (b + c). */
export class Symbols {
  folds = new Map();
  next = 1;
  divisor = this.fresh();
  /** For each fold, what went into it. */
  parts = new Map();
  rounder = this.fresh();

  fresh() {
    return this.next++;
  }

  fold(a, b) {
    if (a === UNSET || b === UNSET) return UNSET;
    const key = Math.min(a, b) * 2 ** 26 + Math.max(a, b);
    if (!this.folds.has(key)) this.folds.set(key, this.fresh());
    this.parts.set(this.folds.get(key), [a, b]);
    return this.folds.get(key);
  }

  round(value) {
    return this.fold(value, this.rounder);
  }

  /** All that a value was folded from, in any order, but for roundings. */
  leaves(value) {
    const [found, open] = [[], [value]];
    for (const each of open)
      if (this.parts.has(each)) open.push(...this.parts.get(each));
      else found.push(each);
    return found.filter((leaf) => leaf !== this.rounder).sort((a, b) => a - b);
  }
}

function demand(condition, problem) {
  if (!condition) throw new Error(problem());
}

class Rank {
  sends = 0;
  steps = 0;
  /** The highest `after` so far in each lane: lanes run in order, so it holds for all later entries. */
  sendsAfter = 0;
  stepsAfter = 0;
  /** What a trailing receive has been sent, while its own send is under way. */
  trailed = undefined;

  constructor(rank, schedule, [data, out, lent], symbols) {
    Object.assign(this, { rank, schedule, symbols, lent });
    const cells = (length) => Array.from({ length }, () => ({ value: UNSET, written: -1, sent: -1 }));
    this.buffers = [data, out, cells(schedule.scratch), cells(schedule.wire)];
    /** The ranks heard from, directly or not, after each number of steps. */
    this.heard = [1n << BigInt(rank)];
    /** Where memory is lent: how many steps of each rank are known to be done, after each number of steps. */
    this.clocks = [[]];
  }

  cells({ buffer, start, length }) {
    const all = buffer >= PEERS ? this.ranks[buffer - PEERS].lent : this.buffers[buffer];
    const inside = start >= 0 && length >= 0 && start + length <= all.length;
    demand(inside, () => `rank ${this.rank} reaches outside buffer ${buffer}`);
    return all.slice(start, start + length);
  }

  knows(rank, step) {
    return rank === this.rank || step < (this.clocks[this.steps][rank] ?? 0);
  }

  read(span) {
    const owner = span.buffer >= PEERS ? span.buffer - PEERS : this.rank;
    return this.cells(span).map((cell) => {
      demand(
        this.knows(owner, cell.written),
        () => `rank ${this.rank}'s step ${this.steps} reads what rank ${owner} may not have written`,
      );
      if (owner !== this.rank) (cell.reads ??= []).push([this.rank, this.steps]);
      return cell.value;
    });
  }

  checkUnread(cell, when) {
    for (const [reader, step] of cell.reads ?? [])
      demand(
        this.knows(reader, step),
        () => `rank ${this.rank} ${when} while rank ${reader} may be reading its memory`,
      );
  }

  get readySend() {
    const send = this.schedule.sends[this.sends];
    return send && send.after <= this.steps ? send : undefined;
  }

  get readyReceive() {
    const step = this.schedule.steps[this.steps];
    if (!step || step.peer < 0 || this.trailed) return undefined;
    // A trail moves only as its own send does, so that send must be ready.
    const following = step.kind === "trail" && step.after === this.sends + 1 && this.readySend;
    return step.after <= this.sends || following ? step : undefined;
  }

  send() {
    const { from, after } = this.schedule.sends[this.sends];
    this.sendsAfter = Math.max(this.sendsAfter, after);
    const values = this.cells(from).map((cell) => {
      demand(cell.written < this.sendsAfter, () => `rank ${this.rank}'s send ${this.sends} races with a write`);
      cell.sent = this.sends;
      return cell.value;
    });
    this.sends++;
    const clock = this.lent && Object.assign([...this.clocks[this.sendsAfter]], { [this.rank]: this.sendsAfter });
    return { values, heard: this.heard[this.sendsAfter], clock };
  }

  write(into, values, reduce) {
    demand(into.length === values.length, () => `rank ${this.rank}'s step ${this.steps} gets the wrong length`);
    demand(
      into.buffer < PEERS || into.buffer === PEERS + this.rank,
      () => `rank ${this.rank} writes to a peer's memory`,
    );
    this.cells(into).forEach((cell, at) => {
      this.checkUnread(cell, "writes");
      demand(
        cell.sent < this.stepsAfter,
        () => `rank ${this.rank}'s step ${this.steps} overwrites a span before it is sent`,
      );
      cell.value = reduce ? this.symbols.fold(cell.value, values[at]) : values[at];
      cell.written = this.steps;
    });
  }

  receive({ values, heard, clock }) {
    const step = this.schedule.steps[this.steps];
    if (clock)
      this.clocks[this.steps + 1] = this.ranks.map((_, rank) =>
        Math.max(clock[rank] ?? 0, this.clocks[this.steps][rank] ?? 0),
      );
    this.heard[this.steps + 1] = this.heard[this.steps] | heard;
    if (step.kind === "trail") {
      const { peer, from } = this.schedule.sends[step.after - 1] ?? {};
      const same = peer === step.peer && JSON.stringify(from) === JSON.stringify(step.into);
      demand(same, () => `rank ${this.rank}'s step ${this.steps} does not trail its own span and peer`);
    }
    if (step.after <= this.sends) this.finish(step, values);
    else this.trailed = values;
  }

  finish(step, values) {
    this.stepsAfter = Math.max(this.stepsAfter, step.after);
    this.write(step.into, values, step.reduce || step.kind === "divide");
    this.heard[this.steps + 1] ??= this.heard[this.steps];
    this.clocks[this.steps + 1] ??= this.clocks[this.steps];
    this.steps++;
    this.trailed = undefined;
  }

  /** Does a local step if one is ready. */
  work() {
    const step = this.schedule.steps[this.steps];
    if (!step || (step.peer >= 0 && !this.trailed) || step.after > this.sends) return false;
    const values =
      this.trailed ??
      (step.from
        ? this.read(step.from).map((value) => (step.kind === "narrow" ? this.symbols.round(value) : value))
        : this.cells(step.into).map(() => this.symbols.divisor));
    this.finish(step, values);
    return true;
  }
}

/** `buffers[rank]` is its DATA, its OUT and what it lends, as lists of cells, which may be shared among them. */
export function run(schedules, buffers, symbols) {
  const ranks = schedules.map((schedule, rank) => new Rank(rank, schedule, buffers[rank], symbols));
  for (const rank of ranks) rank.ranks = ranks;
  const stirred = new Set(ranks);
  const transfer = (sender, receiver) => {
    if (
      sender?.readySend?.peer !== receiver?.rank ||
      receiver?.readyReceive?.peer !== sender?.rank ||
      !sender ||
      !receiver
    )
      return;
    // Two trails move together, or not at all.
    const following = receiver.readyReceive.after > receiver.sends;
    if (following && (sender.readyReceive?.kind !== "trail" || sender.readyReceive.peer !== receiver.rank)) return;
    receiver.receive(sender.send());
    if (following) sender.receive(receiver.send());
    stirred.add(sender).add(receiver);
  };
  for (const rank of stirred) {
    stirred.delete(rank);
    while (rank.work());
    transfer(rank, ranks[rank.readySend?.peer]);
    transfer(ranks[rank.readyReceive?.peer], rank);
  }
  for (const { rank, schedule, sends, steps } of ranks) {
    const done = sends === schedule.sends.length && steps === schedule.steps.length;
    demand(done, () => `deadlock: rank ${rank} is stuck at send ${sends} and step ${steps}`);
  }
  return ranks;
}

export function cellsOf(values) {
  return values.map((value) => ({ value, written: -1, sent: -1 }));
}

/** A rank's own array is its caller's again as soon as it ends. */
export function checkNoneEndsWhileRead(ranks) {
  for (const rank of ranks) for (const cell of rank.lent) rank.checkUnread(cell, "ends");
}

/** No rank may finish until every rank is known to be in the same call. */
export function checkAllHearFromAll(ranks) {
  const everyone = (1n << BigInt(ranks.length)) - 1n;
  for (const { rank, heard } of ranks)
    demand(heard.at(-1) === everyone, () => `rank ${rank} can finish without hearing from all`);
}

/** The first frame goes to next and the first comes from prev, and neither waits for a peer. */
export function checkNeighboursFirst(schedules) {
  const world = schedules.length;
  schedules.forEach(({ sends, steps }, rank) => {
    if (world === 1) return;
    const first = steps.findIndex(({ peer }) => peer >= 0);
    const free = steps
      .slice(0, first + 1)
      .every((step) => step.after === 0 || (step.kind === "trail" && step.after === 1));
    const sendsFirst = sends[0]?.peer === (rank + 1) % world && sends[0].after <= first;
    const receivesFirst = steps[first]?.peer === (rank + world - 1) % world && free;
    demand(sendsFirst && receivesFirst, () => `rank ${rank} does not begin with its neighbours`);
  });
}

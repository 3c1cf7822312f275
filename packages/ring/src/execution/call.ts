/** One call while it is queued or running, and the promise that its caller holds. */

import type { Limits } from "@silvic/sys";
import { type BlockOffer, type Operand, ViewList } from "@silvic/sys/internal";
import { DEBUGGING } from "../diagnostics.js";
import { nameCall, type Signature } from "../protocol/frame.js";
import { MOST_CALLERS, noteCaller, rejection } from "./callers.js";
import { NO_ARRAY, signatureOf, type Stage, withLabel } from "./plan.js";

/** Plans a stage at its turn, from what the stages before it have brought. Undefined means that the stage is left out. */
export type LaterStage = () => Stage | undefined;

/** All that a call does. The first stage is known when the call is made, and gives the call its signature. */
export type Stages = readonly [Stage, ...(Stage | LaterStage)[]];

/** A call to submit, or the promise of one that has been made already. */
export type Made = Call | Promise<unknown>;

export interface CallLimits extends Limits {
  /** How messages spell the timeout, where it is what is left of a longer one. */
  within?: string;
  label?: string | undefined;
  background?: boolean | undefined;
}

/**
 * For a call that lets peers read its array. When a rank's call fails, its program may overwrite the array. So the rank
 * first revokes it, which its peers check before they report success.
 */
export interface Lending {
  revoke(): void;
  revokedBy(): number | undefined;
}

/** Knows whether anyone has asked for its outcome. */
class Awaitable<T> extends Promise<T> {
  declare awaited?: boolean;

  static override get [Symbol.species](): PromiseConstructor {
    return Promise;
  }

  override then<A = T, B = never>(
    fulfilled?: ((value: T) => A | PromiseLike<A>) | null,
    rejected?: ((reason: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    this.awaited = true;
    return super.then(fulfilled, rejected);
  }
}

export class Call<T = unknown> {
  /** For a send or a recv, whose signature says little. */
  title: string | undefined = undefined;
  lending: Lending | undefined = undefined;
  /** For a call with a stage of whole blocks: it gives a block room, or throws. */
  answerer: { answer(offer: BlockOffer): void } | undefined = undefined;
  result: T | undefined = undefined;
  madeAt = 0;
  over = false;
  error: Error | undefined = undefined;
  /** Takes the listener off the call's signal. */
  detach: (() => void) | undefined = undefined;

  /** Noted only if the call outlasts the code that made it, as until then nothing can change them. */
  private sizes: [data: number, out: number] | undefined = undefined;
  private pending: { promise: Promise<T>; resolve(value: T | Promise<T>): void } | undefined = undefined;

  /** The index of the next stage, the stage before it, and the outcome of the last vote. */
  private at = 0;
  private running: Stage | undefined = undefined;
  private agreed = false;

  /**
   * `conclude` gives the result once all stages have run. `data` and `out` are the caller's arrays, which must keep their
   * sizes until the call is over.
   */
  constructor(
    private readonly stages: Stages,
    readonly conclude: () => T,
    readonly limits: CallLimits | undefined,
    private readonly data: Operand = NO_ARRAY,
    private readonly out: Operand = NO_ARRAY,
  ) {}

  static single<T>(stage: Stage, result: T, limits: CallLimits | undefined): Call<T> {
    return new Call([stage], () => result, limits, stage.data, stage.out);
  }

  /** Its stages, if it is to run in the background and can: none of them is planned later, or may stop to ask. */
  get backgroundStages(): Stage[] | undefined {
    const { stages } = this;
    if (
      !this.limits?.background ||
      this.answerer ||
      !this.intact ||
      stages.some((stage) => typeof stage === "function")
    )
      return undefined;
    return stages.map((stage) => this.labelled(stage as Stage));
  }

  /** The next stage whose condition holds, once the one before has run. The runner's thread does the same in C. */
  nextStage(): Stage | undefined {
    if (this.running?.when === "vote") {
      const ballot = this.running.data as Float64Array;
      this.agreed = ballot[0]! + ballot[1]! === 0;
    }
    while (this.at < this.stages.length) {
      const next = this.stages[this.at++]!;
      const stage = (this.running = typeof next === "function" ? next() : next);
      if (!stage || stage.when === (this.agreed ? "unlessAgreed" : "ifAgreed")) continue;
      stage.fill?.();
      return this.labelled(stage);
    }
    return undefined;
  }

  get signature(): Signature {
    const { plan, stretch } = this.stages[0];
    return { ...signatureOf(plan, stretch), label: this.limits?.label };
  }

  get name(): string {
    return this.title ?? nameCall(this.signature);
  }

  get deadline(): number {
    return DEBUGGING ? Infinity : this.madeAt + (this.limits?.timeout ?? Infinity);
  }

  /** False if one of its arrays has been transferred or resized. */
  get intact(): boolean {
    return !this.sizes || (bytesNow(this.data) === this.sizes[0] && bytesNow(this.out) === this.sizes[1]);
  }

  /** For a call that is not over. One that waits behind another gets a slower promise, which knows whether it is awaited. */
  promise(behindAnother: boolean): Promise<T> {
    this.sizes = [this.data.byteLength, this.out.byteLength];
    let resolve!: (value: T | Promise<T>) => void;
    const promise = new (behindAnother ? Awaitable : Promise)<T>((settle) => (resolve = settle));
    this.pending = { promise, resolve };
    return promise;
  }

  finish(result: T): void {
    [this.over, this.result] = [true, result];
    this.detach?.();
    this.pending?.resolve(result);
  }

  private labelled(stage: Stage): Stage {
    const label = this.limits?.label;
    return label === undefined ? stage : { ...stage, plan: withLabel(stage.plan, label) };
  }

  /**
   * Rejects them all without a storm of unhandled rejections. If the program awaits none of those that were queued, the
   * first is left to be reported, so that a failure never passes in silence. An `expected` error is never reported.
   */
  static rejectAll(calls: readonly Call[], error: Error, expected: boolean): void {
    const isAwaited = (promise: Promise<unknown> | undefined): boolean =>
      (promise as Awaitable<unknown>)?.awaited === true;
    let reported = calls.some(({ pending }) => isAwaited(pending?.promise));
    let noted = 0;
    for (const call of calls) {
      [call.over, call.error] = [true, error];
      call.detach?.();
      call.lending?.revoke();
      if (!call.pending) continue;
      const { promise } = call.pending;
      const quiet = expected || reported;
      const mayBeAwaited = isAwaited(promise) || !(promise instanceof Awaitable) || !reported;
      reported = true;
      const beforehand = (): void => void (quiet && hush(promise));
      call.pending.resolve(rejection(error, mayBeAwaited && noted++ < 2 * MOST_CALLERS, beforehand));
    }
  }
}

/** For a call that has failed before it could return. */
export function rejected(error: Error): Promise<never> {
  noteCaller(error, rejected);
  return Promise.reject(error);
}

/** Keeps its rejection from being reported as unhandled. Whoever awaits it still gets the error. */
export function hush(promise: Promise<unknown>): void {
  promise.catch(() => {});
}

function bytesNow(operand: Operand): number {
  return operand instanceof ViewList
    ? operand.views.reduce((sum, view) => sum + view.byteLength, 0)
    : operand.byteLength;
}

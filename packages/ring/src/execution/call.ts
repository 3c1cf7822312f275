/** One call while it is queued or running, and the promise that its caller holds. */

import type { Limits } from "@silvic/sys";
import { type Region, ViewList } from "@silvic/sys/internal";
import { DEBUGGING } from "../diagnostics.js";
import { nameCall, type Signature } from "../protocol/frame.js";
import { MOST_CALLERS, noteCaller, rejection } from "./callers.js";
import { signatureOf, type Stage } from "./plan.js";

/** A call of several stages, each planned once the one before has run. It returns the call's result. */
export type Stages<T> = Generator<Stage, T, void>;

export interface CallLimits extends Limits {
  /** How messages spell the timeout, where it is what is left of a longer one. */
  within?: string;
  label?: string | undefined;
  background?: boolean | undefined;
}

/** A stage that is known when its call is made, and when it is to run: one of `WHEN`. */
export interface Foreseen {
  stage: Stage;
  when: number;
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
  /** All the stages of a call of several, where no result of one is needed to plan the next. */
  foreseen: Foreseen[] | undefined = undefined;
  /** For a call that lets peers read its array: how it takes that back when it fails, and which peer has done so. */
  lending: { revoke(): void; revokedBy(): number | undefined } | undefined = undefined;
  madeAt = 0;
  over = false;
  error: Error | undefined = undefined;
  /** Takes the listener off the call's signal. */
  detach: (() => void) | undefined = undefined;

  /** Noted only if the call outlasts the code that made it, as until then nothing can change them. */
  private sizes: [data: number, out: number] | undefined = undefined;
  private pending: { promise: Promise<T>; resolve(value: T | Promise<T>): void } | undefined = undefined;

  /** `data` and `out` are the caller's arrays, which must keep their sizes until the call is over. */
  constructor(
    readonly first: Stage,
    public result: T,
    readonly rest: Stages<T> | undefined,
    readonly limits: CallLimits | undefined,
    private readonly data: Region,
    private readonly out: Region,
  ) {}

  static single<T>(stage: Stage, result: T, limits: CallLimits | undefined): Call<T> {
    return new Call(stage, result, undefined, limits, stage.data, stage.out);
  }

  /** Runs `stages` up to the first, so whatever that checks or copies is done before this returns. */
  static staged<T>(stages: Stages<T>, held: Region, limits: CallLimits | undefined): Call<T> {
    return new Call(stages.next().value as Stage, undefined as T, stages, limits, held, held);
  }

  /** Says what its stages will be, and its result, so that it can run in the background. */
  foresee(stages: Foreseen[], result: T): this {
    [this.foreseen, this.result] = [stages, result];
    return this;
  }

  get signature(): Signature {
    return { ...signatureOf(this.first.plan, this.first.stretch), label: this.limits?.label };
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

  finish(): void {
    this.over = true;
    this.detach?.();
    this.pending?.resolve(this.result);
  }

  /**
   * Rejects them all without a storm of unhandled rejections. If the program awaits none of those that were queued, the
   * first is left to be reported, so that a failure never passes in silence.
   */
  static rejectAll(calls: readonly Call[], error: Error): void {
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
      const quiet = reported;
      const mayBeAwaited = isAwaited(promise) || !(promise instanceof Awaitable) || !reported;
      reported = true;
      const hush = (): void => void (quiet && promise.catch(() => {}));
      call.pending.resolve(rejection(error, mayBeAwaited && noted++ < 2 * MOST_CALLERS, hush));
    }
  }
}

/** For a call that has failed before it could return. */
export function rejected(error: Error): Promise<never> {
  noteCaller(error, rejected);
  return Promise.reject(error);
}

function bytesNow(region: Region): number {
  return region instanceof ViewList ? region.views.reduce((sum, view) => sum + view.byteLength, 0) : region.byteLength;
}

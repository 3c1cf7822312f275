/** One call while it is queued or running, and the promise that its caller holds. */

import type { Limits } from "@silvic/sys";
import { type Region, ViewList } from "@silvic/sys/internal";
import { nameCall, type Signature } from "@silvic/wire/internal";
import type { Stage } from "./plan.js";

/** A call of several stages, each planned once the one before has run. It returns the call's result. */
export type Stages<T> = Generator<Stage, T, void>;

export interface CallLimits extends Limits {
  /** How messages spell the timeout, where it is what is left of a longer one. */
  within?: string;
}

/** Knows whether anyone has asked for its outcome. */
class Awaitable<T> extends Promise<T> {
  declare heeded?: boolean;

  static override get [Symbol.species](): PromiseConstructor {
    return Promise;
  }

  override then<A = T, B = never>(
    fulfilled?: ((value: T) => A | PromiseLike<A>) | null,
    rejected?: ((reason: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    this.heeded = true;
    return super.then(fulfilled, rejected);
  }
}

export class Call<T = unknown> {
  readonly signature: Signature;
  /** For a send or a recv, whose signature says little. */
  label: string | undefined = undefined;
  madeAt = 0;
  over = false;
  error: Error | undefined = undefined;
  /** Takes the listener off the call's signal. */
  detach: (() => void) | undefined = undefined;

  /** Noted only if the call outlasts the code that made it, as until then nothing can change them. */
  private sizes: [data: number, out: number] | undefined = undefined;
  private pending: { promise: Promise<T>; resolve(value: T): void; reject(error: Error): void } | undefined = undefined;

  /** `data` and `out` are the caller's arrays, which must keep their sizes until the call is over. */
  constructor(
    readonly first: Stage,
    public result: T,
    readonly rest: Stages<T> | undefined,
    readonly limits: CallLimits | undefined,
    private readonly data: Region,
    private readonly out: Region,
  ) {
    this.signature = first.plan.signature;
  }

  static single<T>(stage: Stage, result: T, limits: CallLimits | undefined): Call<T> {
    return new Call(stage, result, undefined, limits, stage.data, stage.out);
  }

  /** Runs `stages` up to the first, so whatever that checks or copies is done before this returns. */
  static staged<T>(stages: Stages<T>, held: Region, limits: CallLimits | undefined): Call<T> {
    return new Call(stages.next().value as Stage, undefined as T, stages, limits, held, held);
  }

  get name(): string {
    return this.label ?? nameCall(this.signature);
  }

  get deadline(): number {
    return this.madeAt + (this.limits?.timeout ?? Infinity);
  }

  /** False if one of its arrays has been transferred or resized. */
  get intact(): boolean {
    return !this.sizes || (bytesNow(this.data) === this.sizes[0] && bytesNow(this.out) === this.sizes[1]);
  }

  /** A call that waits behind another gets a slower promise, which knows whether it is awaited. */
  promise(behindAnother: boolean): Promise<T> {
    if (!this.over) return this.pendingPromise(behindAnother);
    return this.error ? Promise.reject(this.error) : Promise.resolve(this.result);
  }

  private pendingPromise(behindAnother: boolean): Promise<T> {
    this.sizes = [this.data.byteLength, this.out.byteLength];
    let resolve!: (value: T) => void;
    let reject!: (error: Error) => void;
    const promise = new (behindAnother ? Awaitable : Promise)<T>((yes, no) => void ((resolve = yes), (reject = no)));
    this.pending = { promise, resolve, reject };
    return promise;
  }

  settle(error?: Error): void {
    this.over = true;
    this.error = error;
    this.detach?.();
    if (error) this.pending?.reject(error);
    else this.pending?.resolve(this.result);
  }

  /**
   * Rejects them all without a storm of unhandled rejections. If the program awaits none of those that were queued, the
   * first is left to be reported, so that a failure never passes in silence.
   */
  static rejectAll(calls: readonly Call[], error: Error): void {
    const promises = calls.flatMap(({ pending }) => (pending ? [pending.promise] : []));
    const heeded = promises.some((promise) => (promise as Awaitable<unknown>).heeded);
    for (const promise of promises.slice(heeded ? 0 : 1)) promise.catch(() => {});
    for (const call of calls) call.settle(error);
  }
}

function bytesNow(region: Region): number {
  return region instanceof ViewList ? region.views.reduce((sum, view) => sum + view.byteLength, 0) : region.byteLength;
}

/** A pool as programs see it. Its calls are typed from the module that the ranks load. */

import type { Group } from "@silvic/ring";

interface Limits {
  /** Milliseconds. Default: no limit on a call, and a minute for the start. */
  timeout?: number | undefined;
  signal?: AbortSignal | undefined;
}

export interface PoolOptions extends Limits {
  /** The number of ranks. Default: the usable cores. */
  world?: number | undefined;
  /** Default: `thread`. */
  runtime?: "thread" | "process" | undefined;
  /** Milliseconds that the other ranks get to return after one has failed, before they are replaced. Default: 5,000. */
  grace?: number | undefined;
}

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- with no module's type to go by, any arguments will do
export type AnyModule = Record<string, (group: Group, ...args: any[]) => unknown>;

type NameIn<M> = string &
  { [K in keyof M]: M[K] extends (group: Group, ...args: never) => unknown ? K : never }[keyof M];
type ArgumentsOf<F> = F extends (group: Group, ...args: infer A) => unknown ? A : never;
type ResultOf<F> = F extends (...args: never) => infer R ? Awaited<R> : never;

export interface Pool<M = AnyModule> extends AsyncDisposable {
  readonly world: number;
  /** Every rank runs `name(group, ...args)`. Resolves to their results, by rank. Calls run in the order made. */
  call<K extends NameIn<M>>(
    name: K,
    ...rest: [] extends ArgumentsOf<M[K]>
      ? [args?: Readonly<ArgumentsOf<M[K]>>, limits?: Limits]
      : [args: Readonly<ArgumentsOf<M[K]>>, limits?: Limits]
  ): Promise<ResultOf<M[K]>[]>;
  /** Finishes the calls that have been made, and ends the ranks. */
  close(): Promise<void>;
}

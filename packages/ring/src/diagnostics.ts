/** The `node:diagnostics_channel` channels. With no subscriber, each costs one test of a flag. */

import { channel } from "node:diagnostics_channel";
import type { SilvicError } from "@silvic/wire";

export const channels = {
  callStart: channel("silvic:call:start"),
  callEnd: channel("silvic:call:end"),
  link: channel("silvic:link"),
  warning: channel("silvic:warning"),
  failure: channel("silvic:failure"),
};

/** Set by `silvic run --inspect`. A rank may then stand at a breakpoint for any time, so no join or call times out. */
export const DEBUGGING = process.env.SILVIC_INTERNAL_DEBUGGING === "1";

export interface GroupEvent {
  /** "world" for the group that was joined; "world/3:1" for colour 1 of its call 3, a split. The same on all its ranks. */
  group: string;
  rank: number;
}

export interface CallEvent extends GroupEvent {
  sequence: number;
  collective: string;
  /** The call as messages quote it. */
  call: string;
  /** The peer of a send or a recv. */
  peer?: number | "any" | undefined;
  label?: string | undefined;
  /** These two only at the end. */
  milliseconds?: number;
  error?: SilvicError | undefined;
}

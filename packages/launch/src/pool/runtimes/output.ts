/** What a rank writes to stdout or stderr. It goes over the rank's channel, in order with its answers. */

export interface RankOutput {
  kind: "stdout" | "stderr";
  chunk: string | Uint8Array;
}

function ignore(): void {}

/** As with `console.log`, a reader that has gone, such as `head`, does not end the program. */
export function print({ kind, chunk }: RankOutput): void {
  const stream = process[kind];
  stream.write(chunk, (error) => {
    if (error && !stream.listeners("error").includes(ignore)) stream.once("error", ignore);
  });
}

/** Shows a run: progress on stderr, as a bar on a terminal and plain lines otherwise, and the summary on stdout. */

import type { createLogUpdate } from "log-update";
import { counted, printable } from "../phrases";
import type { News } from "./news";
import { describeLabel, formatMetric, formatSeconds, formatSummary, lossName, nameWorkers } from "./summary";

const BAR_WIDTH = 20;
const REDRAW_MS = 100;

/** Without a terminal, a line comes every tenth of the rounds, and at least this often. */
const LINE_MS = 30_000;

export class Display {
  private plan = { from: 0, to: 0, began: 0, metric: "" };
  private shown = 0;
  private saved: { path: string; rounds: number } | undefined;

  private constructor(
    private readonly json: boolean,
    private readonly bar: ReturnType<typeof createLogUpdate> | undefined,
  ) {}

  /** The bar's library takes as long to load as all the rest, so only a terminal pays for it. */
  static async open(json: boolean): Promise<Display> {
    // A terminal that gives its size as 0, as those of some CI runners do, would be shown no bar.
    const drawable = process.stderr.isTTY && process.stderr.rows > 0 && process.env.TERM !== "dumb";
    const library = drawable ? await import("log-update") : undefined;
    return new Display(json, library?.createLogUpdate(process.stderr, { showCursor: true }));
  }

  show(news: News): void {
    switch (news.kind) {
      case "reading":
        return this.say(`Reading ${printable(news.path)} with ${counted(news.workers, "worker")}`);
      case "regrouped":
        this.bar?.done();
        return this.say(
          `${news.lost.length > 0 ? `Lost ${nameWorkers(news.lost)}. ` : ""}Going on with ${counted(news.workers, "worker")}`,
        );
      case "notice":
        return this.say(`warning: ${printable(news.message)}`);
      case "boosting": {
        const { label, rows, from, to } = news;
        this.plan = {
          from,
          to,
          began: performance.now(),
          metric: `${rows.valid ? "held-out" : "training"} ${lossName(label)}`,
        };
        const resuming = from > 0 ? `, resuming after round ${from}` : "";
        return this.say(`Training ${describeLabel(label)}, with ${counted(rows.train, "row")}${resuming}`);
      }
      case "round":
        return this.progress(news.round, news.loss);
      case "saved":
        this.saved = news;
        return;
      case "stopped":
        return this.end();
      case "failed":
        return;
      case "done":
        this.saved = undefined;
        this.bar?.clear();
        process.stdout.write(this.json ? `${JSON.stringify(news.summary)}\n` : `\n${formatSummary(news.summary)}`);
    }
  }

  /** Leaves the bar where it is, and says how to go on if the run was cut short. */
  end(): void {
    this.bar?.done();
    if (this.saved)
      this.say(`Saved ${counted(this.saved.rounds, "round")} in ${this.saved.path}; the same command resumes`);
    this.saved = undefined;
  }

  private progress(round: number, loss: number): void {
    const { from, to, began, metric } = this.plan;
    const now = performance.now();
    const milestone = round === from + 1 || round === to || round % Math.ceil(to / 10) === 0;
    if (!milestone && now - this.shown < (this.bar ? REDRAW_MS : LINE_MS)) return;
    this.shown = now;
    const left = formatSeconds((((now - began) / (round - from)) * (to - round)) / 1000);
    const text = `round ${round}/${to}  ${metric} ${formatMetric(loss)}  ${left} left`;
    if (this.bar) this.bar(`${"█".repeat(Math.round((BAR_WIDTH * round) / to)).padEnd(BAR_WIDTH, "░")} ${text}`);
    else this.say(text);
  }

  private say(line: string): void {
    process.stderr.write(`${line}\n`);
  }
}

/** The report: one HTML page with no script and nothing to fetch. */

import type { Round } from "../model/model";
import { figure } from "../phrases";
import type { Summary } from "./news";
import { columnRows, facts, formatMetric, formatSeconds, formatShare, lossName } from "./summary";

/** Markup made by the tag below. Anything else that is put in a template is text, and is escaped. */
class Markup {
  constructor(readonly source: string) {}
}

type Part = string | number | Markup | readonly Markup[];

function markup(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  const render = (part: Part): string => {
    if (part instanceof Markup) return part.source;
    if (typeof part === "object") return part.map(render).join("\n");
    return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
  };
  return new Markup(strings.reduce((all, text, i) => all + render(parts[i - 1]!) + text));
}

const STYLE = new Markup(`
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 760px; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 1.8em; font-size: 1.15em }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; padding: .25em .8em .25em 0; border-bottom: 1px solid #8884 }
td { overflow-wrap: anywhere } .n { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
.bar { width: 35%; white-space: nowrap } .bar span { display: inline-block; height: .8em }
.key { display: inline-block; width: .8em; height: .8em; margin: 0 .3em }
.a { background: #3b78c4; stroke: #3b78c4 } .b { background: #e08a1e; stroke: #e08a1e } .c { background: #999 }
svg { width: 100% } svg text { fill: currentColor; font-size: 12px } svg line { stroke: #8884 }
polyline { fill: none; stroke-width: 2; stroke-linecap: round }`);

export function renderPage(summary: Summary, rounds: readonly Round[]): string {
  const columns = columnRows(summary).sort((a, b) => (b.share ?? -1) - (a.share ?? -1));
  const longest = Math.max(...summary.workers.map((each) => each.computing + each.communicating + each.waiting));
  const bar = (shade: string, part: number): Markup =>
    markup`<span class="${shade}" style="width:${(100 * part || 0).toFixed(1)}%"></span>`;
  const key = (shade: string, name: string): Markup => markup`<span class="key ${shade}"></span>${name}`;
  const title = `Training report: ${summary.label.name}`;
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title><style>${STYLE}</style></head><body>
<h1>${title}</h1>
<table>${facts(summary).map(([name, value]) => markup`<tr><th>${name}</th><td>${value}</td></tr>`)}</table>
<h2>Learning curves: ${lossName(summary.label)} by round</h2>
<p>${key("a", "training")} ${summary.metrics ? key("b", "held out") : ""}</p>
${curves(rounds)}
<h2>Each worker's time while boosting</h2>
<table><tr><th>Worker</th><th class="n">${key("a", "Computing")}</th><th class="n">${key("b", "Communicating")}</th>
<th class="n">${key("c", "Waiting")}</th><th class="n">Memory</th><th></th></tr>
${summary.workers.map(({ computing, communicating, waiting, peakMemory }, rank) => {
  const times = [computing, communicating, waiting].map((time) => markup`<td class="n">${formatSeconds(time)}</td>`);
  const bars = markup`${bar("a", computing / longest)}${bar("b", communicating / longest)}${bar("c", waiting / longest)}`;
  return markup`<tr><td>${rank}</td>${times}<td class="n">${Math.round(peakMemory / 1e6)} MB</td><td class="bar">${bars}</td></tr>`;
})}</table>
<h2>Columns, by their share of all gain</h2>
<table><tr><th>Column</th><th>Read as</th><th class="n">Missing</th><th class="n">Importance</th><th></th></tr>
${columns.map(
  ({
    name,
    readAs,
    missing,
    share,
  }) => markup`<tr><td>${name}</td><td>${readAs}</td><td class="n">${figure(missing)}</td>
<td class="n">${formatShare(share)}</td><td class="bar">${bar("a", (share ?? 0) / columns[0]!.share!)}</td></tr>`,
)}</table>
</body></html>
`.source;
}

const PLOT = { width: 760, height: 280, left: 90, right: 740, top: 10, bottom: 250 };

function curves(rounds: readonly Round[]): Markup {
  const series = [rounds.map((each) => each.trainLoss), rounds.map((each) => each.validLoss ?? NaN)];
  const all = series.flat().filter(Number.isFinite);
  const [low, high] = [all.reduce((a, b) => Math.min(a, b), Infinity), all.reduce((a, b) => Math.max(a, b), 0)];
  const x = (round: number): string => (PLOT.left + ((PLOT.right - PLOT.left) * round) / rounds.length).toFixed(1);
  const y = (loss: number): string =>
    (PLOT.bottom - ((PLOT.bottom - PLOT.top) * (loss - low)) / (high - low || 1)).toFixed(1);
  const ticks = [0, 0.25, 0.5, 0.75, 1].map((part) => {
    const [loss, round] = [low + part * (high - low), Math.round(part * rounds.length)];
    return markup`<line x1="${PLOT.left}" x2="${PLOT.right}" y1="${y(loss)}" y2="${y(loss)}"/>
<text x="${PLOT.left - 8}" y="${y(loss)}" dy="4" text-anchor="end">${formatMetric(loss)}</text>
<text x="${x(round)}" y="${PLOT.bottom + 20}" text-anchor="middle">${round}</text>`;
  });
  const lines = series.map((losses, i) => {
    const points = losses.flatMap((loss, round) => (Number.isFinite(loss) ? [`${x(round + 1)},${y(loss)}`] : []));
    // The first point comes twice, so that a single round still shows as a dot.
    return markup`<polyline class="${i === 0 ? "a" : "b"}" points="${points[0] ?? ""} ${points.join(" ")}"/>`;
  });
  return markup`<svg viewBox="0 0 ${PLOT.width} ${PLOT.height}" role="img" aria-label="Loss by round">${ticks}${lines}</svg>`;
}

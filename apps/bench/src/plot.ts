/** One SVG for all races: time and bus bandwidth against size, side by side, a row for each race. */

import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { nameBytes } from "./figures.js";
import type { Race } from "./races.js";

const [WIDTH, HEIGHT, TITLE] = [460, 220, 30];
const COLOURS = { ours: "#1565c0", theirs: "#d9730d" };

/** The bytes that each link must carry, for each byte of the array, so that collectives and worlds can be compared. */
function busFactor({ task, world }: Race): number {
  return task === "broadcast" ? 1 : ((task === "allreduce" ? 2 : 1) * (world - 1)) / world;
}

function panel(
  race: Race,
  label: string,
  type: "log" | "linear",
  figure: (microseconds: number, bytes: number) => number,
): string {
  const { document } = parseHTML("<html></html>") as unknown as { document: never };
  const lines = (["theirs", "ours"] as const).map((side) => {
    const points = race.sizes.map((bytes, at) => [Math.log2(bytes), figure(race[side].best[at]!, bytes)]);
    return Plot.line(points, { stroke: COLOURS[side], marker: "circle" });
  });
  // Not a log scale, which would leave some of these ticks without a label.
  const x = {
    ticks: race.sizes.map(Math.log2),
    tickFormat: (power: number) => nameBytes(2 ** power),
    label: null,
    inset: 14,
  };
  const y = { type, label, grid: true, nice: true, zero: type === "linear", ticks: 5, tickFormat: ",~f" };
  const chart = Plot.plot({
    document,
    width: WIDTH,
    height: HEIGHT,
    marginLeft: 60,
    marginTop: 28,
    x,
    y,
    marks: lines,
  }) as { outerHTML: string };
  return chart.outerHTML;
}

export function plotOf(races: readonly Race[]): string {
  const rows = races.map((race, row) => {
    const key = `<tspan fill="${COLOURS.ours}">silvic</tspan> beside <tspan fill="${COLOURS.theirs}">${race.peer}</tspan>`;
    const bandwidth = panel(
      race,
      "bus bandwidth, GB/s",
      "linear",
      (time, bytes) => (busFactor(race) * bytes) / time / 1000,
    );
    return `<g transform="translate(0 ${row * (HEIGHT + TITLE)})">
<text x="10" y="22" font-size="13" font-weight="bold">${race.title}: ${key}</text>
<g transform="translate(0 ${TITLE})">${panel(race, "time, µs", "log", (time) => time)}</g>
<g transform="translate(${WIDTH} ${TITLE})">${bandwidth}</g></g>`;
  });
  const size = `width="${2 * WIDTH}" height="${races.length * (HEIGHT + TITLE)}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" color="#222"><rect ${size} fill="white"/>\n${rows.join("\n")}\n</svg>\n`;
}

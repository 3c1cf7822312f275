/** Allreduce across links that cost something: plain, encrypted, compressed and reordered. Each figure is of the best run. */

import { launch } from "@silvic/launch";
import { type Check, figure, least, repeat } from "../checks.js";
import { beside, RANK_PROGRAM, resultsIn } from "../contenders.js";
import { KiB, MiB } from "../figures.js";
import { ENCRYPTED, openMpiOn, oursOn, rateOf, withHosts } from "./links.js";
import { costOf } from "./model.js";

const LARGE = 16 * MiB;
const given = (options: object): Record<string, string> => ({ BENCH_OPTIONS: JSON.stringify(options) });

/** The least of each figure, in milliseconds, where `measures` give microseconds. */
async function bestOf(runs: number, label: string, measures: (() => Promise<number[]>)[]): Promise<number[]> {
  const all = await repeat(runs, label, async () => {
    const found = [];
    for (const measure of measures) found.push(...(await measure()));
    return found;
  });
  return all.map((times) => least(times) / 1000);
}

export const shaped: Check = (runs) =>
  withHosts(4, "shaped", async (hosts) => {
    const [perByte = 0, plain = 0, encrypted = 0, compressed = 0] = await bestOf(runs, "4 shaped hosts", [
      async () => [1 / (await rateOf(hosts))],
      ...[{}, ENCRYPTED, given({ compress: "bfloat16" })].map((env) => () => oursOn(hosts, "allreduce", LARGE, env)),
    ]);
    const limit = 1.5 * LARGE * perByte;
    return [
      figure("4 hosts, 1 Gbit/s, 16 MiB: the ring's limit", limit, "ms"),
      figure("plain", plain, "ms"),
      figure("the limit ÷ plain", limit / plain),
      figure("the limit ÷ encrypted", limit / encrypted),
      figure("plain ÷ compressed", plain / compressed),
      figure("the model ÷ plain", (costOf(4, 1, LARGE, {}).bytes * perByte) / plain),
      figure("the model ÷ compressed", (costOf(4, 1, LARGE, { compress: true }).bytes * perByte) / compressed),
    ];
  });

export const twoHosts: Check = (runs, folder) =>
  withHosts(2, "shaped", async (hosts) => {
    const figures = [];
    for (const [name, order] of Object.entries({ "in blocks": [0, 0, 1, 1], interleaved: [0, 1, 0, 1] })) {
      const places = order.map((at) => hosts[at]!);
      const [perByte = 0, plain = 0, ours = 0, theirs = 0] = await bestOf(runs, `2 hosts, ${name}`, [
        async () => [1 / (await rateOf(hosts))],
        () => oursOn(places, "allreduce", LARGE),
        () => oursOn(places, "allreduce", LARGE, given({ reorder: true })),
        () => openMpiOn(places, LARGE, folder),
      ]);
      const cost = (reorder: boolean): number =>
        costOf(2, 2, LARGE, { reorder, interleaved: order[1] === 1 }).bytes * perByte;
      figures.push(
        figure(`2 hosts of 2 ranks, ${name}, 1 Gbit/s, 16 MiB: reordered`, ours, "ms"),
        figure("without reorder", plain, "ms"),
        figure("one copy each way ÷ reordered", (LARGE * perByte) / ours),
        figure("Open MPI ÷ reordered", theirs / ours),
        figure("the model ÷ reordered", cost(true) / ours),
        figure("the model ÷ without reorder", cost(false) / plain),
      );
    }
    return figures;
  });

export const delayed: Check = (runs, folder) =>
  withHosts(8, "delayed", async (hosts) => {
    const bytes = 64 * KiB;
    const [trip = 0, plain = 0, ours = 0, theirs = 0] = await bestOf(runs, "8 delayed hosts", [
      () => oursOn(hosts.slice(0, 2), "pingPong", 8),
      () => oursOn(hosts, "allreduce", bytes),
      () => oursOn(hosts, "allreduce", bytes, given({ reorder: true })),
      () => openMpiOn(hosts, bytes, folder),
    ]);
    const cost = (reorder: boolean): number => (costOf(8, 1, bytes, { reorder }).steps * trip) / 2;
    return [
      figure("8 hosts, 64 KiB: the delay one way", trip / 2, "ms"),
      figure("reordered", ours, "ms"),
      figure("without reorder", plain, "ms"),
      figure("Open MPI ÷ reordered", theirs / ours),
      figure("the model ÷ reordered", cost(true) / ours),
      figure("the model ÷ without reorder", cost(false) / plain),
    ];
  });

export const encryption: Check = async (runs) => {
  const onLoopback =
    (env: Record<string, string>, ...words: string[]) =>
    async () => {
      const lines: string[] = [];
      await launch([process.execPath, ...words, `${LARGE}`], { world: 2, env, onLine: ({ line }) => lines.push(line) });
      return resultsIn(lines.join("\n"));
    };
  const [ours = 0, bare = 0] = await bestOf(runs, "encryption", [
    onLoopback(ENCRYPTED, RANK_PROGRAM, "allreduce"),
    onLoopback({}, beside("ranks/bare-tls.js")),
  ]);
  return [
    figure("encrypted, 2 ranks on loopback, 16 MiB", ours, "ms"),
    figure("a bare TLS exchange ÷ that", bare / ours),
  ];
};

/** 60 MB each way is half a second at 1 Gbit/s. */
export const overlap: Check = (runs) =>
  withHosts(2, "shaped", async (hosts) => {
    const [call = 0, work = 0, both = 0] = (await repeat(runs, "overlap", () => oursOn(hosts, "overlap", 6e7))).map(
      least,
    );
    return [
      figure("an allreduce on a shaped link", call, "ms"),
      figure("computing", work, "ms"),
      figure("both, with the allreduce in the background", both, "ms"),
    ];
  });

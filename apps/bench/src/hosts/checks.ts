/** `--hosts` against real OpenSSH: how soon a job starts, what a change sends, and how fast a `map` runs. */

import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { copyFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { cleanUp, installSilvic, makeSshMachines, whyNoSsh, writeFiles } from "@silvic/testkit";
import { type Check, type Figure, figure, least, repeat } from "../checks.js";
import { beside, Missing } from "../contenders.js";
import { median } from "../figures.js";

const [FILES, CHANGED_BYTES] = [10_000, 1_000_000];

const ONE = "a:1";
const FOUR = "a:1,b:1,c:1,d:1";

/** Stands for a distant host, or a slow login. */
const SLOW_SSH = `sh -c 'sleep 1; exec ssh "$@"' sh`;

const PROGRAMS = {
  "empty.js": "",
  "join.js":
    'import { join } from "@silvic/ring"; const group = await join(); await group.barrier(); await group.close();',
};

export const hosts: Check = async (runs) => {
  const why = whyNoSsh();
  if (why) throw new Missing(why);
  return measure(runs).finally(cleanUp);
};

async function measure(runs: number): Promise<Figure[]> {
  const { laptop, machines } = await makeSshMachines({ a: {}, b: {}, c: {}, d: {} });
  const cwd = join(laptop.folder, "app");
  const silvic = installSilvic(cwd);
  fill(join(cwd, "node_modules"));
  writeFiles(cwd, PROGRAMS);
  copyFileSync(beside("hosts/work.js"), join(cwd, "work.js"));

  const [ip, ...enter] = laptop.network.enter;
  const onLaptop = async (...words: string[]): Promise<string> =>
    (await promisify(execFile)(ip!, [...enter, ...words], { cwd, env: laptop.env, timeout: 120_000 })).stdout;
  async function timed(...words: string[]): Promise<number> {
    const start = performance.now();
    await onLaptop(...words);
    return performance.now() - start;
  }
  const job = (list: string, ...words: string[]): Promise<number> =>
    timed(process.execPath, silvic, "run", "--hosts", list, ...words);
  async function bytesOfJob(): Promise<number> {
    const before = machines[0]!.traffic();
    await job(ONE, "empty.js");
    return machines[0]!.traffic() - before;
  }

  const first = await job(FOUR, "empty.js");
  const starts = {
    "`ssh host node -e 0`": () => timed("ssh", "a", "node", "-e", "0"),
    "an empty program on one host": () => job(ONE, "empty.js"),
    "an empty program on four hosts": () => job(FOUR, "empty.js"),
    "a join and a barrier on four hosts": () => job(FOUR, "join.js"),
    "an empty program on four hosts whose logins each wait 1 s": () => job(FOUR, "--ssh", SLOW_SSH, "empty.js"),
  };
  const times = await repeat(runs, "starts", async () => {
    const run = [];
    for (const start of Object.values(starts)) run.push(await start());
    return run;
  });
  const [unchanged = [], changed = []] = await repeat(runs, "bytes", async () => {
    const idle = await bytesOfJob();
    writeFileSync(join(cwd, "node_modules/package-0/changed.bin"), randomBytes(CHANGED_BYTES));
    return [idle, await bytesOfJob()];
  });
  const steps = (await onLaptop(process.execPath, "work.js")).trim();
  const mapOn = async (...list: string[]): Promise<number> =>
    Number(await onLaptop(process.execPath, "work.js", steps, ...list));
  const [local = [], remote = []] = await repeat(runs, "map", async () => [await mapOn(), await mapOn("a:1", "b:1")]);

  const bestAndMedian = (name: string, values: number[]): Figure[] => [
    figure(`${name}, best`, least(values), "ms"),
    figure(`${name}, median`, median(values), "ms"),
  ];
  return [
    figure("the first job on four hosts, which sends all files", first, "ms"),
    ...Object.keys(starts).flatMap((name, at) => bestAndMedian(name, times[at]!)),
    figure("on the wire for one host, with nothing changed", median(unchanged) / 1000, "kB"),
    figure(`the same with one changed file of ${CHANGED_BYTES / 1000} kB`, median(changed) / 1000, "kB"),
    ...bestAndMedian("map on two local processes", local),
    ...bestAndMedian("map on two hosts", remote),
    figure("map, the local time ÷ the hosts', best", least(local) / least(remote)),
    figure("map, the local time ÷ the hosts', median", median(local) / median(remote)),
  ];
}

/** Adds packages of twenty files, of 4 kB each, until there are `FILES`. */
function fill(packages: string): void {
  const have = readdirSync(packages, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile()).length;
  for (let file = 0; file < FILES - have; file++)
    writeFiles(packages, {
      [`package-${Math.floor(file / 20)}/lib/file-${file % 20}.js`]: randomBytes(2000).toString("hex"),
    });
}

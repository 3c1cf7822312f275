import { hasNative, reports, startRanks, whyNoHosts } from "@silvic/testkit";
import { expect, test } from "vitest";

const SOURCE = `
  const group = await ring.join();
  const array = await group.allreduce(new Float32Array(1_000_003).fill(rank + 1));
  report([array.at(-1), group.describe().links.map(({ transport }) => transport).join()]);`;

function run({ skip }, prefixOf) {
  const why = hasNative ? whyNoHosts() : "it needs the native back end";
  skip(why !== undefined, why);
  return reports(startRanks(3, SOURCE, (rank) => ({ prefix: prefixOf(rank), env: { SILVIC_HOST: "127.0.0.1" } })));
}

test("a rank that shares the host's name but not its processes is linked by TCP, and the others by memory", async (context) => {
  const apart = ["unshare", "--pid", "--kill-child", "--mount-proc"];
  expect(await run(context, (rank) => (rank === 2 ? apart : []))).toEqual([
    [6, "shm,tcp"],
    [6, "shm,tcp"],
    [6, "tcp,tcp"],
  ]);
});

test("a full /dev/shm makes no difference", async (context) => {
  const full = ["unshare", "--mount", "sh", "-c", 'mount -t tmpfs -o size=4k,ro none /dev/shm && exec "$@"', "sh"];
  expect(await run(context, () => full)).toEqual(Array(3).fill([6, "shm,shm"]));
});

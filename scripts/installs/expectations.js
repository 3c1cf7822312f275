/** What must work in a project, however silvic came to be installed there. */

import assert from "node:assert/strict";

export async function expectLibraryWorks(project, specifier, env) {
  assert.deepEqual(await project.run(["node", "use-library.js", specifier], env), { stdout: "done\n", stderr: "" });
}

export async function expectRanksMeet(project, env) {
  const program = `
    import { join } from "@silvic/ring";
    const group = await join();
    console.log("total", await group.allreduce(group.rank + 1), group.describe().backend);
    await group.close();
  `;
  project.write("rank.js", program);
  const { stdout } = await project.run(["silvic", "run", "-n", "2", "rank.js"], env);
  assert.equal(stdout.match(/total 3 native/g)?.length, 2, stdout);
}

export async function expectTrainerLearns(project, env, trainer = "@silvic/trainer") {
  const rows = Array.from({ length: 1000 }, (_, row) => `${row % 10},${row % 7},${row % 10 < 4 ? "no" : "yes"}\n`);
  project.write("known.csv", `x,noise,big\n${rows.join("")}`);
  project.write("new.csv", "x,noise\n1,3\n8,3\n");
  await project.run(["silvic-train", "train", "known.csv", "--label=big", "--workers=2", "--rounds=40"], env);
  const { stdout } = await project.run(["silvic-train", "predict", "model.txt", "new.csv"], env);
  const [header, small, big] = stdout.split("\n");
  assert.equal(header, "p_yes");
  assert.ok(Number(small) < 0.1 && Number(big) > 0.9, stdout);
  const program = `
    const { model } = await (await import("${trainer}")).train("known.csv", { label: "big", workers: 2, rounds: 40 });
    console.log(model.predict([{ x: 8, noise: 3 }])[0].p_yes);
  `;
  assert.equal((await project.run(["node", "--input-type=module", "-e", program], env)).stdout, `${big}\n`);
}

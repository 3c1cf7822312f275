/** A busy program may hear the workers' first news only after they have finished. */

import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { launch } from "@silvic/launch";
import { expect, test, vi } from "vitest";
import { NEWS } from "../src/report/news";
import { jobOf } from "../src/run/job";
import { runWorkers } from "../src/run/workers";

vi.mock("@silvic/launch", { spy: true });

test("late news does not remove the result, and no folder is left", async () => {
  let files: string[] = [];
  vi.mocked(launch).mockImplementation(async (command, { onLine }) => {
    files = command.slice(-2);
    mkdirSync(dirname(files[1]), { recursive: true });
    writeFileSync(files[1], '{"text":"the model"}');
    onLine({ line: `${NEWS}{"kind":"reading"}` });
  });
  const { job } = jobOf("data.csv", { label: "y" });
  expect(await runWorkers(job, 1, () => {})).toEqual({ text: "the model" });
  expect(files.map(dirname).filter(existsSync)).toEqual([]);
});

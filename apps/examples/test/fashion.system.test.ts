import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { launch } from "@silvic/launch";
import { expect, onTestFinished, test } from "vitest";

test("fashion.js resumes from its checkpoint, outlives rank 0, and reaches 85%", async ({ skip }) => {
  skip(
    !existsSync("/usr/share/datasets/fashion-mnist") && !process.env.SILVIC_TEST_REQUIRE,
    "it needs Debian's dataset-fashion-mnist",
  );
  const folder = mkdtempSync(join(tmpdir(), "silvic-fashion-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const program = fileURLToPath(new URL("../fashion.js", import.meta.url));
  const [pids, lines] = [[], []];
  function onLine({ rank, line }) {
    if (/^\d+$/.test(line)) pids[rank] = Number(line);
    else if (lines.push(line) === 2) process.kill(pids[0], "SIGKILL");
  }
  for (const epochs of ["1", "3"]) {
    const command = ["sh", "-c", 'echo $$; exec "$@"', "sh", process.execPath, program, "--epochs", epochs];
    await launch(command, { world: 2, minWorld: 1, cwd: folder, onLine });
  }
  expect(lines[1]).toMatch(/^epoch 2: .* on 2$/);
  expect(Number(/^epoch 3: (\S+)% .* on 1$/.exec(lines.at(-1))[1])).toBeGreaterThan(85);
});

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { BACKENDS, hasNative, Program, temporaryFolder } from "@silvic/testkit";
import { build } from "esbuild";
import { expect, test } from "vitest";

const PACKAGE = fileURLToPath(new URL("..", import.meta.url));

test("SILVIC_BACKEND may have spaces around it", async () => {
  const program = new Program("report(sys.backend())", { env: { SILVIC_BACKEND: ` ${BACKENDS[0]} ` } });
  expect(await program.next()).toBe(BACKENDS[0]);
});

test.each(["esm", "cjs"])("a program bundled as %s is told so, and the remedy works", async (format) => {
  const outfile = join(temporaryFolder(), format === "esm" ? "program.mjs" : "program.cjs");
  const stdin = { contents: 'import { backend } from "@silvic/sys"; console.log(backend());', resolveDir: PACKAGE };
  await build({ stdin, bundle: true, platform: "node", format, outfile, logLevel: "error", tsconfigRaw: {} });
  const run = (env) => spawnSync(process.execPath, [outfile], { encoding: "utf8", env });

  const { stdout, stderr } = run({});
  expect(stdout).toBe("portable\n");
  expect(stderr).not.toContain("compiler");
  const [, addon] = /this program is bundled .* set SILVIC_ADDON to a copy of the file @silvic\/sys\/(\S+),/.exec(
    stderr,
  );
  if (hasNative) expect(run({ SILVIC_ADDON: join(PACKAGE, addon) })).toMatchObject({ stdout: "native\n", stderr: "" });
});

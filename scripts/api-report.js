/**
 * Compares the declarations of each entry point, as built, with its report in api/, so that a change shows in review.
 * Everything public must have a doc comment. With --update, rewrites the reports.
 */

import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { CompilerState, Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { published, root } from "./workspace.js";

const { update } = parseArgs({ options: { update: { type: "boolean", default: false } } }).values;
const reportFolder = join(root, "api");
const reportTempFolder = mkdtempSync(join(tmpdir(), "silvic-api-"));
mkdirSync(reportFolder, { recursive: true });

const entries = published.flatMap(({ name, folder, manifest }) => [
  { name, folder, entry: join(folder, "dist/types/index.d.ts") },
  ...(manifest.exports["./internal"]
    ? [{ name: `${name}-internal`, folder, entry: join(folder, "dist/types/internal.d.ts") }]
    : []),
]);
const overrideTsconfig = { extends: join(root, "tsconfig.base.json"), files: entries.map(({ entry }) => entry) };
let compilerState;

for (const { name, folder, entry } of entries) {
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, "package.json"),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: entry,
      compiler: { overrideTsconfig },
      newlineKind: "lf",
      // A type that is not exported by name is still public when an export mentions it.
      apiReport: { enabled: true, reportFileName: name, reportFolder, reportTempFolder, includeForgottenExports: true },
      messages: { compilerMessageReporting: { default: { logLevel: "error" } } },
    },
  });
  compilerState ??= CompilerState.create(config);
  const { apiReportChanged, errorCount } = Extractor.invoke(config, {
    compilerState,
    localBuild: update,
    printApiReportDiff: !update,
    messageCallback(message) {
      message.handled = message.logLevel !== "error" && message.messageId !== "console-api-report-diff";
    },
  });
  const stale = apiReportChanged && !update;
  const state = stale ? "is stale; run `pnpm api:update`" : apiReportChanged ? "was rewritten" : "is up to date";
  console.log(`api/${name}.api.md ${state}`);
  const report = readFileSync(join(reportFolder, `${name}.api.md`), "utf8");
  const undocumented = !name.endsWith("-internal") && /\(undocumented\)|\(No @packageDocumentation/.test(report);
  if (undocumented) console.log(`api/${name}.api.md marks something public as undocumented; give it a doc comment`);
  if (stale || undocumented || errorCount > 0) process.exitCode = 1;
}
rmSync(reportTempFolder, { recursive: true });

import { defineConfig } from "vitest/config";
import { DECIDING } from "../../stryker.config.js";

export default defineConfig({
  test: {
    include: Object.keys(DECIDING).map((name) => `packages/ring/test/${name}.test.ts`),
    server: { deps: { external: [/\/dist\//] } },
  },
});

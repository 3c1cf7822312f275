import { program } from "../../tsup.base";

export default program([
  "src/main.ts",
  "src/hosts/work.ts",
  "src/pool/{work,link-work}.ts",
  "src/tasks/{work,moving-work,fresh,fresh-work}.ts",
  "src/ranks/{main,real-loop,survivor,bare-tls,stopwatch,calls}.ts",
]);

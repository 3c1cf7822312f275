import { program } from "../../tsup.base";

export default program([
  "src/index.ts",
  "src/simulate.ts",
  "src/chaos.ts",
  "src/random-programs.ts",
  "src/random-programs/rank.ts",
]);

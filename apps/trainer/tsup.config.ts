import { program } from "../../tsup.base";

// Workers are started by the name `rank-main.js`.
export default {
  ...program([]),
  entry: { index: "src/index.ts", main: "src/main.ts", "rank-main": "src/run/rank-main.ts" },
  clean: ["!types/**"],
};

import { program } from "../../tsup.base";

export default program(["src/index.ts", "src/simulate.ts", "src/chaos.ts"]);

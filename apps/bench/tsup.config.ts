import { program } from "../../tsup.base";

export default program(["src/main.ts", "src/ranks/main.ts", "src/ranks/real-loop.ts"]);

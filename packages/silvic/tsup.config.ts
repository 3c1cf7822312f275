import { library } from "../../tsup.base";

// Each entry only names another package's exports, so there is no code to share between them.
export default library(["src/*.ts"], { splitting: false, shims: false });

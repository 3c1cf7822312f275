/** The platforms whose addon a release ships. */

/** Node-API's functions are in the program that loads the addon. */
const MACOS_FLAGS = ["-Wl,-undefined,dynamic_lookup"];

/** The names are those that src/native/addon.ts looks for. glibc 2.17 is older than any that Node 20 runs on. */
export const TARGETS = [
  { name: "linux-x64", triple: "x86_64-linux-gnu.2.17" },
  { name: "linux-arm64", triple: "aarch64-linux-gnu.2.17" },
  { name: "linux-x64-musl", triple: "x86_64-linux-musl" },
  { name: "linux-arm64-musl", triple: "aarch64-linux-musl" },
  { name: "darwin-x64", triple: "x86_64-macos.11.0", flags: MACOS_FLAGS },
  { name: "darwin-arm64", triple: "aarch64-macos.11.0", flags: MACOS_FLAGS },
];

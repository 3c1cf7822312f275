/** The program that runs this code. The other three offer Node's modules too, each with gaps that an error should name. */

const name = (["Bun", "Deno", "Electron"] as const).find((other) => process.versions[other.toLowerCase()]) ?? "Node";

export const JS_RUNTIME = {
  name,
  /** The name with its version, such as "Deno 2.9.6". */
  title: `${name} ${process.versions[name.toLowerCase()]}`,
  /** Bun and Deno have their own versions of Node's modules. */
  hasNodeInside: name === "Node" || name === "Electron",
} as const;

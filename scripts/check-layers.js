/** Checks that imports point down only, through a package's exports, and that the manifests say the same. */

import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative, resolve, sep } from "node:path";
import ts from "typescript";
import { published, readManifest, root } from "./workspace.js";

/** What each published package may depend on, and whether it may use Node's modules and other people's packages. */
const LAYERS = {
  wire: { below: [], node: false, thirdParty: false },
  sys: { below: [], node: true, thirdParty: false },
  rendezvous: { below: ["wire", "sys"], node: true, thirdParty: false },
  ring: { below: ["rendezvous", "wire", "sys"], node: true, thirdParty: false },
  launch: { below: ["ring"], node: true, thirdParty: true },
  trainer: { below: ["launch", "ring"], node: true, thirdParty: true },
};

/** Published as `~X.Y.Z`: a patch is picked up with no release, and a minor, which may change `./internal`, is not. */
const SIBLING_RANGE = "workspace:~";

const SCOPE = "@silvic/";

function dependencyProblem(layer, name, range) {
  if (name.startsWith(SCOPE)) {
    if (!layer.below.includes(name.slice(SCOPE.length))) return "it is not a layer below";
    return range === SIBLING_RANGE ? undefined : `its range must be ${SIBLING_RANGE}`;
  }
  if (!layer.thirdParty) return "this layer takes no third-party dependency";
  if (readManifest(root).dependencies[name] !== range) return `for git installs, the root must depend on ${range} too`;
}

function importProblem(layer, { folder, manifest }, file, specifier) {
  if (specifier.startsWith(".")) {
    return resolve(dirname(file), specifier).startsWith(folder + sep) ? undefined : "it is outside the package";
  }
  if (isBuiltin(specifier)) return layer.node ? undefined : "this layer runs in browsers";
  const [, name, subpath] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier);
  if (!manifest.dependencies?.[name]) return "it is not among the dependencies";
  const sibling = published.find((other) => other.manifest.name === name);
  if (sibling && !sibling.manifest.exports?.[`.${subpath}`]) return `${name} does not export it`;
}

function* problemsOf(one) {
  const layer = LAYERS[one.name];
  if (!layer) return yield `${one.name} is published, but has no layer in scripts/check-layers.js`;
  const { dependencies, peerDependencies, optionalDependencies } = one.manifest;
  for (const [name, range] of Object.entries({ ...dependencies, ...peerDependencies, ...optionalDependencies })) {
    const problem = dependencyProblem(layer, name, range);
    if (problem) yield `${one.name} depends on ${name}: ${problem}`;
  }
  const source = join(one.folder, "src");
  for (const path of readdirSync(source, { recursive: true }).filter((path) => path.endsWith(".ts"))) {
    const file = join(source, path);
    for (const { fileName } of ts.preProcessFile(readFileSync(file, "utf8"), true, true).importedFiles) {
      const problem = importProblem(layer, one, file, fileName);
      if (problem) yield `${relative(root, file)} imports ${fileName}: ${problem}`;
    }
  }
}

const problems = published.flatMap((one) => [...problemsOf(one)]);
console.log(problems.length ? problems.join("\n") : `layers: ${published.length} packages import downwards only`);
if (problems.length) process.exitCode = 1;

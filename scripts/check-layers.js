/**
 * Checks that imports point down only, through a package's exports, that the manifests say the same, that `./internal`
 * has only what others use, and that the parts of `ring` import each other in no circle.
 */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative, resolve, sep } from "node:path";
import ts from "typescript";
import { circleIn } from "./circles.js";
import { packages, published, readManifest, root } from "./workspace.js";

/** What each published package may depend on, and whether it may use Node's modules and other people's packages. */
const LAYERS = {
  wire: { below: [], node: false, thirdParty: false },
  sys: { below: [], node: true, thirdParty: false },
  rendezvous: { below: ["wire", "sys"], node: true, thirdParty: false },
  ring: { below: ["rendezvous", "wire", "sys"], node: true, thirdParty: false },
  launch: { below: ["ring", "wire", "sys"], node: true, thirdParty: true },
  trainer: { below: ["launch", "ring"], node: true, thirdParty: true },
  silvic: { below: ["trainer", "launch", "ring", "rendezvous", "wire", "sys"], node: false, thirdParty: false },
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

function sourcesIn(folder) {
  return readdirSync(folder, { recursive: true }).flatMap((path) => (path.endsWith(".ts") ? [join(folder, path)] : []));
}

/** Imports of types count too. */
function importsOf(file) {
  return ts.preProcessFile(readFileSync(file, "utf8"), true, true).importedFiles.map(({ fileName }) => fileName);
}

/** A part is a folder of `src`, or a file that lies in `src` itself. */
function circlesIn({ folder }) {
  const source = join(folder, "src");
  const partOf = (path) =>
    relative(source, path)
      .split(sep)[0]
      .replace(/\.[jt]s$/, "");
  const imports = sourcesIn(source).flatMap((file) =>
    importsOf(file)
      .filter((specifier) => specifier.startsWith("."))
      .map((specifier) => [partOf(file), partOf(resolve(dirname(file), specifier))]),
  );
  const circle = circleIn(imports);
  return circle ? [`${relative(root, source)} imports in a circle: ${circle.join(" → ")}`] : [];
}

function* problemsOf(one) {
  const layer = LAYERS[one.name];
  if (!layer) return yield `${one.name} is published, but has no layer in scripts/check-layers.js`;
  const { dependencies, peerDependencies, optionalDependencies } = one.manifest;
  for (const [name, range] of Object.entries({ ...dependencies, ...peerDependencies, ...optionalDependencies })) {
    const problem = dependencyProblem(layer, name, range);
    if (problem) yield `${one.name} depends on ${name}: ${problem}`;
  }
  for (const file of sourcesIn(join(one.folder, "src"))) {
    for (const specifier of importsOf(file)) {
      const problem = importProblem(layer, one, file, specifier);
      if (problem) yield `${relative(root, file)} imports ${specifier}: ${problem}`;
    }
  }
}

/** The names that a file imports from `specifier` or, with none, that it exports. */
function namesIn(file, specifier) {
  const pattern = specifier ? new RegExp(`\\{([^{}]*)\\} from "${specifier}"`, "g") : /\{([^{}]*)\}/g;
  return [...readFileSync(file, "utf8").matchAll(pattern)].flatMap(([, names]) => names.match(/\w+/g));
}

function unusedInternals({ name, folder, manifest }) {
  if (!manifest.exports["./internal"]) return [];
  const files = packages
    .flatMap((one) => ["src", "test"].map((part) => join(one.folder, part)))
    .filter(existsSync)
    .flatMap(sourcesIn);
  const used = new Set(["type", ...files.flatMap((file) => namesIn(file, `${manifest.name}/internal[/\\w]*`))]);
  const entries = readdirSync(join(folder, "src")).filter((file) => file.startsWith("internal"));
  const unused = entries.flatMap((file) => namesIn(join(folder, "src", file))).filter((each) => !used.has(each));
  return unused.map((each) => `${name}/internal exports ${each}, which nothing imports`);
}

const problems = published.flatMap((one) => [...problemsOf(one), ...unusedInternals(one)]);
problems.push(...circlesIn(published.find(({ name }) => name === "ring")));
console.log(problems.length ? problems.join("\n") : `layers: ${published.length} packages import downwards only`);
if (problems.length) process.exitCode = 1;

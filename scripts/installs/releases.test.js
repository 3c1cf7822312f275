/** Releases, rehearsed in a copy of the checkout against a registry on loopback. Needs a build. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { runServer } from "verdaccio";
import { TARGETS } from "../../packages/sys/scripts/targets.js";
import { layers, published, readManifest, root } from "../workspace.js";
import { expectLibraryWorks, expectRanksMeet, expectTrainerLearns } from "./expectations.js";
import { expectPageWorks } from "./pages.js";
import { emptyFolder, Project } from "./project.js";

const maintainer = new Project();
const cache = { TURBO_CACHE_DIR: join(root, ".turbo/cache") };
let server, registry, npmrc;

before(async () => {
  const [storage, anyone] = [emptyFolder(), { access: "$all", publish: "$all" }];
  const log = { type: "stdout", level: "fatal" };
  server = await runServer({
    storage,
    self_path: storage,
    uplinks: {},
    packages: { "@silvic/*": anyone, silvic: anyone },
    web: { enable: false },
    log,
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const place = `//127.0.0.1:${server.address().port}/`;
  registry = `http:${place}`;
  npmrc = `@silvic:registry=${registry}\n${place}:_authToken=rehearsal\n`;

  const files = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: root,
    encoding: "utf8",
  });
  for (const file of files.split("\0").filter(Boolean)) cpSync(join(root, file), join(maintainer.folder, file));
  await maintainer.run(["git", "init", "--quiet", "--initial-branch=main"]);
  await maintainer.run(["pnpm", "install", "--frozen-lockfile", "--prefer-offline"]);
  maintainer.write(".npmrc", npmrc);
});
after(() => server.close().closeAllConnections());

/** For each package, the manifests of its versions in the registry, oldest first. */
async function inRegistry() {
  const entries = published.map(async ({ name, manifest }) => {
    const { versions = {} } = await (await fetch(registry + encodeURIComponent(manifest.name))).json();
    return [name, Object.values(versions)];
  });
  return Object.fromEntries(await Promise.all(entries));
}

/** Whatever asks or publishes without the scope's setting goes to loopback too. */
const publish = () =>
  maintainer.run(["pnpm", "run", "release", "--no-git-tag"], {
    npm_config_registry: registry,
    GITHUB_REPOSITORY: "owner/silvic",
  });

/** As the release workflow does it. Resolves to the packages that have a new version. */
async function release() {
  const earlier = await inRegistry();
  for (const script of ["version-packages", "build:packages"]) await maintainer.run(["pnpm", "run", script], cache);
  await publish();
  return Object.entries(await inRegistry()).flatMap(([name, versions]) =>
    versions.length > earlier[name].length ? [name] : [],
  );
}

function patch(name) {
  appendFileSync(join(maintainer.folder, `packages/${name}/README.md`), "\nA rehearsal.\n");
  maintainer.write(".changeset/rehearsal.md", `---\n"@silvic/${name}": patch\n---\n\nA rehearsal.\n`);
}

async function install(name, overrides = {}) {
  const project = new Project({ overrides });
  project.write(".npmrc", npmrc);
  // npm can name a registry only for a scope, and the third-party packages are not on loopback.
  const wanted = name === "silvic" ? (await inRegistry()).silvic.at(-1).dist.tarball : `@silvic/${name}`;
  await project.install(["--ignore-scripts", "--prefer-offline=false", wanted]);
  project.versionOf = (other) => readManifest(join(project.folder, "node_modules/@silvic", other)).version;
  return project;
}

test("a release with only this machine's addon publishes nothing", async () => {
  await assert.rejects(release(), { stderr: /no addon for .*darwin-arm64/ });
  assert.deepEqual(Object.values(await inRegistry()).flat(), []);
});

test("the first release, by the steps of docs/releasing.md, publishes every package", async () => {
  // Only their names are looked at here. `.ci/installs` compiles the real ones meanwhile.
  for (const { name } of TARGETS) appendFileSync(join(maintainer.folder, `packages/sys/prebuilds/${name}.node`), "");
  await publish();
  assert.deepEqual(
    Object.values(await inRegistry()).map(({ length }) => length),
    published.map(() => 1),
  );
});

test("silvic, installed from the registry, runs the README's files", async () => {
  await expectPageWorks(await install("silvic"), "README.md");
});

for (const name of ["ring", "sys"]) {
  test(`a patch of ${name} is released alone, and the launcher's users get it`, async () => {
    patch(name);
    assert.deepEqual(await release(), [name]);
    const project = await install("launch");
    assert.equal(project.versionOf(name), (await inRegistry())[name].at(-1).version);
    assert.match(readFileSync(join(project.folder, `node_modules/@silvic/${name}/README.md`), "utf8"), /A rehearsal/);
    await expectRanksMeet(project);
  });
}

for (const { name } of layers.filter(({ manifest }) => manifest.dependencies)) {
  test(`${name} does its job with the lowest siblings that it allows`, async () => {
    const [all, lowest] = [await inRegistry(), {}];
    for (const manifests = [all[name].at(-1)]; manifests.length > 0;) {
      for (const [other, range] of Object.entries(manifests.shift().dependencies ?? {})) {
        if (!other.startsWith("@silvic/") || lowest[other]) continue;
        lowest[other] = range.replace(/^~/, "");
        manifests.push(all[other.slice("@silvic/".length)].find(({ version }) => version === lowest[other]));
      }
    }
    const project = await install(name, lowest);
    assert.notEqual(project.versionOf("sys"), all.sys.at(-1).version);
    await (name === "trainer" ? expectTrainerLearns(project) : expectLibraryWorks(project, `@silvic/${name}`));
  });
}

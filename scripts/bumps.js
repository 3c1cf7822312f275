/** The least bump that a package's changes since its last release call for. Nothing here reads a file. */

export const BUMPS = ["none", "patch", "minor", "major"];

/** A report's lines of code, each with the declaration that it is in. */
function linesOf(report = "") {
  let within = "";
  return report.split("\n").flatMap((line) => {
    if (/^\s*(\/\/|$)|^(#|>|```|import )/.test(line)) return [];
    if (/^\w/.test(line)) within = /(\w+)(?:[<(:]| =| extends| implements| \{| *;? *$)/.exec(line)?.[1] ?? line;
    return [{ within, line: line.trim(), depth: line.search(/\S/), exported: line.startsWith("export ") }];
  });
}

/** What is exported, and its members. */
function namesOf(report) {
  const lines = linesOf(report);
  const exported = new Set(lines.flatMap((each) => (each.exported ? [each.within] : [])));
  const members = lines.flatMap(({ within, line, depth }) => {
    const name = depth === 4 && exported.has(within) && /^(?:(?:readonly|static|get) )*(\w+)[?<(:]/.exec(line)?.[1];
    return name ? [`${within}.${name}`] : [];
  });
  return [...exported, ...members];
}

const lacking = (some, others) => some.filter((each) => !others.includes(each));

/**
 * `before` and `after` each have a package's `report`, its `internal` report and its `formats`. Siblings take each
 * other's patches unasked, so whatever one of them could notice is a minor.
 */
export function bumpFor(before, after) {
  const [gone] = lacking(namesOf(before.report), namesOf(after.report));
  if (gone) return { bump: "major", why: `${gone} has gone from its public API` };
  const code = (report) => linesOf(report).map(({ within, line }) => `${within} ${line}`);
  if (code(before.report).join() !== code(after.report).join())
    return { bump: "minor", why: "its public API has changed" };
  const format = Object.keys(after.formats).find(
    (name) => before.formats[name]?.version !== after.formats[name].version,
  );
  if (format) return { bump: "minor", why: `its format of ${format} has a new version` };
  const [old, now] = [code(before.internal), code(after.internal)];
  if (lacking(old, now).length > 0) return { bump: "minor", why: "something in its ./internal has changed or gone" };
  return lacking(now, old).length > 0 ? { bump: "patch", why: "its ./internal has grown" } : { bump: "none" };
}

/** The formats that differ from those released under the same version. */
export function unversioned(before, after) {
  return Object.keys(after).filter(
    (name) => before[name]?.version === after[name].version && before[name].fingerprint !== after[name].fingerprint,
  );
}

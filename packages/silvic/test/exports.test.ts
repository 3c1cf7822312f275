import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

function namesOf(name) {
  const source = readFileSync(new URL(`../../${name}/src/index.ts`, import.meta.url), "utf8");
  return [...source.matchAll(/^export (?:type )?\{(.*?)\}/gms)].flatMap(([, names]) => names.match(/\b(?!type\b)\w+/g));
}

test("silvic exports every function and type of ring and of launch, and no other", () => {
  expect(namesOf("silvic")).toContain("startPool");
  expect(new Set(namesOf("silvic"))).toEqual(new Set([...namesOf("ring"), ...namesOf("launch")]));
});

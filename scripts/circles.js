/** Finding a circle among imports. Nothing here reads a file. */

/** `imports` are pairs of a part and a part that it imports. Returns the parts of one circle, with the first again at the end. */
export function circleIn(imports) {
  const cleared = new Set();
  function follow(part, path) {
    if (path.includes(part)) return [...path.slice(path.indexOf(part)), part];
    if (cleared.has(part)) return undefined;
    for (const [from, to] of imports) {
      const circle = from === part && to !== part && follow(to, [...path, part]);
      if (circle) return circle;
    }
    cleared.add(part);
  }
  return imports.map(([part]) => follow(part, [])).find(Boolean);
}

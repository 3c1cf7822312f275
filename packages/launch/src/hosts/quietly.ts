/** For a step whose failure changes nothing that matters: gives undefined if it throws. */
export function quietly<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

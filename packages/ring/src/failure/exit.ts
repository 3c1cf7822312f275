/** One `exit` listener for all of a thread's groups, there only while one is open. */

const listeners = new Set<(code: number) => void>();

function callAll(code: number): void {
  for (const listener of listeners) listener(code);
}

/** Returns the function that takes it off again. */
export function atExit(listener: (code: number) => void): () => void {
  if (listeners.size === 0) process.on("exit", callAll);
  listeners.add(listener);
  return () => {
    if (listeners.delete(listener) && listeners.size === 0) process.off("exit", callAll);
  };
}

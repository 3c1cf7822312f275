/** One `exit` listener for all of a thread's groups, there only while one is open. */

const farewells = new Set<(code: number) => void>();

function sayAll(code: number): void {
  for (const farewell of farewells) farewell(code);
}

/** Returns the function that takes it off again. */
export function atExit(farewell: (code: number) => void): () => void {
  if (farewells.size === 0) process.on("exit", sayAll);
  farewells.add(farewell);
  return () => {
    if (farewells.delete(farewell) && farewells.size === 0) process.off("exit", sayAll);
  };
}

/** Source for a program: `held()` is what its process holds once all that can be freed has been. */
export const HELD = `
  async function held() {
    for (let round = 0; round < 3; round++) { gc(); await new Promise((resolve) => setImmediate(resolve)); }
    return {
      descriptors: fs.readdirSync("/proc/self/fd").length,
      threads: fs.readdirSync("/proc/self/task").length,
      mappings: fs.readFileSync("/proc/self/maps", "utf8").split("memfd:silvic").length - 1,
      listeners: process.listenerCount("exit"),
      // V8 goes on compiling for thousands of joins.
      heap: process.memoryUsage().heapUsed + process.memoryUsage().external - (await import("node:v8")).getHeapCodeStatistics().code_and_metadata_size,
    };
  }`;

export const WITH_GC = ["--expose-gc"];

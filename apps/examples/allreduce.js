// A first allreduce: every rank gives an array, and all get the sum.
//
//   npx silvic run -n 4 allreduce.js

import { join } from "silvic";

const group = await join();

const values = Float32Array.of(1, group.rank, group.rank ** 2);
await group.allreduce(values);
console.log(`rank ${group.rank} of ${group.world} has ${values.join(" ")}`);

await group.close();

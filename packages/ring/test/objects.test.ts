import { serialize } from "node:v8";
import { expect, test } from "vitest";
import { valueOf } from "../src/calls/serializing.js";
import { groupsOf, onAll } from "./groups.js";

const nested = (depth) => Array.from({ length: depth }).reduce((inner) => ({ inner }), 0);

test("an object past the limit of depth or size is refused at its sender, and the group goes on", async () => {
  const groups = await groupsOf(2);
  const refusal = (text) => ({ code: "too-large", peers: [1], message: expect.stringContaining(text) });
  await expect(groups[1].allgatherObject(nested(2500))).rejects.toMatchObject(refusal("nested more than 1500 deep"));
  const memory = new ArrayBuffer(2 ** 28);
  const views = Array.from({ length: 9 }, () => new Uint8Array(memory));
  await expect(groups[1].broadcastObject(views, { root: 1 })).rejects.toMatchObject(refusal("limit of 2 GiB"));
  const [values] = await onAll(groups, (group) => group.allgatherObject(nested(1500)));
  expect(serialize(values[1])).toEqual(serialize(nested(1500)));
});

test("a kind of array that this Node lacks is blamed on its sender, with the cause", () => {
  const bytes = serialize(new Uint16Array(1));
  // After the header of two bytes and the tag of a host object comes Node's number for the kind.
  bytes[3] = 99;
  expect(() => valueOf({ rank: 0, world: 4 }, bytes, 3)).toThrow(
    expect.objectContaining({ peers: [3], message: expect.stringMatching(/value from rank 3 .*Float16Array/) }),
  );
});

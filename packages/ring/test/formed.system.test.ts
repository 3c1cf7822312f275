/** What a member's offer says of its generation. `generation.test.ts` has what follows from that. */

import { networkNamed } from "@silvic/sys/internal";
import { BACKENDS, closing } from "@silvic/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { localGroupsOver } from "../src/join.js";
import { Conversation } from "../src/regroup/conversation.js";
import { onAll } from "./groups.js";

test("a member says that its generation has formed only if it has heard from all in the roll call", async () => {
  const real = networkNamed(BACKENDS[0]);
  let dialling = true;
  const connect = (address, options) =>
    dialling ? real.connect(address, options) : real.wait([], { ...options, timeout: Infinity });
  const network = { ...real, connect };
  const formed = [];
  const { say } = Conversation.prototype;
  onTestFinished(() => void vi.restoreAllMocks());
  vi.spyOn(Conversation.prototype, "say").mockImplementation(function (word) {
    if (word.kind === "promise") formed.push(word.offer.formed);
    // Once the first regroup is agreed on, no link of its generation opens.
    if (word.kind === "accepted" && formed.length === 1) dialling = false;
    say.call(this, word);
  });

  const first = (await localGroupsOver([network, network], { minWorld: 2 })).map(closing);
  const unformed = await onAll(first, (group) => group.regroup({ timeout: 5000 }).then(closing));
  dialling = true;
  await onAll(unformed, (group) => group.regroup().then(closing));
  expect(formed).toEqual([true, false]);
});

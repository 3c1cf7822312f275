/** What a key protects: a scripted peer with the key gets in, and one without learns and changes nothing. */

import { randomBytes } from "node:crypto";
import { inspect } from "node:util";
import { closing } from "@silvic/testkit";
import { describe, expect, test } from "vitest";
import { exchange, formRing } from "../src/index.js";
import { bindListener } from "../src/internal.js";
import { connectStar } from "../src/star/star.js";
import { allOpen, error, failure, KEY, NETWORKS, vacantAddress } from "@silvic/testkit/places";
import {
  ACCEPTED,
  CHALLENGE,
  EXCHANGE,
  hello,
  type HelloFields,
  KEYED,
  Peer,
  proof,
} from "@silvic/testkit/scripted-peer";
import { scriptedServer, STAR, verdict, WRONG_KEY, WRONG_RANK, WRONG_WORLD } from "@silvic/testkit/scripted-peer";

const OTHER_KEY = "another key of enough bytes";

/** Dials as far as the challenge. */
async function challenged(address: string, { purpose = 0, ...fields }: HelloFields, nonce = randomBytes(32)) {
  const opening = Buffer.concat([hello({ ...fields, purpose: purpose + KEYED }), nonce]);
  const peer = (await Peer.dial(address)).write(opening);
  return { peer, nonce, opening, challenge: await peer.read(48) };
}

async function proving(key: string, address: string, fields: HelloFields) {
  const { peer, opening, challenge } = await challenged(address, fields);
  return peer.write(proof(key, "dialler", opening, challenge));
}

describe.each(NETWORKS)("$name", (network) => {
  /** Rank 1 of 2, with the key; rank 0 is scripted. */
  async function keyedRank() {
    const [listener, next] = [closing(await bindListener(network, {})), await scriptedServer()];
    const ring = formRing(listener, { rank: 1, addresses: [next.address, listener.address], key: KEY }).then(closing);
    ring.catch(() => {});
    return { address: listener.address, next, ring };
  }

  /** Accepts as far as the dialler's proof. */
  async function challenging(peer: Peer, nonce = randomBytes(32)) {
    const [opening, challenge] = [await peer.read(64), Buffer.concat([verdict(CHALLENGE, 0), nonce])];
    return { opening, challenge, theirs: await peer.write(challenge).read(32) };
  }

  const [prev, accepted] = [{ rank: 0, world: 2 }, verdict(ACCEPTED, 0)];

  test("a scripted peer with the key joins in both roles, and silvic's proofs are as documented", async () => {
    const { address, next, ring } = await keyedRank();
    const dialled = await challenged(address, prev);
    expect(dialled.challenge.subarray(0, 16)).toEqual(verdict(CHALLENGE, 1));
    dialled.peer.write(proof(KEY, "dialler", dialled.opening, dialled.challenge));
    const answer = verdict(ACCEPTED, 1);
    expect(await dialled.peer.read(16)).toEqual(answer);
    expect(await dialled.peer.read(32)).toEqual(proof(KEY, "acceptor", dialled.opening, dialled.challenge, answer));

    const peer = await next.accept();
    const { opening, challenge, theirs } = await challenging(peer);
    expect(opening.subarray(0, 32)).toEqual(hello({ rank: 1, world: 2, purpose: KEYED }));
    expect(theirs).toEqual(proof(KEY, "dialler", opening, challenge));
    peer.write(accepted, proof(KEY, "acceptor", opening, challenge, accepted));
    expect(await ring).toBeDefined();
  });

  test("without the key a dialler hears only that, even of a wrong world or rank", async () => {
    const { address } = await keyedRank();
    for (const [fields, status] of [
      [{ rank: 0, world: 9 }, WRONG_WORLD],
      [{ rank: 1, world: 2 }, WRONG_RANK],
    ] as const) {
      expect(await (await Peer.dial(address)).write(hello(fields)).rest()).toEqual(verdict(WRONG_KEY, 1));
      expect(await (await proving(OTHER_KEY, address, fields)).rest()).toEqual(verdict(WRONG_KEY, 1));
      expect(await (await proving(KEY, address, fields)).rest()).toEqual(verdict(status, 1));
    }
  });

  test("a dialler's recorded handshake fails when it is played again", async () => {
    const { address } = await keyedRank();
    const first = await challenged(address, prev);
    const recorded = proof(KEY, "dialler", first.opening, first.challenge);
    const replay = await challenged(address, prev, first.nonce);
    expect(await replay.peer.write(recorded).rest()).toEqual(verdict(WRONG_KEY, 1));
    expect(await first.peer.write(recorded).read(16)).toEqual(verdict(ACCEPTED, 1));
  });

  test("an acceptor's recorded handshake fails when it is played again", async () => {
    const [first, second] = [await keyedRank(), await keyedRank()];
    const { opening, challenge } = await challenging(await first.next.accept());
    const replay = await second.next.accept();
    await challenging(replay, challenge.subarray(16));
    replay.write(accepted, proof(KEY, "acceptor", opening, challenge, accepted));
    await expect(second.ring).rejects.toMatchObject(error("rejected", "could not prove that it holds the key", [0]));
  });

  test("a dialler's proof fails when it is reflected back to it", async () => {
    const { next, ring } = await keyedRank();
    const peer = await next.accept();
    peer.write(accepted, (await challenging(peer)).theirs);
    await expect(ring).rejects.toMatchObject(error("rejected", "could not prove"));
  });

  test("a rank's proof as dialler does not open its own listener", async () => {
    const { address, next } = await keyedRank();
    const outgoing = await next.accept();
    const opening = await outgoing.read(64);
    const back = (await Peer.dial(address)).write(opening);
    const nonce = (await back.read(48)).subarray(16);
    back.write(await outgoing.write(verdict(CHALLENGE, 0), nonce).read(32));
    expect(await back.rest()).toEqual(verdict(WRONG_KEY, 1));
  });

  test("an acceptor that skips the challenge gets nothing after the hello", async () => {
    const { next, ring } = await keyedRank();
    const peer = await next.accept();
    await peer.read(64);
    expect(await peer.write(accepted).rest()).toHaveLength(0);
    await expect(ring).rejects.toMatchObject(error("rejected", "a key on one side only"));
  });

  test("without the key nobody takes a rank's place in a star, or ends it", async () => {
    const options = { world: 2, coordinator: await vacantAddress(), key: KEY };
    const hub = connectStar(network, { ...options, rank: 0 });
    for (const rank of [0, 1, 7]) {
      const stray = await proving(OTHER_KEY, options.coordinator, { rank, world: 2, purpose: STAR });
      expect(await stray.rest()).toEqual(verdict(WRONG_KEY, 0));
    }
    await challenged(options.coordinator, { rank: 1, world: 2, purpose: STAR });
    const stars = await allOpen(2, (rank) => (rank === 0 ? hub : connectStar(network, { ...options, rank })));
    const [all] = await Promise.all(stars.map((star) => star.allgather(Uint8Array.of(star.rank))));
    expect(all).toEqual(Uint8Array.of(0, 1));
  });

  test("without the key nobody reads a value of an exchange", async () => {
    const listeners = await allOpen(2, () => bindListener(network, {}));
    const addresses = listeners.map(({ address }) => address);
    const give = (rank: number) =>
      exchange(`secret ${rank}`, { rank, addresses, listener: listeners[rank]!, key: KEY });
    const higher = give(1);
    const silent = await Peer.dial(addresses[1]!);
    const stray = await proving(OTHER_KEY, addresses[1]!, { rank: 0, world: 2, purpose: EXCHANGE });
    expect(await stray.rest()).toEqual(verdict(WRONG_KEY, 1));
    expect(await Promise.all([give(0), higher])).toEqual(Array(2).fill(["secret 0", "secret 1"]));
    await listeners[1]!.close();
    expect(await silent.rest()).toHaveLength(0);
  });

  test("no error, and nothing that a user can print, holds the key", async () => {
    const options = { world: 2, coordinator: await vacantAddress() };
    const hub = connectStar(network, { ...options, rank: 0, key: KEY }).then(closing);
    const mistakes = [{ key: `${KEY}!` }, {}, { token: KEY }, { key: KEY.slice(0, 15) }, { key: [KEY] }];
    const errors = await Promise.all(
      mistakes.map((mistake) => failure(connectStar(network, { ...options, rank: 1, ...(mistake as object) }))),
    );
    expect(errors.map(({ code }) => code)).toEqual(["rejected", "rejected", "config", "config", "config"]);
    const stars = [closing(await connectStar(network, { ...options, rank: 1, key: Buffer.from(KEY) })), await hub];
    expect(inspect([errors, stars], { depth: null, showHidden: true })).not.toMatch(
      /correct horse|63 6f 72 72|99,\s+111/,
    );
  });
});

/** The star: who gets in, what a missing or lost rank is called, and its bytes. */

import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createHmac } from "node:crypto";
import { dirname } from "node:path";
import { closing } from "@silvic/testkit";
import { describe, expect, test } from "vitest";
import type { StarOptions } from "../src/index.js";
import { connectStar } from "../src/star/star.js";
import { allOpen, error, failure, KEY, NETWORKS, SOON, vacantAddress, vacantFile } from "@silvic/testkit/places";
import { watchingConnects, withClock } from "@silvic/testkit/places";
import { ACCEPTED, hello, KEYED, message, Peer, proof, scriptedServer, STAR } from "@silvic/testkit/scripted-peer";
import { verdict, WRONG_RANK, WRONG_TOKEN, WRONG_WORLD } from "@silvic/testkit/scripted-peer";

const [JOIN, BARRIER, ALLGATHERV] = [Buffer.of(0), Buffer.of(1), Buffer.of(3)];
const [OVERDUE, FAILURE] = [Buffer.of(0xfe), Buffer.of(0xff)];

describe.each(NETWORKS)("$name", (network) => {
  const starsOf = (world: number, coordinator: string, options: Partial<StarOptions> = {}) =>
    allOpen(world, (rank) => connectStar(network, { rank, world, coordinator, ...options }));

  async function scriptedSpoke(coordinator: string, rank: number, world: number): Promise<Peer> {
    const peer = (await Peer.dial(coordinator)).write(hello({ rank, world, purpose: STAR }));
    expect(await peer.read(16)).toEqual(verdict(ACCEPTED, 0));
    return peer.write(message(JOIN));
  }

  /** Rank 1 of 2, let in by a scripted rank 0. */
  async function underScriptedHub(over = network) {
    const server = await scriptedServer();
    const star = connectStar(over, { rank: 1, world: 2, coordinator: server.address }).then(closing);
    const hub = await server.accept();
    expect(await hub.read(32)).toEqual(hello({ rank: 1, world: 2, purpose: STAR }));
    expect(await hub.write(verdict(ACCEPTED, 0)).readMessage()).toEqual(JOIN);
    return { hub: hub.write(message(JOIN)), star: await star };
  }

  test("scripted ranks that come out of order get the parts in rank order", async () => {
    const coordinator = await vacantAddress();
    const hub = connectStar(network, { rank: 0, world: 3, coordinator }).then(closing);
    const [two, one] = [await scriptedSpoke(coordinator, 2, 3), await scriptedSpoke(coordinator, 1, 3)];
    expect([await two.readMessage(), await one.readMessage()]).toEqual([JOIN, JOIN]);
    two.write(message(ALLGATHERV, "two"));
    one.write(message(ALLGATHERV));
    const parts = await (await hub).allgatherv(Buffer.from("0"));
    expect(parts.map((part) => Buffer.from(part).toString())).toEqual(["0", "", "two"]);
    const answer = Buffer.concat(["0", "", "two"].map((part) => message(ALLGATHERV, part)));
    expect(await two.read(answer.length)).toEqual(answer);
  });

  test("a rank whose time is up asks rank 0 who is missing", async () => {
    const clock = withClock(network);
    const { hub, star } = await underScriptedHub(clock.network);
    const failed = failure(star.barrier());
    expect(await hub.readMessage()).toEqual(BARRIER);
    clock.advance(60_000);
    expect(await hub.readMessage()).toEqual(Buffer.concat([OVERDUE, Buffer.from("within 60 s")]));
    clock.advance(1000);
    expect(await failed).toMatchObject(error("timeout", "rank 0 did not answer barrier within 60 s", [0]));
  });

  test.each([
    [message(FAILURE, '{"code":"aborted","text":"enough","peers":[0]}'), "aborted", "rank 1: enough"],
    [message(FAILURE, "{}"), "protocol", "malformed"],
    [message(Buffer.of(9)), "protocol", "malformed"],
    [message(), "protocol", "malformed"],
    [Buffer.from("ffffffff", "hex"), "too-large", "4294967295 bytes"],
  ])("a failure or nonsense from rank 0 ends the call (%#)", async (bytes, code, text) => {
    const { hub, star } = await underScriptedHub();
    hub.write(bytes);
    await expect(star.barrier()).rejects.toMatchObject(error(code, text, [0]));
  });

  test.each(["rank 0's", "another rank's"])("%s timeout lists every missing rank, on all that came", async (whose) => {
    const [coordinator, clock] = [await vacantAddress(), withClock(network)];
    const failed = failure(connectStar(clock.network, { rank: 0, world: 6, coordinator }));
    const [one, three] = [await scriptedSpoke(coordinator, 1, 6), await scriptedSpoke(coordinator, 3, 6)];
    const stray = (await Peer.dial(coordinator)).write(hello({ rank: 2, world: 6, purpose: STAR, token: 1n }));
    expect(await stray.rest()).toEqual(verdict(WRONG_TOKEN, 0));
    if (whose === "rank 0's") clock.advance(60_000);
    else one.write(message(OVERDUE, "within 60 s"));
    const text = `ranks 2, 4 and 5 did not join within 60 s; dropped 1 other connection, the last from ${stray.address}: wrong job token`;
    expect(await failed).toMatchObject(error("timeout", text, [2, 4, 5]));
    for (const peer of [one, three]) {
      expect(JSON.parse(`${(await peer.readMessage()).subarray(1)}`)).toEqual({
        code: "timeout",
        text,
        peers: [2, 4, 5],
      });
    }
  });

  test("a rank that comes twice fails the join, with both addresses", async () => {
    const coordinator = await vacantAddress();
    const failed = failure(connectStar(network, { rank: 0, world: 3, coordinator }));
    const first = await scriptedSpoke(coordinator, 1, 3);
    const second = (await Peer.dial(coordinator)).write(hello({ rank: 1, world: 3, purpose: STAR }));
    const text = `two processes claim to be rank 1: ${first.address} and ${second.address}`;
    expect(await failed).toMatchObject(error("config", text, [1]));
    expect(`${await first.readMessage()}`).toContain(text);
    expect(await second.rest()).toEqual(verdict(WRONG_RANK, 0));
  });

  test("a rank outside the world fails the join, by name", async () => {
    const coordinator = await vacantAddress();
    const failed = failure(connectStar(network, { rank: 0, world: 3, coordinator }));
    (await Peer.dial(coordinator)).write(hello({ rank: 3, world: 3, purpose: STAR }));
    expect(await failed).toMatchObject(error("config", "rank 3, which is outside a world of 3"));
  });

  test("a rank of another job is told why, and the job goes on", async () => {
    const options = { world: 2, coordinator: await vacantAddress(), token: 5, timeout: Infinity };
    const hub = connectStar(network, { ...options, rank: 0 }).then(closing);
    const other = (changes: object) => failure(connectStar(network, { ...options, rank: 1, ...changes }));
    expect(await other({ token: 6 })).toMatchObject(error("rejected", "wrong job token", [0]));
    expect(await other({ world: 3 })).toMatchObject(error("rejected", "wrong world size", [0]));
    closing(await connectStar(network, { ...options, rank: 1 }));
    expect((await hub).world).toBe(2);
  });

  test("a coordinator's port that is taken is an error at once", async () => {
    const { address, port } = await scriptedServer();
    const star = connectStar(network, { rank: 0, world: 2, coordinator: address, timeout: Infinity });
    await expect(star).rejects.toMatchObject(error("config", `port ${port} is taken`));
  });

  test("a rank may dial the next star before rank 0 has closed this one", async () => {
    const options = { world: 2, coordinator: await vacantAddress() };
    await starsOf(2, options.coordinator);
    const connects: boolean[] = [];
    const early = connectStar(
      watchingConnects(network, (made) => connects.push(made)),
      { ...options, rank: 1 },
    );
    await expect.poll(() => connects[0], SOON).toBe(false);
    closing(await connectStar(network, { ...options, rank: 0 }));
    expect(closing(await early).rank).toBe(1);
  });

  test("a rank that closes is named by every other's health and next call", async () => {
    const [zero, one, two] = await starsOf(3, await vacantAddress());
    await Promise.all([zero!.health(), one!.health()]);
    await two!.close();
    for (const star of [zero!, one!]) {
      const lost = error("peer-lost", "lost rank 2", [2]);
      await expect.poll(() => star.health().catch((cause) => cause), SOON).toMatchObject(lost);
      await expect(star.barrier()).rejects.toMatchObject(lost);
    }
  });

  test("calls out of step fail on every rank, quoting both", async () => {
    for (const [odd, text] of [
      ["barrier", "rank 0 called allgather(1 bytes), rank 2 called barrier()"],
      ["longer", "rank 0 called allgather(1 bytes), rank 2 called allgather(2 bytes)"],
    ] as const) {
      const stars = await starsOf(3, await vacantAddress());
      const call = odd === "barrier" ? stars[2]!.barrier() : stars[2]!.allgather(new Uint8Array(2));
      const calls = [...stars.slice(0, 2).map((star) => star.allgather(new Uint8Array(1))), call];
      expect(await Promise.all(calls.map(failure))).toMatchObject(Array(3).fill(error("mismatch", text, [0, 2])));
    }
  });

  test("a signal ends a call on every rank", async () => {
    const stars = await starsOf(3, await vacantAddress());
    const controller = new AbortController();
    const calls = [stars[1]!.barrier({ signal: controller.signal }), stars[2]!.barrier()].map(failure);
    await network.turn();
    controller.abort("enough");
    expect(await Promise.all(calls)).toMatchObject(Array(2).fill(error("aborted", "rank 1 aborted: enough", [1])));
  });

  test("ranks that close right after their last call fail nobody's", async () => {
    const stars = await starsOf(4, await vacantAddress());
    const last = stars.map((star) => star.allgather(new Uint8Array(2 ** 20)).finally(() => star.close()));
    expect((await Promise.all(last)).map(({ length }) => length)).toEqual(Array(4).fill(2 ** 22));
  });

  describe("a coordinator file", () => {
    const at = (path: string, rank: number, options: Partial<StarOptions> = {}, over = network) =>
      connectStar(over, { rank, world: 2, coordinator: `file:${path}`, host: "127.0.0.1", ...options }).then(closing);
    const written = (path: string) => expect.poll(() => existsSync(path), SOON).toBe(true);
    const stale = (port: number) => ({ silvic: 1, endpoint: { hosts: ["127.0.0.1"], port }, token: "0".repeat(16) });

    test("it is private, lets a scripted rank in, and is gone after the join", async () => {
      const path = vacantFile();
      const hub = at(path, 0, { token: 5, key: KEY });
      await written(path);
      expect(statSync(path).mode & 0o777).toBe(0o600);
      const text = readFileSync(path, "utf8");
      expect(text).not.toMatch(/correct horse|636f7272/);
      const notice = JSON.parse(text);
      const key = createHmac("sha256", KEY).update(Buffer.from(notice.key, "hex")).digest();
      const opening = [hello({ rank: 1, world: 2, purpose: STAR + KEYED, token: BigInt(`0x${notice.token}`) ^ 5n })];
      opening.push(Buffer.alloc(32));
      const peer = (await Peer.dial(`${notice.endpoint.hosts[0]}:${notice.endpoint.port}`)).write(...opening);
      peer.write(proof(key, "dialler", ...opening, await peer.read(48)));
      expect(await peer.read(16)).toEqual(verdict(ACCEPTED, 0));
      peer.write(message(JOIN));
      await hub;
      expect(readdirSync(dirname(path))).toEqual([]);
    });

    test.each([
      ["wrong token", verdict(WRONG_TOKEN, 0)],
      ["another program", Buffer.from("HTTP/1.1 400 Bad Request")],
      ["silence", Buffer.alloc(0)],
    ])("a stale one that leads to %s is read again", async (_, answer) => {
      const [path, old] = [vacantFile(), await scriptedServer()];
      writeFileSync(path, JSON.stringify(stale(old.port)));
      const spoke = at(path, 1);
      const peer = await old.accept();
      await peer.read(32);
      if (answer.length > 0) await peer.write(answer).rest();
      expect((await Promise.all([at(path, 0), spoke])).map(({ rank }) => rank)).toEqual([0, 1]);
    });

    test("a wrong world is final", async () => {
      const [path, old] = [vacantFile(), await scriptedServer()];
      writeFileSync(path, JSON.stringify(stale(old.port)));
      const failed = failure(at(path, 1, { timeout: Infinity }));
      (await old.accept()).write(verdict(WRONG_WORLD, 0));
      expect(await failed).toMatchObject(error("rejected", "wrong world size"));
    });

    test("a rank 0 that gives up removes its own notice, and not its successor's", async () => {
      const [path, first, second] = [vacantFile(), new AbortController(), new AbortController()];
      const failed = [failure(at(path, 0, { signal: first.signal }))];
      await written(path);
      const old = readFileSync(path, "utf8");
      failed.push(failure(at(path, 0, { signal: second.signal })));
      await expect.poll(() => readFileSync(path, "utf8"), SOON).not.toBe(old);
      first.abort();
      await failed[0];
      expect(existsSync(path)).toBe(true);
      second.abort();
      await failed[1];
      expect(existsSync(path)).toBe(false);
    });

    test("a file that holds something else is left alone", async () => {
      const path = vacantFile();
      writeFileSync(path, "my thesis");
      await expect(at(path, 0)).rejects.toMatchObject(error("config", "holds something else"));
      await expect(at(path, 1, { timeout: 20 })).rejects.toMatchObject(error("timeout", path, [0]));
      expect(readFileSync(path, "utf8")).toBe("my thesis");
    });
  });
});

/** Network files as people save them: the same nodes, or a message that names the cause. */

import { truncateSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { readNetwork } from "../src/index.js";
import { error, vacantFile } from "@silvic/testkit/places";

const NODES = [
  { hostname: "node-a", port: 5000, rankid: 0, ibdev: "mlx5_0", comment: "café" },
  { hostname: "fd00::2", port: 5001, rankid: 1, rack: 7 },
];
const listing = (hosts: unknown) => JSON.stringify({ version: 1, hosts }, null, 2);
const TEXT = listing(NODES);
const changed = (fields: object) => listing([NODES[0], { ...NODES[1], ...fields }]);

function saved(content: string | Buffer): string {
  const path = vacantFile();
  writeFileSync(path, content);
  return path;
}

test.each([
  ["plainly", TEXT],
  ["with a BOM", `\ufeff${TEXT}`],
  ["with CRLF", TEXT.replaceAll("\n", "\r\n")],
  ["as UTF-16LE", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["as UTF-16BE", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
  ["as UTF-16 with no BOM", Buffer.from(TEXT, "utf16le")],
  ["as Windows-1252", Buffer.from(TEXT, "latin1")],
  ["with numbers as strings", changed({ port: "5001", rankid: " 1" })],
  ["with a padded, bracketed address", changed({ hostname: " [fd00::2] " })],
  ["in another order", listing(NODES.toReversed())],
])("a file saved %s gives the same nodes", async (_, content) => {
  expect(await readNetwork(saved(content))).toEqual(NODES);
});

test.each([
  ["it is empty", " \n"],
  ["not JSON at line 3", '{\n"hosts": []\n// none yet\n}'],
  ["not JSON at line 4", TEXT.replace("[\n", "[\n// the first\n")],
  ["not JSON at line 6", TEXT.replace("5000", "NaN")],
  ["not JSON at line 2", '{\n"hosts": ['],
  ['of the form {"hosts"', JSON.stringify(NODES)],
  ["hosts is empty", listing([])],
  ["hosts has no rank 1; ranks must run from 0 to 1", changed({ rankid: 2 })],
  ["hosts[1] repeats rank 0", changed({ rankid: 0 })],
  ["ranks 0 and 1 both have the address node-a:5000", changed({ hostname: "NODE-A", port: 5000 })],
  ["hosts[1].port is missing", changed({ port: undefined })],
  ["hosts[1].port is 70000", changed({ port: 70000 })],
  ['hosts[1].port is "50 01"', changed({ port: "50 01" })],
  ["hosts[1].rankid is 1.5", changed({ rankid: 1.5 })],
  ["without a port", changed({ hostname: "node-b:5001" })],
  ["0.0.0.0 is not an address that other ranks can connect to", changed({ hostname: "0.0.0.0" })],
  ["hosts[0].hostname is missing", listing([null])],
])("a faulty file is refused: %s", async (text, content) => {
  const path = saved(content);
  await expect(readNetwork(path)).rejects.toMatchObject(error("config", text));
  await expect(readNetwork(path)).rejects.toThrow(path);
});

test("a URL serves as a path; a missing file, a folder and a huge file are named as that", async () => {
  const path = saved(TEXT);
  expect(await readNetwork(pathToFileURL(path))).toEqual(NODES);
  await expect(readNetwork(`${path}.missing`)).rejects.toMatchObject(error("config", "ENOENT"));
  await expect(readNetwork(dirname(path))).rejects.toMatchObject(error("config", "EISDIR"));
  truncateSync(path, 2 ** 25);
  await expect(readNetwork(path)).rejects.toMatchObject(error("too-large", "16 MiB"));
});

/** Each format's fingerprint stands beside its version in api/formats.json, so that neither changes alone. */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { localGroupsOver } from "@silvic/ring/internal";
import { networkNamed } from "@silvic/sys/internal";
import { hasNative, TRANSPORTS } from "@silvic/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { ADDON_VERSION, loadAddon } from "../../sys/src/native/addon.js";
import { MEMORY_VERSION } from "../../sys/src/native/shared-memory.js";
import { encodeHeader, FRAMES_VERSION, OPERATORS } from "../src/protocol/frame.js";
import { SCHEDULES_VERSION } from "../src/protocol/opening.js";
import { CHOICES } from "../src/schedules/choice.js";
import { evenCounts } from "../src/schedules/schedule.js";
import { scheduleFor } from "./proofs.js";
import * as kernels from "../../sys/src/kernels.js";
import * as flat from "../../sys/src/plans/layout.js";

const textOf = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

/** The declarations that match, without their comments and layout. */
function declared(path, pattern) {
  const found = textOf(path)
    .replace(/\/\*[^]*?\*\/|\/\/.*/g, "")
    .match(pattern);
  expect(found, path).not.toBeNull();
  return found.join().replace(/\s/g, "");
}
const TYPES = /^(export )?(interface \w+[^]*?^\}|type \w+ =[^]*?;\n\n)/gm;
const STRUCTS = /^(enum \{[^]*?\}|(typedef )?struct [^]*?^\}.*);/gm;

function frames() {
  const flags = [
    { ordered: true },
    { reorder: true },
    { exclusive: true },
    { compress: "bfloat16" },
    { label: "a" },
    { shape: "list" },
    ...["region", "vote", "arrays"].map((route) => ({ route, memory: 3 })),
  ];
  const signatures = [...flags, ...OPERATORS.map((op) => ({ op })), ...kernels.ELEMENT_TYPES.map((type) => ({ type }))];
  return [
    signatures.map((each) => [...encodeHeader({ collective: "reduce", root: 2, count: 2 ** 33 + 5, ...each }, 7, 9)]),
    declared("ring/src/protocol/frame.ts", /const COLLECTIVES[^]*?;/g),
    declared("ring/src/messages/envelope.ts", /^const (?!MOST_TAGS)[^]*?;$/gm),
    ["protocol/notice", "regroup/conversation", "regroup/generation"].map((path) =>
      declared(`ring/src/${path}.ts`, TYPES),
    ),
  ];
}

/** Who sends how much to whom, for every algorithm on both sides of every threshold. */
function schedules() {
  const ways = [{}, { ordered: true }, { reorder: true }, { compress: true }, { sharedPair: true, sharedHost: true }];
  const sizes = [0, 1, 65, 1024, 1025, 8193, 65_536, 65_537, 300_000];
  const layouts = [
    [2],
    [3],
    [4],
    [
      4,
      [
        [0, 2],
        [1, 3],
      ],
    ],
    [9],
    [17],
  ];
  return Object.keys(CHOICES).flatMap((pattern) =>
    layouts.flatMap(([world, hosts]) =>
      sizes.flatMap((size) =>
        (/^(allreduce|reduceScatter|synchronize)$/.test(pattern) ? ways : ways.slice(0, 2)).map((way) => {
          const counts = pattern === "broadcast" ? [size] : evenCounts(size, world);
          const task = {
            rank: 1,
            world,
            hosts,
            counts,
            incoming: counts,
            widest: counts[0],
            root: 0,
            ...way,
          };
          const { sends, steps } = scheduleFor(pattern, task, 4);
          return [
            sends.map(({ peer, from }) => [peer, from.length]),
            steps.flatMap(({ peer, into }) => (peer < 0 ? [] : [peer, into.length])),
          ];
        }),
      ),
    ),
  );
}

const FORMATS = {
  frames: ["ring", FRAMES_VERSION, frames],
  schedules: ["ring", SCHEDULES_VERSION, schedules],
  "shared memory": [
    "sys",
    MEMORY_VERSION,
    () => [
      declared("sys/addon/shared.c", STRUCTS),
      declared("sys/src/native/shared-memory.ts", /^(export )?const (?!MEMORY_VERSION).*/gm),
    ],
  ],
  "the addon's interface": [
    "sys",
    ADDON_VERSION,
    () => [
      declared("sys/src/native/addon.ts", TYPES),
      [flat.HEAD, flat.ROW, flat.KIND, flat.WHEN, flat.RUN],
      kernels.ELEMENT_TYPES.map((type) => kernels.kernelFor("max", type)),
      declared("sys/addon/runner.h", /^typedef struct \{[^}]*\} block;/gm),
    ],
  ],
};

test.each(Object.entries(FORMATS))(
  "the format of %s is the one that its version stands for",
  (name, [owner, version, describe]) => {
    const fingerprint = createHash("sha256").update(JSON.stringify(describe())).digest("hex").slice(0, 16);
    const advice = "if this change is meant, raise the format's version, and put both in api/formats.json";
    expect({ package: owner, version, fingerprint }, advice).toEqual(JSON.parse(textOf("../api/formats.json"))[name]);
  },
);

test.skipIf(!TRANSPORTS[0].sharedMemory)("ranks whose shared memory differs name both versions", async () => {
  const native = networkNamed("native");
  const newer = { ...native, sharedMemory: { ...native.sharedMemory, version: 99 } };
  await expect(localGroupsOver([native, newer], {})).rejects.toThrow(
    `shared memory of version ${MEMORY_VERSION}, not 99; install the same @silvic/sys`,
  );
});

test.skipIf(!hasNative)("an addon of another interface is refused with both versions", () => {
  vi.stubEnv("SILVIC_ADDON", process.execPath);
  vi.spyOn(process, "dlopen").mockImplementation((module) => void (module.exports.version = 99));
  onTestFinished(() => void (vi.restoreAllMocks(), vi.unstubAllEnvs()));
  expect(loadAddon).toThrow(`interface version 99, not ${ADDON_VERSION}`);
});

/** What the real launchers' stores cannot be made to do: misbehave, or carry a very long notice. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { createInterface } from "node:readline";
import { afterTest } from "@silvic/testkit";
import { expect, test } from "vitest";
import { systemNetwork } from "../src/identity.js";
import { torchStore } from "../src/launchers/torch-store.js";
import { withDeadline } from "../src/time-limit.js";

test.each<[string, (socket: Socket) => void]>([
  ["is not torchrun's store", (socket) => socket.write("HTTP/1.1 400 Bad Request\r\n")],
  ["offers 4294967296 bytes", (socket) => socket.write(Uint8Array.of(0, 0, 0, 0, 0, 0, 1, 0, 0, 0))],
  ["as the store of PyTorch 2.1 or older does; use a newer", (socket) => socket.end()],
  ["as the store of PyTorch 2.1 or older does; use a newer", (socket) => socket.resetAndDestroy()],
  ["the connection closed", (socket) => socket.write(Uint8Array.of(0)) && socket.once("data", () => socket.end())],
])("a broken store is reported: %s", async (text, answer) => {
  const server = createServer((socket) => socket.on("error", () => {}).once("data", () => answer(socket)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  afterTest(() => server.close());
  const store = torchStore({ host: "localhost", port: (server.address() as AddressInfo).port }, "key");
  await expect(withDeadline(systemNetwork(), {}, 1, (deadline) => store.read(deadline))).rejects.toThrow(text);
});

/** Runs `source` with `board()`, a fresh store on a PMI socket whose other end is `answer`. */
async function underPmi(source: string, answer: (request: Record<string, string>) => string | undefined) {
  const script = `
    import { arrangementOf, systemNetwork, withDeadline } from "@silvic/rendezvous/internal";
    const board = () => arrangementOf({}, { PMI_RANK: "1", PMI_SIZE: "2", PMI_FD: "3" }, false).method.coordinator;
    const run = (work, timeout) => withDeadline(systemNetwork(), { timeout }, 1, work).catch((error) => error.message);
    ${source}`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", script], {
    cwd: new URL("..", import.meta.url),
    stdio: ["ignore", "pipe", "inherit", "pipe"],
  });
  afterTest(() => child.kill("SIGKILL"));
  const [socket, commands] = [child.stdio[3] as Socket, [] as string[]];
  const usual: Record<string, string> = {
    init: "cmd=response_to_init rc=0",
    get_my_kvsname: "cmd=my_kvsname kvsname=job",
    finalize: "cmd=finalize_ack",
  };
  // A child that gives up on the socket resets it.
  createInterface({ input: socket })
    .on("error", () => {})
    .on("line", (line) => {
      const request = Object.fromEntries(line.split(" ").map((word) => word.split("=")));
      commands.push(request.cmd);
      const reply = answer(request) ?? usual[request.cmd];
      if (reply) socket.write(`${reply}\n`);
    });
  let stdout = "";
  child.stdout!.on("data", (chunk) => (stdout += chunk));
  await once(child, "close");
  return { stdout, commands };
}

test("a notice longer than a PMI value arrives whole, and the process says init and finalize once", async () => {
  const pieces: string[] = [];
  const source = `
    await run((deadline) => board().publish(deadline, "a = é ".repeat(500)));
    console.log(await run((deadline) => board().read(deadline)));
    process.exit(0);`;
  const { stdout, commands } = await underPmi(source, ({ cmd, value }) => {
    if (cmd === "put") return `cmd=put_result rc=${value!.length <= 256 && pieces.push(value!) ? 0 : -1}`;
    if (cmd === "get") return `cmd=get_result value=${pieces.shift()}`;
    return cmd === "barrier_in" ? "cmd=barrier_out" : undefined;
  });
  expect(stdout).toBe(`${"a = é ".repeat(500)}\n`);
  expect(commands.filter((command) => /init|finalize/.test(command))).toEqual(["init", "finalize"]);
});

test.each([
  ["cmd=barrier_out rc=-1 msg=broken", 'answered cmd=barrier_in with "cmd=barrier_out rc=-1 msg=broken"'],
  ["x".repeat(200_000), "a line is longer than"],
])("a broken PMI answer is reported (%#)", async (reply, text) => {
  const source = "console.log(await run((deadline) => board().read(deadline)))";
  const { stdout } = await underPmi(source, ({ cmd }) => (cmd === "barrier_in" ? reply : undefined));
  expect(stdout).toContain(text);
});

test("a join beside one that still waits for PMI is refused", async () => {
  const source = `
    void run((deadline) => board().read(deadline));
    console.log(await run((deadline) => board().read(deadline)));
    process.exit(0);`;
  expect((await underPmi(source, () => undefined)).stdout).toContain(
    "an earlier join of this process is still waiting",
  );
});

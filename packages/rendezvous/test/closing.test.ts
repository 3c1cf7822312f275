import { BACKENDS, Program } from "@silvic/testkit";
import { expect, test } from "vitest";

test.each(BACKENDS)(
  "on %s, a close that waits for unsent bytes keeps the process alive until it is over",
  async (name) => {
    const source = `
    const { MessageStream } = await import("@silvic/rendezvous/internal");
    const network = (await import("@silvic/sys/internal")).networkNamed("${name}");
    const server = await network.listen({ host: "127.0.0.1", port: 0 });
    const messages = new MessageStream(network, await network.connect(server, {}), 1);
    // Nobody reads, and the sockets' buffers hold far less.
    messages.post(new Uint8Array(2 ** 26));
    await messages.close();
    report("closed");`;
    expect(await new Program(source).next()).toBe("closed");
  },
);

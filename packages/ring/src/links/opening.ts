/** The first words on a data link: both ends state their version, and move to shared memory if they prove to have it. */

import { readRecord, writeRecord } from "@silvic/rendezvous/internal";
import type { Deadline, FrameStream, LinkMemory } from "@silvic/sys/internal";
import { checkVersion, decodeOpening, encodeOpening, OPENING_BYTES } from "../protocol/opening.js";

export async function openAsDialler(
  deadline: Deadline,
  stream: FrameStream,
  memory: LinkMemory | undefined,
): Promise<FrameStream> {
  const offer = memory?.offer();
  try {
    await writeRecord(deadline, stream, encodeOpening(offer?.ticket));
    decodeOpening(await readRecord(deadline, stream, OPENING_BYTES));
    return offer?.taken() ? offer.attach(stream) : stream;
  } finally {
    offer?.release();
  }
}

export async function openAsAcceptor(
  deadline: Deadline,
  stream: FrameStream,
  memory: LinkMemory | undefined,
): Promise<FrameStream> {
  const theirs = await readRecord(deadline, stream, OPENING_BYTES);
  let end;
  try {
    const ticket = decodeOpening(theirs);
    if (ticket && memory) checkVersion("shared memory", memory.versionOf(ticket), memory.version, "sys");
    end = ticket && memory?.take(ticket);
  } finally {
    // Also to a rank of another version, so that both sides can name the cause.
    await writeRecord(deadline, stream, encodeOpening()).catch(() => {});
  }
  return end ? end.attach(stream) : stream;
}

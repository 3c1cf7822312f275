/**
 * The start of a join by a rank that may be coming back. It does what a first join does, and at no greater cost, but
 * is ready to learn on the way that the job is already under way.
 */

import type { Address } from "@silvic/sys";
import { type Deadline, Notifier } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { Acceptor } from "../acceptor.js";
import { bindKnownIfFree, portTaken } from "../bind.js";
import { dial, PAUSE_MS } from "../dial.js";
import { addressesOf } from "../endpoint.js";
import { Hub, isRecall } from "../star/hub.js";
import { formatNotice, identityUnder, type CoordinatorNotice, parseNotice } from "../star/notice.js";
import {
  type Contact,
  dialCoordinator,
  isFile,
  openHub,
  spokeOver,
  type StarSettings,
  toHub,
  untilAllArrive,
} from "../star/open.js";
import type { StarRank } from "../star/star-rank.js";
import type { FileStore } from "../star/store.js";
import { WATCH_MS } from "./watch.js";

/** A world of one has nobody to wait for, so it waits this long for a running job's watch to come round. */
const ALONE_MS = 2 * WATCH_MS + 200;

/** How often rank 0 looks for a running job's notice. */
const LOOKING_MS = 100;

/** A port may pass from member to member. One that is taken and refuses connections this often in a row is no member's. */
const MOST_REFUSALS = 3;

/**
 * Resolves to the star once all ranks have arrived, or to a connection to a member of the running job. `sawJob` says that
 * this join has already waited at a member.
 */
export function arrive(deadline: Deadline, settings: StarSettings, sawJob: boolean): Promise<StarRank | Contact> {
  const { identity, coordinator } = settings;
  if (identity.rank !== 0) return arriveAsSpoke(deadline, settings);
  if (isFile(coordinator)) return arriveAtFile(deadline, settings, coordinator, sawJob);
  return arriveAtAddress(deadline, settings, coordinator as Address);
}

async function arriveAsSpoke(deadline: Deadline, settings: StarSettings): Promise<StarRank | Contact> {
  for (;;) {
    const answer = await dialCoordinator(deadline, settings.identity, settings.coordinator, "rejoin");
    if (answer.underWay) return answer;
    try {
      return await untilAllArrive(deadline, settings, spokeOver(deadline, settings, answer));
    } catch (error) {
      if (!isRecall(error)) throw error;
    }
  }
}

async function arriveAtAddress(
  deadline: Deadline,
  settings: StarSettings,
  address: Address,
): Promise<StarRank | Contact> {
  const { identity, binding, allLocal, limit } = settings;
  for (let refusals = 1; ; refusals++) {
    const server = await bindKnownIfFree(deadline, binding, address, allLocal);
    if (server) {
      const acceptor = new Acceptor(deadline.network, server);
      const hub = new Hub(deadline.network, identity, limit, acceptor);
      return meetUnlessRecalled(deadline, settings, hub, true, (_, recall) => {
        acceptor.serve(
          {
            kinds: ["recall"],
            identity,
            admit: () => (hub.gathering ? "accepted" : "closed"),
            accept: ({ stream }) => recall({ stream, identity }),
          },
          0,
        );
      });
    }
    try {
      return await dial(deadline, { ...toHub(identity, [address], "rejoin"), listened: () => true });
    } catch (cause) {
      deadline.signal.throwIfAborted();
      const cameFree = cause instanceof SilvicError && cause.code === "peer-lost" && refusals < MOST_REFUSALS;
      if (!cameFree || deadline.remaining <= PAUSE_MS.first) throw portTaken(address, 0, cause);
    }
    await deadline.scope((pause) => pause.sleep(PAUSE_MS.first), Infinity);
  }
}

async function arriveAtFile(
  deadline: Deadline,
  settings: StarSettings,
  file: FileStore,
  sawJob: boolean,
): Promise<StarRank | Contact> {
  // If the file cannot be read, publishing says so.
  const before = parseNotice((await file.read(deadline).catch(() => undefined)) ?? "");
  const { identity } = settings;
  const hub = await openHub(deadline, settings, identity.world);
  const own = formatNotice(hub.notice!);

  /** Resolves to the next notice of a running job. Until that job answers, the file has to lead to the hub. */
  async function nextNotice(part: Deadline): Promise<CoordinatorNotice> {
    for (;;) {
      await part.sleep(LOOKING_MS);
      const text = await file.read(part).catch(() => own);
      const notice = text ? parseNotice(text) : undefined;
      const isMembers = notice !== undefined && notice.rejoins === undefined;
      if (hub.gathering && (!text || isMembers)) file.replace(text, own);
      if (isMembers) return notice;
    }
  }

  async function dialNotices(search: Deadline, recall: Recall): Promise<never> {
    for (let notice = before; ;) {
      notice = await search.scope((part) => {
        if (notice) {
          const found = { notice, identity: identityUnder(notice, identity) };
          dial(part, toHub(found.identity, addressesOf(notice.endpoint), "rejoin")).then(
            ({ stream }) => recall({ ...found, stream }),
            () => {},
          );
        }
        return nextNotice(part);
      });
    }
  }

  return meetUnlessRecalled(deadline, settings, hub, sawJob || before !== undefined, (search, recall) => {
    dialNotices(search, recall).catch(() => {});
  });
}

type Recall = (contact: Contact) => void;

/** `seek` begins the search for a running job, which lasts until all ranks have arrived. */
function meetUnlessRecalled(
  deadline: Deadline,
  settings: StarSettings,
  hub: Hub,
  mayBeUnderWay: boolean,
  seek: (search: Deadline, recall: Recall) => void,
): Promise<StarRank | Contact> {
  const recalled = new Notifier();
  let found: Contact | undefined;
  const meeting = async (search: Deadline): Promise<StarRank> => {
    seek(search, (contact) => {
      if (!hub.gathering) return contact.stream.destroy();
      found = contact;
      hub.recall();
      recalled.notify();
    });
    if (settings.identity.world === 1 && mayBeUnderWay) {
      const patience = Math.min(ALONE_MS, search.remaining / 2);
      await search.scope((part) => part.race(recalled.next()), patience).catch(() => {});
      if (search.signal.aborted) hub.fail(search.signal.reason);
    }
    return untilAllArrive(search, settings, hub);
  };
  // Not `deadline.scope`, which throws without calling `meeting` if the join was aborted, and would leave the hub open.
  const search = deadline.signal.aborted ? meeting(deadline) : deadline.scope(meeting);
  return search.catch((error: unknown) => {
    if (found) return found;
    throw error;
  });
}

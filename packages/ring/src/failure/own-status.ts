/**
 * What a rank says of itself in one round of asking. With the byte counts of all its links, the statuses of a fully
 * linked group would grow as the square of the world. So it tells only those of the links that it waits to read, and
 * adds that of a link that it writes once the reader has said that it waits there for bytes that were written.
 */

import type { ControlNotice, Status } from "../protocol/notice.js";

const KINDS = ["traffic", "mail"] as const;

type TrafficKind = (typeof KINDS)[number];
type Row = Status[TrafficKind][number];

export class OwnStatus {
  readonly told: Status;
  private readonly rows: Record<TrafficKind, Map<number, Row>>;

  /** `whole` has a row for every link. */
  constructor(whole: Status) {
    const byPeer = (links: TrafficKind): Map<number, Row> => new Map(whole[links].map((row) => [row[0], row]));
    this.rows = { traffic: byPeer("traffic"), mail: byPeer("mail") };
    const awaited = (links: TrafficKind): Row[] =>
      awaitedBy(whole, links).flatMap((peer) => (this.rows[links].has(peer) ? [this.rows[links].get(peer)!] : []));
    this.told = { ...whole, traffic: awaited("traffic"), mail: awaited("mail") };
  }

  /** Adds the links on which this reader waits for bytes that were written, and returns the notices that say so. */
  owe(reader: Status): ControlNotice[] {
    const { rank, round } = this.told;
    return KINDS.flatMap((links) => {
      const row = this.rows[links].get(reader.rank);
      if (!row || !awaitedBy(reader, links).includes(rank)) return [];
      const [, , read = 0] = reader[links].find(([peer]) => peer === rank) ?? [];
      return row[1] > read && addRow(this.told[links], row) ? [{ kind: "owed", rank, round, links, row }] : [];
    });
  }
}

/** Returns false if there is a row for its peer already. */
export function addRow(rows: Row[], row: Row): boolean {
  return !rows.some(([peer]) => peer === row[0]) && rows.push(row) > 0;
}

function awaitedBy({ reading, receiving }: Status, links: TrafficKind): number[] {
  return links === "mail" ? receiving : reading === null ? [] : [reading];
}

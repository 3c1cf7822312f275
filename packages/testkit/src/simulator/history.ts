/** What the members of a job that regroups have seen and done, and whether that could be the history of one job. */

import type { Group } from "@silvic/ring";

export class History {
  readonly problems: string[] = [];
  generations = 0;
  /** For each generation's number, each account of it. */
  private readonly accounts = new Map<number, { members: readonly number[]; text: string }[]>();
  /** The last generation to begin finishing calls, and since when. */
  private live: { members: readonly number[]; number: number; since: number } | undefined;
  private readonly abandoned = new Set<number>();
  private readonly commits = new Map<number, readonly string[]>();

  /** `goesOn` says whether a member of the first generation is still at work. */
  constructor(private readonly goesOn: (id: number) => boolean) {}

  /** Those who share a generation must agree on all of it. */
  entered({ generation, members, lost, joined }: Group): void {
    const text = JSON.stringify({ members, lost, joined });
    const known = this.accounts.get(generation) ?? [];
    const rival = known.find((other) => other.text !== text && other.members.some((id) => members.includes(id)));
    if (rival) this.problems.push(`generation ${generation} is both ${rival.text} and ${text}`);
    this.accounts.set(generation, [...known, { members, text }]);
    this.generations = Math.max(this.generations, generation);
  }

  /** Members that were left out may go on only once those who left them out are gone for good. */
  finishedCall({ generation: number, members }: Group, begunAt: number, now: number): void {
    const { live, abandoned } = this;
    if (live && begunAt <= live.since) return;
    if (members.some((id) => abandoned.has(id)))
      this.problems.push(`two groups live: [${members.join()}] and [${live!.members.join()}]`);
    if (live?.number === number && live.members.join() === members.join()) return;
    if (live && number <= live.number) {
      if (live.members.some(this.goesOn))
        this.problems.push(`[${members.join()}] goes on beside [${live.members.join()}]`);
      for (const id of live.members) abandoned.add(id);
    }
    this.live = { members, number, since: now };
  }

  committed(process: number, log: readonly string[]): void {
    this.commits.set(process, [...log]);
  }

  /** A log has an entry for each step that was applied. */
  resumed(process: number, log: readonly string[]): void {
    if (log.some((entry, step) => !entry.startsWith(`${step} `)))
      this.problems.push(`a step is lost or doubled: ${log.join()}`);
    const own = this.commits.get(process) ?? [];
    if (own.some((entry, step) => log[step] !== entry))
      this.problems.push(`process ${process} committed ${own.join()}, and got ${log.join()}`);
  }
}

import type { Climb, Evidence, LadderResult, Report, RungResult } from "./schema.ts";

export function primaryClimb(ladder: LadderResult): Climb | undefined {
  return ladder.surfaces.find(({ surface }) => surface === ladder.primary);
}

export function nextRung(ladder: LadderResult): RungResult | undefined {
  return primaryClimb(ladder)?.rungs.find(({ id }) => id === ladder.next);
}

export function allRungs(report: Report): RungResult[] {
  return report.ladders.flatMap(({ surfaces }) => surfaces.flatMap(({ rungs }) => rungs));
}

/** `path:line`, led by the tag as git spells it when the line is in an earlier release. */
export function placeOf({ path, line, ref }: Evidence): string {
  return `${ref ? `${ref}:` : ""}${path}:${line}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

import type { Climb, Evidence, LadderResult, Removal, Report, RungResult, Waiver } from "./schema.ts";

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

/** Each setting that had an effect, in words. */
export function settingsInEffect({ settings }: Pick<Report, "settings">): string[] {
  const waivers = settings?.waivers.map(({ rung, removal, reason }) => `waiver: ${rung ?? removal} (${reason})`);
  return [...(settings?.effects ?? []), ...(waivers ?? [])];
}

export function waiverOf({ settings }: Report, kind: "rung" | "removal", subject: string): Waiver | undefined {
  return settings?.waivers.find((waiver) => waiver[kind] === subject);
}

/** Removals that are about to ship and were not deprecated. */
export function suddenRemovals({ contracts }: Report): Removal[] {
  return contracts?.pending.filter(({ deprecated }) => !deprecated) ?? [];
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A ladder that doesn't apply has no level. */
export function levelText(level: number | null | undefined): string {
  return typeof level === "number" ? `L${level}` : "n/a";
}

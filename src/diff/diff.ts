import { ScanError } from "../errors.ts";
import { settingsInEffect } from "../report/reading.ts";
import type { Evidence, LadderResult, Report, RungResult } from "../report/schema.ts";
import type { ReportDiff, RungChange } from "./schema.ts";

/** Reports under different major versions of the rubric answer different questions. */
export function areComparable(a: Pick<Report, "rubric">, b: Pick<Report, "rubric">): boolean {
  return a.rubric.version.split(".")[0] === b.rubric.version.split(".")[0];
}

/** What changed from one report to another. Throws a `ScanError` unless they are comparable. */
export function diffReports(before: Report, after: Report): ReportDiff {
  if (!areComparable(before, after)) {
    const versions = `${before.rubric.version} and ${after.rubric.version}`;
    throw new ScanError("misuse", `rubrics ${versions} differ in their major version; scan the older revision again`);
  }
  const pairs = before.ladders.flatMap((old) => {
    const now = after.ladders.find(({ id }) => id === old.id);
    return now ? [{ old, now }] : [];
  });
  const ladders = namesChanged(before, after, (report) => report.ladders.map(({ id }) => id));
  const sideOf = ({ repository: { name, commit } }: Report) => ({ name, commit });
  return {
    schemaVersion: 1,
    before: sideOf(before),
    after: sideOf(after),
    rubricChanged: before.rubric.hash !== after.rubric.hash || before.rubric.version !== after.rubric.version,
    scannerChanged: before.scanner.version !== after.scanner.version,
    levels: pairs
      .filter(({ old, now }) => old.level !== now.level)
      .map(({ old, now }) => ({ ladder: now.id, before: old.level, after: now.level })),
    rungs: pairs.flatMap(({ old, now }) => rungChanges(old, now)),
    clux: gradeChanges(before, after),
    surfaces: namesChanged(before, after, (report) => report.surfaces.map(({ kind }) => kind)),
    settings: namesChanged(before, after, settingsInEffect),
    notCompared: [...ladders.removed, ...ladders.added],
  };
}

function namesChanged(before: Report, after: Report, namesOf: (report: Report) => string[]) {
  const [old, now] = [new Set(namesOf(before)), new Set(namesOf(after))];
  return { added: [...now].filter((name) => !old.has(name)), removed: [...old].filter((name) => !now.has(name)) };
}

function rungChanges(oldLadder: LadderResult, ladder: LadderResult): RungChange[] {
  const byId = ({ surfaces }: LadderResult) =>
    new Map(surfaces.flatMap(({ rungs }) => rungs).map((rung) => [rung.id, rung]));
  const [oldRungs, rungs] = [byId(oldLadder), byId(ladder)];
  return [...new Set([...oldRungs.keys(), ...rungs.keys()])].flatMap((id) => {
    const [old, now] = [oldRungs.get(id), rungs.get(id)];
    const change = changeOf(old, now, ladder);
    if (!change) return [];
    const evidence = now?.evidence ?? [];
    return {
      id,
      change,
      before: old?.verdict ?? null,
      after: now?.verdict ?? null,
      reason: now?.reason ?? ladder.reason ?? `${ladder.id} no longer judges a ${id.split(".")[1]} surface`,
      fix: now?.fix ?? null,
      lostEvidence: old?.verdict === "met" ? lostFrom(old.evidence, evidence) : [],
      evidence,
    };
  });
}

function changeOf(old: RungResult | undefined, now: RungResult | undefined, ladder: LadderResult) {
  if (old?.verdict === now?.verdict) return undefined;
  if (now?.verdict === "met") return "improved";
  if (!old) return undefined;
  if (now?.verdict === "unknown") return "unknown";
  if (old.verdict !== "met") return now && "settled";
  if (now) return "regressed";
  // A ladder with no surface but an open ceiling says that the surfaces could not be read.
  return ladder.surfaces.length === 0 && ladder.ceiling ? "unknown" : "vanished";
}

/** By text, because lines move. */
function lostFrom(old: Evidence[], now: Evidence[]): Evidence[] {
  return old.filter(({ path, excerpt }) => !now.some((kept) => kept.path === path && kept.excerpt === excerpt));
}

function gradeChanges(before: Report, after: Report): ReportDiff["clux"] {
  return after.clux.flatMap(({ program, audience, grade, score }) => {
    const old = before.clux.find((review) => review.program === program && review.audience === audience);
    if (!old || (old.grade === grade && old.score === score)) return [];
    return { program, before: { grade: old.grade, score: old.score }, after: { grade, score } };
  });
}

/** What changed besides the project, so that a changed verdict may not be its doing. */
export function changedRules({ rubricChanged, scannerChanged }: ReportDiff): "rubric" | "scanner" | undefined {
  if (rubricChanged) return "rubric";
  return scannerChanged ? "scanner" : undefined;
}

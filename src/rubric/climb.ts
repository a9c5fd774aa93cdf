import type { Project, Surface } from "../project/api.ts";
import type { Climb, LadderResult, RungResult, SurfaceKind } from "../report/schema.ts";
import { excerptOf } from "../safety/text.ts";
import { judgeRung } from "./judge.ts";
import { rungId } from "./rubric.ts";
import type { ClimbRule, Ladder, Wording } from "./schema.ts";

/** Judges every surface that a ladder applies to. `preferred` is the user's choice of primary surface. */
export function judgeLadder(project: Project, ladder: Ladder, wording: Wording, preferred?: SurfaceKind): LadderResult {
  const order = surfaceOrder(project, preferred);
  const climbs = ladder.climbs
    .toSorted((a, b) => order.indexOf(a.surface) - order.indexOf(b.surface))
    .flatMap((rule) => {
      const surface = surfaceToJudge(project, rule);
      if (!surface) return [];
      const bench = { fact: (id: string) => project.fact(id, surface), wording, language: surface.language };
      const rungs = rule.rungs.map(({ needs }, index) => judgeRung(rungId(ladder, rule, index), needs, bench));
      return [climbOf(rule.surface, rungs)];
    });

  const [primary] = climbs;
  if (!primary) return withoutClimb(project, ladder);
  const { surface, level, ceiling, rungs } = primary;
  const next = rungs[level]?.id ?? null;
  return { id: ladder.id, applicable: true, primary: surface, level, ceiling, next, surfaces: climbs };
}

export function climbOf(surface: string, rungs: RungResult[]): Climb {
  const countUntil = (stops: (rung: RungResult) => boolean) => [...rungs.map(stops), true].indexOf(true);
  const level = countUntil(({ verdict }) => verdict !== "met");
  return { surface, level, ceiling: countUntil(({ verdict }) => verdict === "unmet"), rungs };
}

function surfaceOrder(project: Project, preferred: SurfaceKind | undefined): Surface["kind"][] {
  const library = project.surface("cli") && project.surface("library");
  const isLibraryFirst = library && project.fact("library.leads-readme", library).state === "present";
  const rest = isLibraryFirst ? (["library", "cli"] as const) : (["cli", "library"] as const);
  return [...(preferred ? [preferred] : []), "desktop", "service", ...rest, "all"];
}

function surfaceToJudge(project: Project, { surface: kind, trait, withAny }: ClimbRule): Surface | undefined {
  const surface = project.surface(kind);
  if (!surface || withAny?.every((other) => !project.surface(other))) return undefined;
  // An unknown trait keeps the ladder: only its rule, never a lack of evidence, makes it not applicable.
  return trait && project.fact(`trait.${trait}`).state === "absent" ? undefined : surface;
}

function withoutClimb(project: Project, { id, notApplicable }: Ladder): LadderResult {
  const empty = { primary: null, next: null, surfaces: [] };
  const certain = project.fact("surfaces.certain");
  if (certain.state === "unknown") {
    return {
      id,
      applicable: true,
      reason: `surfaces unknown: ${excerptOf(certain.why, 300)}`,
      level: 0,
      ceiling: 4,
      ...empty,
    };
  }
  if (notApplicable) return { id, applicable: false, reason: notApplicable, level: null, ceiling: null, ...empty };
  return {
    id,
    applicable: true,
    reason: "no service, cli, library or desktop surface",
    level: 0,
    ceiling: 0,
    ...empty,
  };
}

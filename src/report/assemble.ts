import { contractsOf } from "../../detectors/contracts/contracts.ts";
import { buildInfo } from "../build-info.ts";
import { scanClux } from "../clux/rating/scanner.ts";
import { ScanError } from "../errors.ts";
import type { OpenedProject } from "../open-project.ts";
import type { ScanOptions } from "../options.ts";
import type { Project } from "../project/api.ts";
import { attempt } from "../project/attempt.ts";
import { judgeLadder } from "../rubric/climb.ts";
import type { Ladder, Rubric } from "../rubric/schema.ts";
import { excerptOf } from "../safety/text.ts";
import { reportClis } from "./clis.ts";
import type { Report } from "./schema.ts";

const SURFACE_KINDS = ["desktop", "service", "cli", "library", "frontend"] as const;

/** By then another thread may have done most of its work. */
const JUDGED_LAST = "stability";

export function assembleReport({ repository, project, rubric }: OpenedProject, options: ScanOptions): Report {
  const chosen = chooseLadders(rubric, options.only);
  options.onProgress?.("finding surfaces");
  const surfaces = reportSurfaces(project);
  const has = (trait: string) => project.fact(`trait.${trait}`).state === "present";
  const traits = {
    longRunning: has("longRunning"),
    ownsData: has("ownsData"),
    usesCredentials: has("usesCredentials"),
  };
  options.onProgress?.("reading commands");
  const clis = attempt(project, "commands", () => reportClis(project)) ?? [];
  const clux = options.only ? [] : (attempt(project, "commands", () => scanClux(project, rubric.clux)) ?? []);
  const ladders: Report["ladders"] = [];
  for (const ladder of chosen.toSorted((a, b) => Number(a.id === JUDGED_LAST) - Number(b.id === JUDGED_LAST))) {
    options.onProgress?.(`judging ${ladder.id}`);
    ladders[chosen.indexOf(ladder)] = judgeLadder(project, ladder, rubric.facts, options.primary);
  }
  const { name, commit, url, prefix } = repository;
  return {
    schemaVersion: 1,
    scanner: { version: buildInfo.version },
    rubric: { version: rubric.version, hash: rubric.hash },
    repository: {
      name,
      commit,
      url,
      ...(prefix && { folder: prefix }),
      language: project.surface("all").language || null,
    },
    surfaces,
    traits,
    ladders,
    contracts: chosen.some(({ id }) => id === "stability")
      ? attempt(project, "contracts", () => contractsOf(project))
      : undefined,
    clis,
    clux,
    notices: project.notices(),
  };
}

function chooseLadders({ ladders }: Rubric, only: string[] | undefined): Ladder[] {
  const ids = ladders.map(({ id }) => id);
  const wrong = only?.find((id) => !ids.includes(id));
  if (wrong !== undefined)
    throw new ScanError("misuse", `no ladder is named "${wrong}"; choose from ${ids.join(", ")}`);
  return ladders.filter(({ id }) => only?.includes(id) ?? true);
}

function reportSurfaces(project: Project): Report["surfaces"] {
  return SURFACE_KINDS.flatMap((kind) => {
    const surface = project.surface(kind);
    return surface
      ? [{ kind, name: excerptOf(surface.name), language: surface.language, evidence: surface.evidence }]
      : [];
  });
}

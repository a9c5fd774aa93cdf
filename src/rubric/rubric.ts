import { readFileSync } from "node:fs";
import { builtFile } from "../package-files.ts";
import type { ClimbRule, Ladder, Need, Rubric } from "./schema.ts";

/** `ladders/`, as the build validated and compiled it. */
export const builtInRubric: Rubric = JSON.parse(readFileSync(builtFile("rubric.json"), "utf8"));

export function rungId(ladder: Ladder, climb: ClimbRule, index: number): string {
  return `${ladder.id}.${climb.surface}.${index + 1}`;
}

export function rungsOf(ladder: Ladder): { id: string; asks: string; needs: Need }[] {
  return ladder.climbs.flatMap((climb) =>
    climb.rungs.map((rung, index) => ({ id: rungId(ladder, climb, index), ...rung })),
  );
}

export function factsOf(need: Need): string[] {
  if (typeof need === "string") return [need];
  if ("none" in need) return [need.none];
  if ("fact" in need) return [need.fact];
  return [...new Set(("all" in need ? need.all : need.any).flatMap(factsOf))];
}

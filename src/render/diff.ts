import { changedRules } from "../diff/diff.ts";
import type { ReportDiff, RungChange } from "../diff/schema.ts";
import { levelText, placeOf } from "../report/reading.ts";
import { printable } from "../safety/text.ts";
import { markdownCode, markdownText } from "./escape.ts";
import { detailLines, labelledEvidence } from "./gate.ts";
import { painter } from "./paint.ts";

const GROUPS = [
  { changes: ["regressed", "vanished"], title: "Lost", style: "red" },
  { changes: ["unknown"], title: "Became unknown, which is not a regression", style: "yellow" },
  { changes: ["improved"], title: "Gained", style: "green" },
  { changes: ["settled"], title: "No longer unknown", style: "dim" },
] as const;
const UNCHANGED = "No verdict changed.";

export function renderDiffText(diff: ReportDiff, colour = false): string {
  const paint = painter(colour);
  const sections = [
    [paint("bold", printable(headline(diff)))],
    summaryLines(diff).map(printable),
    ...groupsOf(diff).map(({ title, style, rungs }) => [
      paint(style, title),
      ...rungs.flatMap((rung) => [printable(`  ${rung.id} ${changeInWords(rung)}`), ...detailLines(rung)]),
    ]),
  ];
  return joinSections(sections);
}

export function renderDiffMarkdown(diff: ReportDiff): string {
  const rungLines = (rung: RungChange) => [
    `- ${markdownCode(rung.id)} ${markdownText(changeInWords(rung))}`,
    ...labelledEvidence(rung).map(
      ([label, item]) => `  - ${label}: ${markdownCode(placeOf(item))} ${markdownCode(item.excerpt)}`,
    ),
    ...(rung.fix ? [`  - fix: ${markdownText(rung.fix)}`] : []),
  ];
  return joinSections([
    [`## ladderscan: ${markdownText(headline(diff))}`],
    summaryLines(diff).map((line) => `- ${markdownText(line)}`),
    ...groupsOf(diff).flatMap(({ title, rungs }) => [[`### ${title}`], rungs.flatMap(rungLines)]),
  ]);
}

function joinSections(sections: string[][]): string {
  const texts = sections.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
  return `${texts.join("\n\n")}\n`;
}

function headline({ before, after }: ReportDiff): string {
  const commitOf = ({ commit }: ReportDiff["before"]) => commit?.slice(0, 7) ?? "no commit";
  const laterName = after.name === before.name ? "" : `${after.name} `;
  return `${before.name} ${commitOf(before)} → ${laterName}${commitOf(after)}`;
}

function summaryLines(diff: ReportDiff): string[] {
  const grade = ({ grade, score }: ReportDiff["clux"][number]["before"]) => (grade ? `${grade} ${score}` : "unscored");
  const rules = changedRules(diff);
  return [
    ...(rules ? [`The ${rules} changed, so a changed verdict may not come from the project.`] : []),
    ...(diff.rungs.length === 0 ? [UNCHANGED] : []),
    ...diff.levels.map(({ ladder, before, after }) => `${ladder} ${levelText(before)} → ${levelText(after)}`),
    ...diff.clux.map(({ program, before, after }) => `CLUX of ${program} ${grade(before)} → ${grade(after)}`),
    ...diff.surfaces.added.map((kind) => `new surface: ${kind}`),
    ...diff.surfaces.removed.map((kind) => `lost surface: ${kind}`),
    ...diff.settings.added.map((setting) => `new setting: ${setting}`),
    ...diff.settings.removed.map((setting) => `former setting: ${setting}`),
    ...(diff.notCompared.length > 0 ? [`judged on one side only: ${diff.notCompared.join(", ")}`] : []),
  ];
}

function groupsOf({ rungs }: ReportDiff) {
  return GROUPS.map((group) => ({
    ...group,
    rungs: rungs.filter(({ change }) => group.changes.some((wanted) => wanted === change)),
  })).filter((group) => group.rungs.length > 0);
}

function changeInWords({ before, after, reason }: RungChange): string {
  return `${before ?? "absent"} → ${after ?? "absent"}: ${reason}`;
}

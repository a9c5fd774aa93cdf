// Writes docs/rungs.md from `ladders/`. A test fails when the page is out of date.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const INTRODUCTION = `# The rungs

This page is generated from \`ladders/\` by \`npm run reference\`. [The report](report.md) explains verdicts and levels,
and \`scan explain ID\` prints one rung with its fixes.
`;

function spell(need, isNested = false) {
  if (typeof need === "string") return `\`${need}\``;
  if (need.none) return `not \`${need.none}\``;
  if (need.fact) return `\`${need.fact}\` ${need.atMost === undefined ? `≥ ${need.atLeast}` : `≤ ${need.atMost}`}`;
  const joined = (need.all ?? need.any).map((inner) => spell(inner, true)).join(need.all ? " and " : " or ");
  return isNested ? `(${joined})` : joined;
}

const row = (...cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|").replaceAll("\n", " ")).join(" | ")} |`;

function ladderSection({ id, question, notApplicable, climbs }) {
  const rows = climbs.flatMap(({ surface, rungs }) =>
    rungs.map(({ asks, needs }, index) => row(`\`${id}.${surface}.${index + 1}\``, asks, spell(needs))),
  );
  const traits = climbs.filter(({ trait }) => trait).map(({ surface, trait }) => `\`${surface}\` needs \`${trait}\``);
  const applies = notApplicable ? `Not applicable when: ${notApplicable}.` : "Always applicable.";
  const conditions = traits.length > 0 ? ` Traits: ${traits.join(", ")}.` : "";
  return [
    `## ${id}\n`,
    `${question} ${applies}${conditions}\n`,
    "| Rung | Asks | Needs |\n|---|---|---|",
    ...rows,
    "",
  ].join("\n");
}

export function referencePage() {
  const { ladders, facts } = JSON.parse(readFileSync("dist/rubric.json", "utf8"));
  const rows = Object.keys(facts)
    .sort()
    .map((id) => row(`\`${id}\``, facts[id].counts));
  const factSection = ["## What counts\n", "| Fact | What counts |\n|---|---|", ...rows, ""].join("\n");
  return [INTRODUCTION, ...ladders.map(ladderSection), factSection].join("\n");
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) writeFileSync("docs/rungs.md", referencePage());

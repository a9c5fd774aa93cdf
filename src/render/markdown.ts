import { scoreText } from "../clux/render/summary.ts";
import type { Clux } from "../clux/schema.ts";
import type { GateCheck } from "../gate/schema.ts";
import { counted, nextRung, placeOf, primaryClimb, settingsInEffect, suddenRemovals } from "../report/reading.ts";
import type { Evidence, LadderResult, Report, RungResult } from "../report/schema.ts";
import { markdownCode, markdownText } from "./escape.ts";
import { labelledEvidence } from "./gate.ts";
import { evidenceLink } from "./links.ts";
import { MARKS } from "./text.ts";

// A comment on a pull request holds 65,536 characters.
const LISTED = 20;
const LISTED_FINDINGS = 5;

/** For a pull request or a job summary. It cites one line a rung, or all of them when `verbose`. */
export function renderMarkdown(report: Report, verbose = false): string {
  const { repository, surfaces, rubric, scanner } = report;
  const facts = [markdownCode(repository.commit?.slice(0, 7) ?? ""), surfaces.map(({ kind }) => kind).join(", ")];
  const removals = suddenRemovals(report).map(
    ({ kind, item, lastRelease }) => `${kind} ${markdownCode(item)}, last in ${markdownCode(lastRelease)}`,
  );
  const notices = report.notices.map(({ path, message }) => `${markdownCode(path)} ${markdownText(message)}`);
  const rungs = report.ladders.flatMap((ladder) => ladderDetails(report, ladder, verbose));
  const blocks = [
    `## ladderscan: ${markdownText(repository.name)}`,
    facts.filter(Boolean).join(" · "),
    ...gateBlocks(report),
    ["| Ladder | Rungs | Level | Next step |", "| --- | --- | --- | --- |"]
      .concat(report.ladders.map((ladder) => ladderRow(report, ladder)))
      .join("\n"),
    ...section("Removed without a deprecation", removals),
    ...report.clux.slice(0, verbose ? undefined : 1).flatMap((review) => cluxBlocks(report, review)),
    ...section("Settings in effect", settingsInEffect(report).map(markdownText)),
    ...folded("Every rung, with its evidence", rungs),
    ...folded(counted(notices.length, "notice"), notices.length > 0 ? [bullets(notices)] : []),
    `<sub>● met · ○ unmet · ? unknown · ${markdownText(`ladderscan ${scanner.version}, rubric ${rubric.version}`)}</sub>`,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function bullets(items: string[], limit = LISTED): string {
  const more = items.length > limit ? [`and ${items.length - limit} more`] : [];
  return [...items.slice(0, limit), ...more].map((item) => `- ${item}`).join("\n");
}

function section(title: string, items: string[]): string[] {
  return items.length > 0 ? [`### ${title}`, bullets(items)] : [];
}

function folded(summary: string, blocks: string[]): string[] {
  return blocks.length > 0 ? [`<details><summary>${summary}</summary>`, ...blocks, "</details>"] : [];
}

function place({ repository }: Report, item: Evidence, inTable = false): string {
  const text = markdownCode(placeOf(item), { inTable });
  const link = evidenceLink(repository, item);
  return link ? `[${text}](${link})` : text;
}

function gateBlocks(report: Report): string[] {
  const checkItem = (check: GateCheck) =>
    [
      `**${check.outcome}**: ${markdownText(check.message)}`,
      // What went away is not at this commit, so it gets no link.
      ...labelledEvidence(check).map(([label, item]) => {
        const at = label === "was" ? markdownCode(placeOf(item)) : place(report, item);
        return `${label}: ${at} ${markdownCode(item.excerpt)}`;
      }),
      ...(check.fix ? [`fix: ${markdownText(check.fix)}`] : []),
    ].join("\n  - ");
  return report.gate ? section(`Gate ${report.gate.outcome}`, report.gate.checks.map(checkItem)) : [];
}

function ladderRow(report: Report, ladder: LadderResult): string {
  const climb = primaryClimb(ladder);
  const marks = climb?.rungs.map(({ verdict }) => MARKS[verdict]).join("") ?? "";
  const level = ladder.applicable ? `**L${ladder.level}**` : "n/a";
  const step = climb ? nextStep(report, nextRung(ladder)) : markdownText(ladder.reason ?? "");
  return `| ${markdownText(ladder.id)} | ${marks} | ${level} | ${step} |`;
}

function nextStep(report: Report, rung: RungResult | undefined): string {
  if (!rung) return "every rung is met";
  return markdownText(rung.fix || rung.reason) + (rung.fixAt ? ` (see ${place(report, rung.fixAt, true)})` : "");
}

function ladderDetails(report: Report, { id, surfaces }: LadderResult, verbose: boolean): string[] {
  const rungItem = ({ id, verdict, reason, fix, evidence }: RungResult) => {
    const line = `${MARKS[verdict]} ${markdownCode(id)} ${markdownText(reason)}`;
    if (!verbose) return evidence[0] ? `${line} (${place(report, evidence[0])})` : line;
    const cited = evidence.map((item) => `${place(report, item)} ${markdownCode(item.excerpt)}`);
    return [line, ...cited, ...(fix ? [`fix: ${markdownText(fix)}`] : [])].join("\n  - ");
  };
  const items = surfaces.flatMap(({ rungs }) => rungs.map(rungItem));
  return items.length > 0 ? [`**${markdownText(id)}**`, bullets(items)] : [];
}

function cluxBlocks(report: Report, review: Clux): string[] {
  const grade = review.grade ? `${review.grade}, ${scoreText(review)}` : "not graded";
  const dimensions = review.dimensions
    .filter(({ score }) => score !== null)
    .map((dimension) => `${markdownText(dimension.name)} ${scoreText(dimension)}`);
  const coverage = `${Math.round(review.coverage * 100)}% of signals rated${review.provisional ? ", so provisional" : ""}`;
  const findings = review.findings.map(({ signal, severity, summary, fix, evidence: [first] }) => {
    const at = first && !first.transcript ? ` (${place(report, first)})` : "";
    return `**${severity}** ${markdownCode(signal)} ${markdownText(summary)}${at}. Fix: ${markdownText(fix)}`;
  });
  return [
    `### CLUX review of ${markdownText(review.program)}: ${grade}`,
    [...dimensions, coverage].join(" · "),
    bullets(findings, LISTED_FINDINGS),
  ];
}

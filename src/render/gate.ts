import type { Gate, GateCheck } from "../gate/schema.ts";
import { placeOf } from "../report/reading.ts";
import type { Evidence, Report } from "../report/schema.ts";
import { printable } from "../safety/text.ts";

const SHOWN_EVIDENCE = 3;

/** What a check or a changed rung cites, each line led by what it is. */
export function labelledEvidence({
  evidence,
  lostEvidence = [],
}: Pick<GateCheck, "evidence" | "lostEvidence">): [label: string, item: Evidence][] {
  const labelled = (label: string, items: Evidence[]) =>
    items.slice(0, SHOWN_EVIDENCE).map((item): [string, Evidence] => [label, item]);
  return [...labelled("was", lostEvidence), ...labelled("see", evidence)];
}

export function detailLines(check: Pick<GateCheck, "evidence" | "lostEvidence" | "fix">): string[] {
  const lines = labelledEvidence(check).map(([label, item]) => `${label}: ${placeOf(item)}  ${item.excerpt}`);
  return [...lines, ...(check.fix ? [`fix: ${check.fix}`] : [])].map((line) => printable(`    ${line}`));
}

/** The gates' result for stderr, with the settings that shaped it. */
export function renderGate({ outcome, checks }: Gate, { settings }: Report): string {
  const lines = [
    `gate ${outcome}`,
    ...checks.flatMap((check) => [printable(`  ${check.outcome}: ${check.message}`), ...detailLines(check)]),
    ...(settings?.effects ?? []).map((effect) => printable(`  judged with ${settings?.path}: ${effect}`)),
  ];
  return `\n${lines.join("\n")}\n`;
}

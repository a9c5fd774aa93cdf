import { cluxLine } from "../clux/render/summary.ts";
import { counted, nextRung, placeOf, primaryClimb, settingsInEffect, suddenRemovals } from "../report/reading.ts";
import type { Climb, LadderResult, Report, RungResult } from "../report/schema.ts";
import { printable } from "../safety/text.ts";
import { type Paint, painter } from "./paint.ts";

export interface TextOptions {
  colour?: boolean;
  /** Every rung with its evidence, and every notice. */
  verbose?: boolean;
}

export const MARKS = { met: "●", unmet: "○", unknown: "?" } as const;
const MARK_STYLES = { met: "green", unmet: "dim", unknown: "yellow" } as const;
const NAME_WIDTH = 16;
const BRIEF_NOTICES = 3;
const LISTED_REMOVALS = 5;

export function renderText(report: Report, { colour = false, verbose = false }: TextOptions = {}): string {
  const paint = painter(colour);
  const ladders = report.ladders.flatMap((ladder) => [
    summaryLine(ladder, paint),
    ...(verbose ? [...ladder.surfaces.flatMap((climb) => climbLines(climb, paint)), ""] : []),
  ]);
  const sections = [
    [headline(report, paint)],
    ladders,
    cluxLines(report, paint),
    pendingLines(report, paint),
    [...settingLines(report, paint), ...noticeLines(report, verbose, paint)],
  ];
  return `${sections
    .map((lines) => lines.join("\n").trimEnd())
    .filter(Boolean)
    .join("\n\n")}\n`;
}

function headline({ repository, surfaces }: Report, paint: Paint): string {
  const kinds = surfaces.map(({ kind }) => kind).join(", ") || "no surface";
  return [paint("bold", printable(repository.name)), repository.commit?.slice(0, 7), kinds].filter(Boolean).join(" · ");
}

function mark({ verdict }: RungResult, paint: Paint): string {
  return paint(MARK_STYLES[verdict], MARKS[verdict]);
}

function summaryLine(ladder: LadderResult, paint: Paint): string {
  const name = `${ladder.id} `.padEnd(NAME_WIDTH);
  const reason = printable(ladder.reason ?? "");
  if (!ladder.applicable) return `${name}${paint("dim", `n/a       ${reason}`)}`;
  const climb = primaryClimb(ladder);
  const level = paint("bold", `L${ladder.level}`);
  if (!climb) return `${name}${MARKS[ladder.ceiling ? "unknown" : "unmet"].repeat(4)}  ${level}  ${reason}`;

  const marks = climb.rungs.map((rung) => mark(rung, paint)).join("");
  const others = ladder.surfaces.slice(1).map((other) => `${other.surface} L${other.level}`);
  const beside = others.length > 0 ? paint("dim", ` [${[climb.surface, ...others].join(" · ")}]`) : "";
  return `${name}${marks}  ${level}  ${nextStep(nextRung(ladder))}${beside}`;
}

function nextStep(rung: RungResult | undefined): string {
  if (!rung) return "every rung is met";
  // Without a fix there is nothing the user could do, so the reason stands alone.
  if (!rung.fix) return printable(rung.reason);
  return printable(`next: ${rung.fix}${rung.fixAt ? ` (see ${placeOf(rung.fixAt)})` : ""}`);
}

function climbLines({ rungs }: Climb, paint: Paint): string[] {
  return rungs.flatMap((rung) => [
    `  ${mark(rung, paint)} ${rung.id} ${rung.verdict}: ${printable(rung.reason)}`,
    ...rung.evidence.map((item) => `      ${printable(placeOf(item))}  ${paint("dim", printable(item.excerpt))}`),
    ...(rung.fix ? [`      fix: ${printable(rung.fix)}`] : []),
  ]);
}

function cluxLines({ clux }: Report, paint: Paint): string[] {
  const named = (program: string) => (clux.length > 1 ? `${program}: ` : "");
  return clux.map((entry) => `${paint("bold", "CLUX")}  ${printable(named(entry.program) + cluxLine(entry))}`);
}

function settingLines(report: Report, paint: Paint): string[] {
  return settingsInEffect(report).map((setting) => paint("dim", printable(`${report.settings?.path}: ${setting}`)));
}

function pendingLines(report: Report, paint: Paint): string[] {
  const pending = suddenRemovals(report);
  const [first] = pending;
  if (!first) return [];
  const items = pending.slice(0, LISTED_REMOVALS).map(({ item }) => item);
  const more = pending.length > items.length ? `, and ${pending.length - items.length} more` : "";
  const line = `Removed since ${first.lastRelease} without a deprecation: ${items.join(", ")}${more}`;
  return [paint("yellow", printable(line))];
}

function noticeLines({ notices }: Report, verbose: boolean, paint: Paint): string[] {
  const shown = verbose ? notices : notices.slice(0, BRIEF_NOTICES);
  const lines = shown.map(({ path, message }) => printable(`note: ${path}: ${message}`));
  if (notices.length > shown.length)
    lines.push(`${counted(notices.length - shown.length, "more note")} with --verbose`);
  return lines.map((line) => paint("dim", line));
}

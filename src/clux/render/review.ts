import { markdownCode, markdownText } from "../../render/escape.ts";
import { type Paint, painter } from "../../render/paint.ts";
import { printable } from "../../safety/text.ts";
import type { Review } from "../options.ts";
import type { Clux } from "../schema.ts";
import { type Item, outlineOf, type Section, type Site } from "./outline.ts";
import { gradeText } from "./summary.ts";

interface ReviewStyle {
  format: "text" | "markdown";
  colour?: boolean;
  /** Every site, and each signal's reason. */
  verbose?: boolean;
}

export function renderReview(
  { clux, repository }: Review,
  { format, colour = false, verbose = false }: ReviewStyle,
): string {
  const paint = painter(colour);
  const subjectOf = ({ program, audience }: Clux) =>
    [`CLUX review of ${program}`, repository.name, repository.commit?.slice(0, 7), `for ${audience}s`]
      .filter(Boolean)
      .join(" · ");
  const blocks = clux.flatMap((entry) => {
    const sections = outlineOf(entry, verbose);
    if (format === "markdown") {
      return [`# ${markdownText(subjectOf(entry))}`, `**${gradeText(entry)}**`, ...sections.flatMap(markdownSection)];
    }
    const head = `${paint("bold", gradeText(entry))}\n${printable(subjectOf(entry))}`;
    return [head, ...sections.map((section) => textSection(section, paint))];
  });
  return `${blocks.join("\n\n")}\n`;
}

function textSection({ title, lines = [], table = [], items = [] }: Section, paint: Paint): string {
  const body = [
    ...lines.map(printable),
    ...aligned(table).map((row, index) => (index === 0 ? paint("dim", row) : row)),
    ...items.flatMap((item) => textItem(item, paint)),
  ];
  return (title ? [paint("bold", printable(title)), ...body.map((line) => `  ${line}`)] : body).join("\n");
}

function aligned(rows: string[][]): string[] {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? [];
  return rows.map((row) => printable(row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ")).trimEnd());
}

function textItem({ label, text, sites = [], notes = [] }: Item, paint: Paint): string[] {
  const siteLines = ({ place, note, code, after }: Site) => [
    printable([place, note, !after && code].filter(Boolean).join("  ")),
    ...(after ? [paint("red", `  - ${printable(code ?? "")}`), paint("green", `  + ${printable(after)}`)] : []),
  ];
  return [
    `${label ? `${paint("bold", printable(label))}  ` : ""}${printable(text)}`,
    ...[...sites.flatMap(siteLines), ...notes.map(printable)].map((line) => `    ${line}`),
  ];
}

function markdownSection({ title, lines = [], table = [], items = [] }: Section): string[] {
  const [heading, ...rows] = table.map((row) => row.map(markdownText));
  const tableRows = heading ? [heading, heading.map(() => "---"), ...rows] : [];
  return [
    title ? `## ${markdownText(title)}` : "",
    ...lines.map(markdownText),
    tableRows.map((row) => `| ${row.join(" | ")} |`).join("\n"),
    items.flatMap(markdownItem).join("\n"),
  ].filter(Boolean);
}

function markdownItem({ label, text, sites = [], notes = [] }: Item): string[] {
  const siteLine = ({ place, note, code, after }: Site) =>
    [markdownCode(place), note && markdownText(note), code && markdownCode(code), after && `→ ${markdownCode(after)}`]
      .filter(Boolean)
      .join(" ");
  return [
    `- ${label ? `**${markdownText(label)}** ` : ""}${markdownText(text)}`,
    ...[...sites.map(siteLine), ...notes.map(markdownText)].map((line) => `  - ${line}`),
  ];
}

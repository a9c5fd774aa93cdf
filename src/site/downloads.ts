import { makeBadge } from "badge-maker";
import { memo } from "../project/memo.ts";
import { levelText } from "../report/reading.ts";
import { printable } from "../safety/text.ts";
import type { Listing } from "./listing.ts";

const LEVEL_COLOURS = ["red", "orange", "yellow", "green", "brightgreen"];
/** A spreadsheet runs a cell that starts with one of these, also in their full-width forms. */
const FORMULA_START = /^\s*[=+\-@＝＋－＠]/;

const badges = new Map<string, string>();

export function badge(ladder: string, level: number | null): string {
  const color = LEVEL_COLOURS[level ?? -1] ?? "lightgrey";
  return memo(badges, `${ladder} ${level}`, () =>
    makeBadge({ label: printable(ladder), message: levelText(level), color }),
  );
}

function cell(value: string | number | null | undefined): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = printable(value);
  return `"${FORMULA_START.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

export function csvOf(listings: Listing[], ladders: string[]): string {
  const header = ["project", "url", "language", "surfaces", "commit", "taken", "rubric", ...ladders];
  const rows = listings.map(({ name, url, language, surfaces, commit, takenAt, rubric, levels }) => [
    ...[name, url, language, surfaces.join(" "), commit, takenAt, rubric],
    ...ladders.map((ladder) => levels[ladder]),
  ]);
  return [header, ...rows].map((row) => `${row.map(cell).join(",")}\r\n`).join("");
}

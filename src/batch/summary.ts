import { printable } from "../safety/text.ts";
import type { BatchSummary, Change } from "./batch.ts";

export function renderSummary({ scanned, unchanged, rose, fell, failed }: BatchSummary): string {
  const describe = ({ project, ladder, before, after, rubricChanged }: Change) =>
    `${project}: ${ladder} L${before} → L${after}${rubricChanged ? " (the rubric changed)" : ""}`;
  const section = (title: string, lines: string[]) =>
    lines.length > 0 ? [title, ...lines.map((line) => `  ${printable(line)}`), ""] : [];
  return [
    ...section("Rose", rose.map(describe)),
    ...section("Fell", fell.map(describe)),
    ...section(
      "Failed",
      failed.map(({ project, message }) => `${project}: ${message}`),
    ),
    `${scanned.length} scanned, ${unchanged} unchanged, ${failed.length} failed`,
  ].join("\n");
}

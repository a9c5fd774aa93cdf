import { markdownBlock, markdownText } from "../../render/escape.ts";
import type { BundledCommand, EvidenceBundle } from "../bundle/bundle.ts";

/** The bundle as Markdown. Evidence stands in code blocks, so that it can be quoted letter for letter. */
export function renderBundle(bundle: EvidenceBundle): string {
  const { program, repository, parser, audience, budget, omitted, tables } = bundle;
  const leftOut =
    omitted.length > 0
      ? `Left out to fit ${budget} tokens: ${omitted.join("; ")}.`
      : "Nothing was left out for the budget.";
  const ratings = bundle.ratings.flatMap(({ id, rating, reason, sites = [] }) => [
    `${id} ${rating}: ${reason}`,
    ...sites.map((site) => `  ${site}`),
  ]);
  const runs = bundle.runs.flatMap(({ id, command, kind, status, lines }) => [
    `$ ${command ?? ""}  # ${id}, ${kind}${status === undefined ? "" : `, exit ${status}`}`,
    ...lines,
  ]);
  const parts = [
    `# Evidence for a CLUX review of ${markdownText(program)}`,
    `From ${markdownText(repository)}, parsed with ${markdownText(parser)}, for the ${audience} audience. ${leftOut}`,
    "## How to rate",
    bundle.instructions.map((instruction, index) => `${index + 1}. ${instruction}`).join("\n"),
    "## Open signals",
    "| Signal | A 4 | Basis |\n| --- | --- | --- |".concat(
      ...bundle.openSignals.map(({ id, asks, basis }) => `\n| ${id} | ${asks} | ${basis} |`),
    ),
    ...section("Form of the answer, for scan review --ratings", [JSON.stringify(bundle.answerForm)], "json"),
    ...section("Rated already", ratings),
    ...section("Credential flows", bundle.credentialFlows),
    ...section("Options that commands share", tables.options),
    ...section("Short flags and their meanings", tables.shortFlags),
    ...section("Verbs and what they act on", tables.verbs),
    ...section("Transcript runs", runs),
    ...section("Visible commands", bundle.commands.flatMap(commandLines)),
  ];
  return `${parts.join("\n\n")}\n`;
}

/** The JSON form, without indentation: it is counted against the budget too. */
export function bundleJson(bundle: EvidenceBundle): string {
  return `${JSON.stringify(bundle)}\n`;
}

function commandLines({ command, help, at, partial, options = [], examples = [] }: BundledCommand): string[] {
  const notes = [at, partial && "partly resolved"].filter(Boolean).join(", ");
  return [
    `${command}${help ? `: ${help}` : ""}${notes && ` (${notes})`}`,
    ...options.map((option) => ` ${option}`),
    ...examples.map((example) => ` example: ${example}`),
  ];
}

function section(title: string, lines: string[], language = "text"): string[] {
  return lines.length > 0 ? [`## ${title}`, markdownBlock(lines.join("\n"), language)] : [];
}

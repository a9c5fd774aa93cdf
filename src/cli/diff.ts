import type { Command } from "commander";
import { print, printJson, usesColour } from "./output.ts";
import { addScanOptions, formatOptions, onlyOption, type SharedFlags, withProgress } from "./shared-options.ts";

interface Flags extends SharedFlags {
  format: "text" | "json" | "markdown";
  repo: string;
  only?: string[];
}

const EXAMPLES = `
Examples:
  $ scan diff before.json after.json
  $ scan diff v1.0.0 v2.0.0 --repo ../tool
  $ scan diff main .`;

export function addDiffCommand(program: Command): void {
  const command = program
    .command("diff")
    .description("Show what changed between two saved reports or revisions")
    .argument("<before>", "A saved report, a revision, or a folder such as . for the work tree")
    .argument("<after>", "The same for the later side")
    .option("--repo <target>", "The folder or URL whose revisions are meant", ".")
    .addOption(onlyOption());
  addScanOptions(formatOptions(command, ["text", "json", "markdown"]))
    .addHelpText("after", EXAMPLES)
    .action(runDiff);
}

async function runDiff(before: string, after: string, flags: Flags): Promise<void> {
  const [{ diffSides }, { renderDiffMarkdown, renderDiffText }] = await Promise.all([
    import("../diff/sides.ts"),
    import("../render/diff.ts"),
  ]);
  const { format, repo, only } = flags;
  const diff = await withProgress(flags, (options) => diffSides(before, after, repo, { ...options, only }));
  if (format === "json") printJson(diff);
  else print(format === "markdown" ? renderDiffMarkdown(diff) : renderDiffText(diff, usesColour()));
}

import type { Command } from "commander";
import { print, printJson } from "./output.ts";

export function addExplainCommand(program: Command): void {
  program
    .command("explain")
    .description("Say what a ladder, rung or signal asks, what counts, and how to meet it")
    .argument("<id>", "Such as automation, automation.cli.3 or SEC-1")
    .option("--json", "Print JSON")
    .action(async (id: string, { json }: { json?: boolean }) => {
      const { explain, renderExplanations } = await import("../rubric/explain.ts");
      const explanations = explain(id);
      if (json) printJson(explanations);
      else print(renderExplanations(explanations));
    });
}

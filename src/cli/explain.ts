import type { Command } from "commander";
import { print, printJson } from "./output.ts";
import { pluginOption } from "./shared-options.ts";

export function addExplainCommand(program: Command): void {
  program
    .command("explain")
    .description("Say what a ladder, rung or signal asks, what counts, and how to meet it")
    .argument("<id>", "Such as automation, automation.cli.3 or SEC-1")
    .option("--json", "Print JSON")
    .addOption(pluginOption())
    .addHelpText("after", "\nExample:\n  $ scan explain automation.cli.3")
    .action(async (id: string, { json, plugin }: { json?: boolean; plugin?: string[] }) => {
      const { resolvePlugins } = await import("../plugins/rubric.ts");
      const { explain, renderExplanations } = await import("../rubric/explain.ts");
      const explanations = explain(id, (await resolvePlugins(plugin)).rubric);
      if (json) printJson(explanations);
      else print(renderExplanations(explanations));
    });
}

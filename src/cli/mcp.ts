import type { Command } from "commander";
import { addScanOptions, type SharedFlags, withProgress } from "./shared-options.ts";

export function addMcpCommand(program: Command): void {
  addScanOptions(program.command("mcp").description("Serve the same abilities to an agent, over MCP on stdio"))
    .addHelpText("after", "\nExample:\n  $ scan mcp --plugin ./house-rules.mjs")
    .action(async (flags: SharedFlags) => {
      const { serveMcp } = await import("../mcp/server.ts");
      await withProgress({ ...flags, quiet: true }, serveMcp);
    });
}

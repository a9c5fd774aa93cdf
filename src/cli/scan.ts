import { type Command, Option } from "commander";
import { renderText } from "../render/text.ts";
import type { SurfaceKind } from "../report/schema.ts";
import { scan } from "../scan.ts";
import { print, printJson, startProgress, usesColour } from "./output.ts";

interface Flags {
  format: "text" | "json";
  ref?: string;
  only?: string[];
  primary?: SurfaceKind;
  cache: boolean;
  verbose?: boolean;
  quiet?: boolean;
}

export function addScanCommand(program: Command): void {
  program
    .description("Rate whether a program or an AI agent can use, trust and change a project")
    .argument("[path]", "The repository's folder", ".")
    .addOption(new Option("-f, --format <format>", "How to print the report").choices(["text", "json"]).default("text"))
    .addOption(new Option("--json", "Same as --format json").implies({ format: "json" }))
    .option("--ref <revision>", "Scan this revision instead of the work tree")
    .option("--only <ladders>", "Judge only these ladders, comma-separated", (list) =>
      list.split(",").map((id) => id.trim()),
    )
    .addOption(
      new Option("--primary <surface>", "The surface whose levels lead").choices([
        "service",
        "cli",
        "library",
        "desktop",
      ]),
    )
    .option("--no-cache", "Read and write no cache")
    .option("-v, --verbose", "Show every rung with its evidence")
    .option("-q, --quiet", "Show no progress")
    .action(runScan);
}

async function runScan(path: string, { format, verbose, quiet, ...options }: Flags): Promise<void> {
  const progress = startProgress();
  const report = await scan(path, { ...options, onProgress: quiet ? undefined : progress.step }).finally(progress.end);
  if (format === "json") printJson(report);
  else print(renderText(report, { colour: usesColour(), verbose: verbose || options.only !== undefined }));
}

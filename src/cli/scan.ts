import { type Command, InvalidArgumentError, Option } from "commander";
import { exitStatus } from "../errors.ts";
import { type Gates, scanWithGates } from "../gate/gate.ts";
import { FORMATS, type Format, renderReport } from "../render/formats.ts";
import { renderGate } from "../render/gate.ts";
import type { SurfaceKind } from "../report/schema.ts";
import { exitAfterOutput, print, usesColour } from "./output.ts";
import { addScanOptions, formatOptions, onlyOption, type SharedFlags, withProgress } from "./shared-options.ts";

interface Flags extends SharedFlags, Gates {
  format: Format;
  ref?: string;
  only?: string[];
  primary?: SurfaceKind;
  verbose?: boolean;
}

const GATE_STATUS = { passed: exitStatus.done, failed: exitStatus.gateFailed, undecided: exitStatus.unreadable };

const HELP_FOOTER = `
Examples:
  $ scan
  $ scan ../tool --only automation
  $ scan https://github.com/sharkdp/fd --format html > fd.html
  $ scan --fail-under automation=2,stability=3 --baseline main.json

Exit statuses:
  0  done
  1  a gate failed
  2  misuse
  3  the input could not be read, or an unknown rung decides a gate
  4  a fault of the scanner`;

export function addScanCommand(program: Command): void {
  program
    .description("Rate whether a program or an AI agent can use, trust and change a project")
    .argument("[target]", "The repository's folder or URL", ".");
  formatOptions(program, FORMATS)
    .option("-v, --verbose", "Show every rung with its evidence")
    .option("--ref <revision>", "Scan this revision instead of the work tree")
    .addOption(onlyOption())
    .addOption(
      new Option("--primary <surface>", "The surface whose levels lead").choices([
        "service",
        "cli",
        "library",
        "desktop",
      ]),
    )
    .option("--fail-under <levels>", "Fail under these levels, such as automation=2,stability=3", joined)
    .option("--baseline <file>", "Fail if a rung that this saved report met is lost", once)
    .option("--fail-on-removal", "Fail if something is about to be removed without a deprecation");
  addScanOptions(program).addHelpText("after", HELP_FOOTER).action(runScan);
}

// A gate that is given twice must not drop its first value.
function joined(list: string, earlier?: string): string {
  return earlier === undefined ? list : `${earlier},${list}`;
}

function once(value: string, earlier?: string): string {
  if (earlier !== undefined) throw new InvalidArgumentError("Give only one.");
  return value;
}

async function runScan(target: string, flags: Flags): Promise<void> {
  const { format, ref, only, primary, plugin: plugins } = flags;
  const report = await withProgress(flags, (options) =>
    scanWithGates(target, flags, { ...options, ref, only, primary }),
  );
  // Set first: a reader that closes the pipe ends the process during the write.
  process.exitCode = GATE_STATUS[report.gate?.outcome ?? "passed"];
  const verbose = flags.verbose || only !== undefined;
  print(await renderReport(report, format, { colour: usesColour(), verbose, plugins }));
  if (report.gate) process.stderr.write(renderGate(report.gate, report));
  // A plugin may still have work under way.
  if (!plugins) exitAfterOutput();
}

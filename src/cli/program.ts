import { Command, CommanderError } from "commander";
import { buildInfo } from "../build-info.ts";
import { exitStatus, messageOf, ScanError } from "../errors.ts";
import { maskSecrets } from "../safety/secrets.ts";
import { printable } from "../safety/text.ts";
import { addBatchCommands } from "./batch.ts";
import { addDiffCommand } from "./diff.ts";
import { addExplainCommand } from "./explain.ts";
import { addMcpCommand } from "./mcp.ts";
import { addReviewCommand } from "./review.ts";
import { addScanCommand } from "./scan.ts";
import { addSchemaCommand } from "./schema.ts";

function createProgram(): Command {
  const program = new Command("scan")
    .version(buildInfo.version, "-V, --version", "Print the version")
    .helpOption("-h, --help", "Print this help")
    .enablePositionalOptions()
    .hook("preSubcommand", refuseLeadingOptions)
    .exitOverride()
    // Misuse is reported by `fail`, in one line.
    .configureOutput({ outputError: () => {} });
  addScanCommand(program);
  addExplainCommand(program);
  addDiffCommand(program);
  addBatchCommands(program);
  addReviewCommand(program);
  addMcpCommand(program);
  addSchemaCommand(program);
  return program;
}

/** Options before a command's name belong to the plain scan, so they would be dropped in silence. */
function refuseLeadingOptions(program: Command, command: Command): void {
  const given = program.options.find((option) => program.getOptionValueSource(option.attributeName()) === "cli");
  if (!given) return;
  const name = command.name();
  throw new ScanError("misuse", `${given.long} can't stand before the command ${name}; for a folder, write ./${name}`);
}

export async function run(args: string[]): Promise<void> {
  // Progress that nobody reads is no reason to stop.
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` has seen enough.
    if (error.code !== "EPIPE") fail(new ScanError("fault", `can't write the output: ${error.message}`), false);
    process.exit();
  });
  try {
    await createProgram().parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError && error.exitCode === 0)) fail(asScanError(error), wantsJson(args));
  }
}

function asScanError(error: unknown): ScanError {
  if (error instanceof ScanError) return error;
  if (error instanceof CommanderError) {
    return new ScanError("misuse", error.message.replace(/^error: /, ""));
  }
  if (process.env.LADDERSCAN_DEBUG) console.error(error);
  return new ScanError("fault", `the scanner failed: ${messageOf(error)}; set LADDERSCAN_DEBUG=1 to see where`);
}

/** Read from the raw words, because the error may be that they didn't parse. */
function wantsJson(args: string[]): boolean {
  return /(?:^|\0)(?:--json|(?:--format[=\0]|-f\0?)json)(?:\0|$)/.test(args.join("\0"));
}

function fail(error: ScanError, asJson: boolean): void {
  const status = exitStatus[error.kind];
  const message = printable(maskSecrets(error.message));
  if (asJson) process.stdout.write(`${JSON.stringify({ error: { kind: error.kind, status, message } })}\n`);
  process.stderr.write(`error: ${message}\n`);
  process.exitCode = status;
}

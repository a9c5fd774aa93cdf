import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { type Command, Option } from "commander";
import { review, reviewEvidence } from "../clux/index.ts";
import type { NamedText, ReviewOptions } from "../clux/options.ts";
import type { Audience } from "../clux/schema.ts";
import { messageOf, ScanError } from "../errors.ts";
import { limits } from "../safety/limits.ts";
import { print, printJson, usesColour } from "./output.ts";
import { addScanOptions, formatOptions, type SharedFlags, wholeNumberUpTo, withProgress } from "./shared-options.ts";

interface Flags extends SharedFlags {
  format: "text" | "markdown" | "json";
  audience: Audience;
  program?: string;
  transcript?: string[];
  ratings?: string;
  rules?: string;
  prices?: string;
  model?: string;
  evidence?: boolean;
  budget?: number;
  ref?: string;
  verbose?: boolean;
}

const HELP_FOOTER = `
Examples:
  $ scan review --audience human
  $ scan review --evidence > evidence.md
  $ scan review . --ratings ratings.json --transcript session.txt
  $ scan review --rules unix`;

export function addReviewCommand(program: Command): void {
  const command = program
    .command("review")
    .description("Grade how usable a repository's command-line programs are (CLUX)")
    .argument("[target]", "The repository's folder or URL", ".")
    .addOption(new Option("--audience <audience>", "Whom to grade for").choices(["agent", "human"]).default("agent"))
    .option("--program <name>", "Review only this program")
    .option("--transcript <files...>", "Terminal sessions that show real runs; - is stdin")
    .option("--ratings <file>", "A reviewer's ratings of the open signals")
    .option("--rules <set>", "Check conventions: unix, or a team's file")
    .addOption(
      new Option("--evidence", "Print the bundle from which a reviewer rates").conflicts([
        "ratings",
        "rules",
        "prices",
        "model",
      ]),
    )
    .option("--budget <tokens>", "The bundle's most tokens (default: 30000)", wholeNumberUpTo(999_999_999))
    .option("--model <model>", "The model whose price the footprint uses")
    .option("--prices <file>", "A price list to use instead of the built-in one");
  formatOptions(command, ["text", "markdown", "json"])
    .option("-v, --verbose", "Show more sites, and each signal's reason")
    .option("--ref <revision>", "Review this revision instead of the work tree");
  addScanOptions(command).addHelpText("after", HELP_FOOTER).action(runReview);
}

async function runReview(target: string, flags: Flags): Promise<void> {
  const { format, audience, program, ref, model, budget, verbose } = flags;
  if (budget !== undefined && !flags.evidence) throw new ScanError("misuse", "--budget needs --evidence");
  if ((model || flags.prices) && !flags.transcript)
    throw new ScanError("misuse", "--model and --prices need --transcript");
  // A report holds no absolute path.
  const transcripts = flags.transcript?.map(readFile).map(({ name, text }) => ({ name: basename(name), text }));
  const shared = { audience, program, ref, transcripts };

  if (flags.evidence) {
    const form = { budget, format: format === "json" ? format : ("markdown" as const) };
    const bundle = await withProgress(flags, (options) => reviewEvidence(target, { ...options, ...shared, ...form }));
    const { bundleJson, renderBundle } = await import("../clux/render/bundle.ts");
    return print(format === "json" ? bundleJson(bundle) : renderBundle(bundle));
  }

  const inputs = await readInputs(flags);
  const result = await withProgress(flags, (options) => review(target, { ...options, ...shared, ...inputs, model }));
  if (format === "json") return printJson(result);
  const { renderReview } = await import("../clux/render/review.ts");
  print(renderReview(result, { format, colour: usesColour(), verbose }));
}

async function readInputs({ ratings, rules, prices }: Flags): Promise<ReviewOptions> {
  const [{ readData }, { ratingsFileSchema }] = await Promise.all([
    import("../clux/read-data.ts"),
    import("../clux/rating/answers.ts"),
  ]);
  return {
    ratings: ratings === undefined ? undefined : readData(readFile(ratings), ratingsFileSchema),
    rules: rules === undefined || rules === "unix" ? rules : readFile(rules),
    prices: prices === undefined ? undefined : readFile(prices),
  };
}

function readFile(path: string): NamedText {
  try {
    if (path !== "-" && statSync(path).size > limits.fileBytes)
      throw new Error(`it is over ${limits.fileBytes / 2 ** 20} MB`);
    const text = new TextDecoder().decode(readFileSync(path === "-" ? 0 : path));
    if (text.includes("\0")) throw new Error("it is not UTF-8 text; save it as UTF-8");
    return { name: path === "-" ? "stdin" : path, text };
  } catch (error) {
    // The system's message repeats the path.
    throw new ScanError("unreadable", `can't read ${path}: ${messageOf(error).replace(/^E[A-Z]+: ([^,]+),.*/, "$1")}`);
  }
}

import { basename } from "node:path";
import type { Cli } from "../../detectors/commands/inventory.ts";
import { buildInfo } from "../build-info.ts";
import { ScanError } from "../errors.ts";
import type { OpenedProject } from "../open-project.ts";
import { excerptOf } from "../safety/text.ts";
import { type EvidenceBundle, wholeBundle } from "./bundle/bundle.ts";
import { fitBundle } from "./bundle/fit.ts";
import { chooseClis } from "./choose.ts";
import type { EvidenceOptions, Review, ReviewOptions } from "./options.ts";
import { checkRatingsFile, type RatingsFile } from "./rating/answers.ts";
import { cluxOf } from "./rating/rated.ts";
import { applyAnswers } from "./rating/reviewer.ts";
import { rateFromSource } from "./rating/scanner.ts";
import { readData } from "./read-data.ts";
import { bundleJson, renderBundle } from "./render/bundle.ts";
import { type Prices, pricesSchema, type RuleSet, ruleSetSchema } from "./rubric/schema.ts";
import { checkRules } from "./rules/check.ts";
import type { Clux } from "./schema.ts";
import { footprintOf } from "./transcript/footprint.ts";
import { type Run, runsOf } from "./transcript/runs.ts";
import { applyRuns } from "./transcript/signals.ts";

const DEFAULT_BUDGET = 30_000;

/** The user's files, validated. */
interface Inputs {
  answers?: RatingsFile;
  rules?: RuleSet;
  prices?: Prices;
}

export function reviewProject(opened: OpenedProject, options: ReviewOptions): Review {
  const { project, repository, rubric } = opened;
  const inputs = readInputs(opened, options);
  const named = options.program ?? inputs.answers?.program;
  // Runs and ratings are of one program.
  const isOfOne = named !== undefined || inputs.answers !== undefined || Boolean(options.transcripts?.length);
  const chosen = chooseClis(project, named, options.transcripts).slice(0, isOfOne ? 1 : undefined);
  return {
    schemaVersion: 1,
    scanner: { version: buildInfo.version },
    rubric: { version: rubric.version, hash: rubric.hash },
    repository: { name: repository.name, commit: repository.commit },
    clux: chosen.map((cli) => reviewCli(opened, cli, options, inputs).clux),
    notices: project.notices(),
  };
}

export function bundleProject(opened: OpenedProject, options: EvidenceOptions): EvidenceBundle {
  const { project, repository, rubric } = opened;
  const { budget = DEFAULT_BUDGET, format = "markdown" } = options;
  if (!Number.isInteger(budget) || budget < 1) throw new ScanError("misuse", "the budget is a whole number of tokens");
  const cli = chooseClis(project, options.program, options.transcripts)[0] as Cli;
  const { clux, runs } = reviewCli(opened, cli, options, {});
  const sources = {
    project,
    cli,
    clux,
    runs,
    rubric: rubric.clux,
    commit: repository.commit,
    rubricVersion: rubric.version,
  };
  return fitBundle(wholeBundle(sources, budget), format === "json" ? bundleJson : renderBundle);
}

function readInputs(
  { repository, rubric }: OpenedProject,
  { ratings, rules, prices, audience }: ReviewOptions,
): Inputs {
  if (audience !== undefined && audience !== "human" && audience !== "agent") {
    throw new ScanError("misuse", `the audience is human or agent, not "${audience}"`);
  }
  return {
    answers: ratings === undefined ? undefined : checkRatingsFile(ratings, repository.commit, rubric.version),
    rules:
      rules === "unix" ? rubric.clux.unix : rules && { name: basename(rules.name), ...readData(rules, ruleSetSchema) },
    prices: prices && readData(prices, pricesSchema),
  };
}

function reviewCli(
  { project, rubric }: OpenedProject,
  cli: Cli,
  options: ReviewOptions,
  { answers, rules, prices = rubric.clux.prices }: Inputs,
): { clux: Clux; runs: Run[] } {
  const { audience = "agent", transcripts = [], model } = options;
  const { scoring, signals } = rubric.clux;
  const program = excerptOf(cli.program.name);
  const runs = runsOf(transcripts, cli.program.name);
  options.onProgress?.(`reviewing ${program}`);
  const fromSource = rateFromSource(project, cli, audience, rubric.clux);
  const observed = transcripts.length > 0 ? applyRuns(fromSource, runs, rubric.clux) : fromSource;
  const answered = answers && applyAnswers(observed, answers.ratings, signals, { project, cli, runs });
  const clux = {
    ...cluxOf(program, audience, answered?.ratings ?? observed, scoring),
    refused: answered?.refused,
    footprint:
      transcripts.length > 0 ? footprintOf(runs, { cli, prices, model, largeOutput: scoring.largeOutput }) : undefined,
    rules: rules && checkRules(rules, project, cli, rubric),
  };
  return { clux, runs };
}

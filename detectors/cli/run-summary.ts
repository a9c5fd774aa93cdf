import { namedFunctionOf } from "../commands/behaviour/callers.ts";
import type { Cli } from "../commands/inventory.ts";
import {
  absent,
  type CallNode,
  type Code,
  codeOf,
  type Fact,
  nameOf,
  type Project,
  present,
  type Surface,
  searchCode,
  within,
  wordsOf,
} from "../kit/index.ts";
import { introduction } from "../service/pitch.ts";
import { citeAll, programFact } from "./fact.ts";
import { nameOfOption, type OptionText, visibleOptions } from "./options.ts";
import { keysOf, SERIALISER_WORDS, searchJson, serialisationsIn } from "./serialising.ts";

const SUMMARY_OPTION =
  /^(?:(?:stats|summary|metrics|timings?)-(?:json|format)|(?:export-)?json-(?:stats|summary|report)|junit-?xml|(?:results?|report)-json)$/;

const DESCRIBES_RUN =
  /\b(?:run|timing|execution|benchmark|final|test|scan|build|session|sync|transfer) (?:summary|statistics|stats|information)\b|\b(?:summary|statistics|timings) of (?:\w{1,12} )?runs?\b/i;
const AS_DATA = /^\S{0,40}json|\b(?:as|in) (?:json|csv)/i;

const TIMING = /\b(?:elapsed|duration|took|runtime|time (?:ms|taken|spent)|(?:total|execution) time)\b/;
const TALLY = /\b(?:counts?|total|passed|failed|errors|warnings|skipped|matches|files)\b/;

const REPORTER_FILE =
  /(?:format|report|printer|output|stats)[\w/-]{0,30}json|json[\w-]{0,3}(?:format|report|printer|output)/i;

const SUMMARY_NAME = /^(?:\w{1,20} )?(?:summary|stats|statistics|totals|metrics)$/;
const RUN_MEASURE =
  /^(?:elapsed|duration|total|(?:total|execution|run) time|(?:error|warning|failure) count|num (?:passed|failed|total))\b/;

/** A JSON reporter that is handed the run's statistics, or keeps a summary of its own. */
function isReportWithCounts(serialisation: CallNode): boolean {
  const code = codeOf(serialisation);
  if (!REPORTER_FILE.test(code.path)) return false;
  const given = [...within(serialisation.args, "name"), ...within(serialisation.args, "member")];
  const filled = code.all("assign").flatMap(({ target }) => {
    const isOfReport = target.kind === "index" && given.some(({ name }) => name === nameOf(target.object));
    return isOfReport && target.index.kind === "string" ? target.index.value : [];
  });
  const keys = [...code.all("field").map(({ name }) => name), ...filled].map(wordsOf);
  return (
    [...given.map(({ name }) => wordsOf(name)), ...keys].some((words) => SUMMARY_NAME.test(words)) ||
    keys.some((key) => RUN_MEASURE.test(key))
  );
}

const MEASURES_SPEED =
  /\b(?:benchmark(?:ing)? (?:tool|utility)|load[- ](?:test(?:ing|er)|generat(?:or|ion))|stress[- ]test)/i;
const FIRST_SENTENCES = 250;

/** What a benchmark or a load test puts out is the counts and timings of its run. */
function measuresSpeed(project: Project, { commands: [root] }: Cli): boolean {
  return MEASURES_SPEED.test(`${root?.help} ${project.get(introduction).slice(0, FIRST_SENTENCES)}`);
}

/** JSON reporters, whose record may be a type from elsewhere. A plugin table may load them, which no import shows. */
function reportWithCounts(project: Project, surface: Surface): Fact {
  const isSummary = (key: string) => SUMMARY_NAME.test(key);
  const find = (code: Code) =>
    serialisationsIn(project, code).filter((call) => isReportWithCounts(call) || keysOf(project, call).some(isSummary));
  const files = surface.files.filter((path) => REPORTER_FILE.test(path));
  return searchCode(project, { files, triggers: SERIALISER_WORDS, find });
}

const MAY_HOLD_SUMMARY = /summary|stats|statistics|elapsed|duration|["']metrics["']/i;
const STATISTICS = /^(?:stats|statistics|totals|metrics)$/;

function serialisesSummary(call: CallNode, keys: string[]): boolean {
  const has = (pattern: RegExp) => keys.some((key) => pattern.test(key));
  const hasSummary = keys.includes("summary");
  if (isReportWithCounts(call) || (hasSummary && has(STATISTICS))) return true;
  // One record of a stream, marked as the closing one.
  if (keys.includes("type") && within(call.args, "string").some(({ value }) => value === "summary")) return true;
  const isNamedSummary = has(STATISTICS) || /\b(?:summary|stats)\b/.test(wordsOf(nameOf(namedFunctionOf(call))));
  return (has(TIMING) && (has(TALLY) || isNamedSummary)) || ((isNamedSummary || hasSummary) && has(TALLY));
}

const isSummaryOption = (option: OptionText) =>
  SUMMARY_OPTION.test(nameOfOption(option)) ||
  (DESCRIBES_RUN.test(option.help ?? "") && AS_DATA.test(`${option.long} ${option.help}`));

export const runSummary = programFact("cli.run-summary", (project, cli, surface) => {
  const options = visibleOptions(cli).filter(isSummaryOption);
  if (options.length > 0) return present(citeAll(project, options));
  const output = project.fact("cli.machine-output", surface);
  // A reporter for JSON is itself such a mode, however it is chosen.
  const reported = reportWithCounts(project, surface);
  if (reported.state === "present") return reported;
  if (output.state === "absent") return absent();
  if (output.state === "present" && measuresSpeed(project, cli)) return present(output.evidence, "its measurements");
  return searchJson(project, cli, MAY_HOLD_SUMMARY, serialisesSummary);
});

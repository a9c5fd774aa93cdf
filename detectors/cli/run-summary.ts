import { namedFunctionOf } from "../commands/behaviour/callers.ts";
import { absent, type CallNode, codeOf, nameOf, present, within, wordsOf } from "../kit/index.ts";
import { citeAll, programFact } from "./fact.ts";
import { searchJson } from "./machine-output.ts";
import { nameOfOption, visibleOptions } from "./options.ts";

const SUMMARY_OPTION =
  /^(?:(?:stats|summary|metrics|timings?)-(?:json|format)|(?:export-)?json-(?:stats|summary|report)|junit-?xml)$/;

const DESCRIBES_RUN =
  /\b(?:run|timing|execution|benchmark|final|test|scan|build) (?:summary|statistics|stats|information)\b|\b(?:summary|statistics|timings) of (?:\w{1,12} )?runs?\b/i;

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

export const runSummary = programFact("cli.run-summary", (project, cli, surface) => {
  const options = visibleOptions(cli).filter(
    (option) =>
      SUMMARY_OPTION.test(nameOfOption(option)) ||
      (DESCRIBES_RUN.test(option.help ?? "") &&
        /^\S{0,40}json|\b(?:as|in) (?:json|csv)/i.test(`${option.long} ${option.help}`)),
  );
  if (options.length > 0) return present(citeAll(project, options));
  if (project.fact("cli.machine-output", surface).state === "absent") return absent();
  return searchJson(project, cli, /summary|stats|statistics|elapsed|duration|["']metrics["']/i, (call, keys) => {
    const has = (pattern: RegExp) => keys.some((key) => pattern.test(key));
    const isNamedSummary =
      has(/^(?:stats|statistics|totals|metrics)$/) ||
      /\b(?:summary|stats)\b/.test(wordsOf(nameOf(namedFunctionOf(call))));
    if (isReportWithCounts(call)) return true;
    return (has(TIMING) && (has(TALLY) || isNamedSummary)) || ((isNamedSummary || has(/^summary$/)) && has(TALLY));
  });
});

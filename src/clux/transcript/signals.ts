import type { Observation, Problem } from "../../../detectors/clux/observation.ts";
import { counted } from "../../report/reading.ts";
import { maskSecrets } from "../../safety/secrets.ts";
import type { Rated } from "../rating/rated.ts";
import { rateObservation } from "../rating/thresholds.ts";
import type { CluxRubric } from "../rubric/schema.ts";
import { isMisuse, isStructured, printsErrorMessage } from "./classify.ts";
import { citeRun, type Run } from "./runs.ts";

const DEFAULT_COLUMNS = 80;
const TRACE_LINES = [
  /^Traceback \(most recent call last\)/,
  /^\s{1,12}File "[^"]{1,300}", line \d/,
  /^\s{1,12}at \S[^\n]{0,300}(?::\d{1,7}\)?|:line \d{1,7})$/,
  /^(?:panic: |goroutine \d{1,9} \[|stack backtrace:|Stack trace:|Segmentation fault)/,
  /^thread '[^']{0,80}'(?: \(\d{1,9}\))? panicked/,
  /^(?:Exception in thread|Unhandled exception|PHP Fatal error)/i,
  /\.rb:\d{1,7}:in [`']/,
  /^(?:[\w.]{1,120}\.)?(?:Type|Reference|Key|Attribute|Index|NullPointer|NullReference)(?:Error|Exception)\b/,
];
// Anything further down the pipe, such as jq or grep, may add colour of its own.
const PLAIN_PIPE = /\| ?(?:cat|head|tail|tee)\b[^|]{0,200}$/;
const FORCED_COLOUR =
  /--colou?r(?:[= ](?:always|on|true|yes)|(?: -| \|))|--force-colou?r|(?:FORCE_COLOR|CLICOLOR_FORCE)=[^0]/;
const STDERR_AWAY = / 2>> ?[^&\s]| 2> ?[^&\s>]/;
const STDOUT_AWAY = / 1?>>? ?[^&\s>]/;
const STREAMS_JOINED = /2>&1|&>/;
const ASKS_FOR_SECRET = /\b(?:token|secret|password|credentials?|reveal|keygen|key)\b/i;

/** Adds what the runs show. Where source and transcript both rate a signal, the lower rating stands. */
export function applyRuns(ratings: Rated[], runs: Run[], { transcriptThresholds }: CluxRubric): Rated[] {
  const classified = runs.filter(({ kind }) => kind !== "unclassified");
  return ratings.map((before) => {
    const { id, rating } = before.signal;
    const observe = OBSERVERS.get(id);
    const threshold = transcriptThresholds[id];
    if (!observe || !threshold || rating === "n/a") return before;
    const seen = rateObservation(id, observe(classified), threshold, "transcript");
    if (rating === "unverified") return { ...seen, finding: seen.finding ?? before.finding };
    return typeof seen.signal.rating === "number" && seen.signal.rating < rating ? seen : before;
  });
}

/** Each run is sound, or has a problem at the output line whose index `faultOf` gives. */
function inspect(runs: Run[], kind: string, noun: string, faultOf: (run: Run) => number): Observation {
  const faults = runs.map((run) => ({ run, index: faultOf(run) }));
  return {
    sound: faults.filter(({ index }) => index < 0).map(({ run }) => citeRun(run)),
    problems: faults
      .filter(({ index }) => index >= 0)
      .map(({ run, index }) => ({ kind, at: citeRun(run, index), note: run.command })),
    detail: runs.length > 0 ? `${counted(runs.length, noun)} inspected` : `the transcripts have no ${noun}`,
  };
}

function stackTraces(runs: Run[]): Observation {
  const traceAt = ({ lines }: Run) => lines.findIndex((line) => TRACE_LINES.some((trace) => trace.test(line)));
  // A crash is an error even when its status was not recorded.
  const crashed = (run: Run) => run.kind === "output" && run.status === undefined && traceAt(run) === 0;
  const errors = runs.filter((run) => (run.kind === "error" && run.lines.length > 0) || crashed(run));
  return inspect(errors, "stack-trace", "error run", traceAt);
}

function pipedEscapes(runs: Run[]): Observation {
  const piped = runs.filter(
    ({ command = "", kind }) =>
      kind !== "error" && kind !== "silent" && PLAIN_PIPE.test(command) && !FORCED_COLOUR.test(command),
  );
  return inspect(piped, "escape-codes", "piped run", ({ colouredAt = -1 }) => colouredAt);
}

function widths(runs: Run[]): Observation {
  const shown = runs.filter((run) => run.lines.length > 0 && !isStructured(run) && !run.command?.includes("|"));
  return inspect(shown, "too-wide", "run on a terminal", ({ command = "", lines }) => {
    const columns = Number(/\bCOLUMNS=(\d{1,4})/.exec(command)?.[1] ?? DEFAULT_COLUMNS);
    // An address or a path can't be wrapped.
    const canWrap = (line: string) => line.split(" ").every((word) => word.length <= columns / 2);
    return lines.findIndex((line) => [...line].length > columns && canWrap(line));
  });
}

function shownSecrets(runs: Run[]): Observation {
  const unasked = runs.filter(
    ({ kind, command = "" }) => kind !== "help" && (kind === "error" || !ASKS_FOR_SECRET.test(command)),
  );
  const { problems } = inspect(unasked, "secret-shown", "run", ({ lines }) =>
    lines.findIndex((line) => maskSecrets(line) !== line),
  );
  return { sound: [], problems, detail: "a transcript can show a leak, but not that there is none" };
}

function statuses(runs: Run[]): Observation {
  const errors = runs.filter(
    ({ kind, status, command }) => kind === "error" && status !== undefined && !command?.includes("|"),
  );
  const problem = (kind: string) => (run: Run) => ({ kind, at: citeRun(run), note: `exited ${run.status}` });
  const failed = errors.filter(({ status }) => status !== 0);
  const misuses = failed.filter(isMisuse);
  const failures = failed.filter((run) => !isMisuse(run) && run.lines.length > 0);
  const misuseStatuses = new Set(misuses.map(({ status }) => status));
  const problems = [
    ...errors.filter(({ status }) => status === 0).map(problem("zero-on-error")),
    ...failures.filter(({ status }) => misuseStatuses.has(status)).map(problem("same-status")),
    ...(misuseStatuses.size > 1 ? misuses.map(problem("mixed-misuse")) : []),
  ];
  const isShown = misuses.length > 0 && failures.length > 0;
  const detail =
    isShown || problems.length > 0
      ? `${counted(errors.length, "failing run")} inspected`
      : "it takes one misuse and one run-time failure, each followed by echo $?";
  return { sound: isShown ? failed.map((run) => citeRun(run)) : [], problems, detail };
}

function streams(runs: Run[]): Observation {
  const sound: Run[] = [];
  const problems: Problem[] = [];
  for (const run of runs) {
    const { command = "" } = run;
    const showsStdout = STDERR_AWAY.test(command);
    if (STREAMS_JOINED.test(command) || showsStdout === STDOUT_AWAY.test(command)) continue;
    const kind = misplacedOutput(run, showsStdout);
    if (kind) problems.push({ kind, at: citeRun(run, run.lines.findIndex(Boolean)), note: command });
    // Only a failing run shows where diagnostics go.
    else if (run.kind === "error" && showsStdout === (run.lines.length === 0)) sound.push(run);
  }
  const count = sound.length + problems.length;
  const detail =
    count > 0
      ? `${counted(count, "redirected run")} inspected`
      : "it takes a failing run with 2>/dev/null or >/dev/null";
  return { sound: sound.map((run) => citeRun(run)), problems, detail };
}

function misplacedOutput(run: Run, isStdout: boolean): string | undefined {
  if (isStdout) return printsErrorMessage(run) ? "error-on-stdout" : undefined;
  return run.kind === "output" && isStructured(run) ? "data-on-stderr" : undefined;
}

const OBSERVERS = new Map([
  ["EFF-4", statuses],
  ["EFF-5", streams],
  ["ERR-7", stackTraces],
  ["SEC-2", shownSecrets],
  ["ACC-2", pipedEscapes],
  ["ACC-6", widths],
]);

import { exits, prints, type Stream } from "../../effects/index.ts";
import {
  type Code,
  collectCode,
  dotted,
  type Findings,
  familyOf,
  givenNameOf,
  memo,
  type Node,
  nameOf,
  type Project,
  parentOf,
  textOf,
  within,
} from "../../kit/index.ts";

export interface ErrorMessage {
  node: Node;
  stream: Stream;
  /** With `{}` for each part that is not known. */
  text: string;
  isWarning: boolean;
  /** The process ends with a failure status right after it. */
  isFatal: boolean;
  /** It prints an error that was returned or caught. */
  showsError: boolean;
}

const LEAD = String.raw`^(?:\W|%[sv]|\d{1,2}m){0,12}(?:[\w-]{1,20}: )?`;
const ERROR_OPENING = new RegExp(
  String.raw`${LEAD}(?:(?:(?:fatal )?error|fatal)(?:[:!>\]]| \w{2,20}ing\b| while\b| in\b)|failed to|cannot|can't|could not|couldn't|unable to|(?:invalid|unknown|unrecognized) (?:option|argument|command|flag|value))`,
  "i",
);
const WARNING_OPENING = new RegExp(String.raw`${LEAD}(?:warning|warn|deprecated)[:!\]]`, "i");
/** Console markup that paints a value red. */
const ONLY_STYLE = /^\W{0,4}<error>(?:%s|\{\})<\/error>/;
const DRESSES_TEXT = /^(?:_|t|tr|gettext|red(?:Bright|String)?|yellow(?:String)?|bold|style|colored)$/i;
const TIDYING_STEPS = 3;
const NO_FAILURE = /usage|help|abort|cancel/i;
const ERROR_VALUE = /^(?:err|error|exc|ex|exception|cause)$/;

/** The program's own function for errors, which supplies the "error:" itself. */
const REPORTS_ERROR = /^(?:(?:print|show|report|display)_?err(?:or)?|err(?:or)?_?(?:msg|message|exit))$/i;

/** In PHP such a function usually writes an error page. */
const isNamedError = (node: Node) => /^(?:error|fatal)f?$/i.test(nameOf(node)) && familyOf(node) !== "php";

/** The statements of the block that a statement stands in. */
export function blockAround(node: Node): Node[] {
  const holder = parentOf(node);
  if (!holder || !("body" in holder)) return [];
  return holder.kind === "if" && holder.otherwise.includes(node) ? holder.otherwise : holder.body;
}

export function statementsAfter(node: Node): Node[] {
  const statements = blockAround(node);
  const position = statements.indexOf(node);
  return position === -1 ? [] : statements.slice(position + 1);
}

/** The process ends with a failure status right after a statement. */
export function endsInFailure(project: Project, statement: Node): boolean {
  const [next] = statementsAfter(statement);
  const exit = next && exits.of(project, next.kind === "jump" ? (next.value ?? next) : next);
  return (exit?.status ?? 0) !== 0;
}

/** The same after a little tidying up, or after the branch that the statement ends. */
export function leadsToFailure(project: Project, statement: Node): boolean {
  const rest = statementsAfter(statement);
  const steps = [statement, ...rest.slice(0, TIDYING_STEPS)];
  const branching = steps.findIndex(({ kind }) => kind !== "call" && kind !== "assign" && kind !== "binding");
  if (steps.slice(0, branching === -1 ? undefined : branching).some((step) => endsInFailure(project, step)))
    return true;
  const holder = parentOf(statement);
  return holder?.kind === "if" && holder.body.at(-1) === statement && endsInFailure(project, holder);
}

/** Whether some of a statement's values hold an error that was returned or caught. */
export function isErrorIn(statement: Node, values: readonly Node[]): boolean {
  const holder = parentOf(statement);
  const caught = holder?.kind === "case" ? holder.variable?.name : undefined;
  const names = within(values, "name").map(nameOf);
  if (names.some((name) => ERROR_VALUE.test(name) || name === caught)) return true;
  // A handler may first take the message out of what it caught.
  const isTakenOut = (step: Node) =>
    (step.kind === "assign" || step.kind === "binding") &&
    names.includes(givenNameOf(step)) &&
    within(step.value ?? [], "name").some(({ name }) => name === caught);
  return holder?.kind === "case" && caught !== undefined && holder.body.some(isTakenOut);
}

/** The text of a value, also inside a call that colours or translates it. */
function wordingOf(project: Project, value: Node): string {
  const opening = value.kind === "template" ? value.parts.find((part) => part.kind !== "string" || part.value) : value;
  const [inner] = opening?.kind === "call" && DRESSES_TEXT.test(nameOf(opening)) ? opening.args : [];
  return inner ? wordingOf(project, inner) : textOf(project, value);
}

function firstWording(project: Project, values: readonly Node[]): string {
  for (const value of values) {
    const text = value.kind === "field" ? "{}" : wordingOf(project, value);
    if (text !== "{}") return text;
  }
  return "{}";
}

export function messagesIn(project: Project, code: Code | readonly Node[]): ErrorMessage[] {
  return prints.in(project, code).flatMap(({ node, inner, stream, values }) => {
    const text = firstWording(project, values);
    // Ruby's `abort` and C's `errx` print and exit in one call.
    const exitsItself = !inner && stream === "stderr" && Boolean(exits.of(project, node)?.status);
    const showsError = isErrorIn(node, values);
    const isFatal =
      (exitsItself ||
        (showsError ? leadsToFailure : endsInFailure)(project, node) ||
        (inner !== undefined && endsInFailure(project, inner))) &&
      !NO_FAILURE.test([text, ...values.map(dotted)].join(" ")) &&
      values.length > 0;
    const isWarning = WARNING_OPENING.test(text);
    // `console.error` is for anything that belongs on stderr, but an `error` that writes to stdout is for errors.
    const isErrorCall = REPORTS_ERROR.test(nameOf(node)) || (stream === "stdout" && isNamedError(node));
    const saysError = isErrorCall || (ERROR_OPENING.test(text) && !ONLY_STYLE.test(text));
    return isFatal || isWarning || showsError || saysError
      ? [{ node, stream, text, isWarning, isFatal, showsError }]
      : [];
  });
}

const MAY_PRINT_ERROR =
  /\b(?:e?print|fprint|echo|secho|console\.|f?puts|write_?l|write_error|line_error|cout|cerr|perror|warn|say\b|abort\b)|stderr|@clack/i;

const known = () => new Map<readonly string[], Findings<ErrorMessage>>();

/** The prints that report an error or a warning. */
export function errorMessages(project: Project, files: readonly string[]): Findings<ErrorMessage> {
  return memo(project.get(known), files, () =>
    collectCode(project, {
      files,
      triggers: prints.triggers,
      pattern: MAY_PRINT_ERROR,
      find: (code) => messagesIn(project, code),
    }),
  );
}

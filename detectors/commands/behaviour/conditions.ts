// Which conditions are a way past a prompt.
import { secretKindOf } from "../../credentials/names.ts";
import { environmentReads, functionIn, type Prompt, prompts, type Site, terminalChecks } from "../../effects/index.ts";
import {
  ancestorsOf,
  codeOf,
  conditionsOf,
  definitionsOf,
  dotted,
  type Node,
  nameOf,
  type Project,
  within,
  wordsOf,
} from "../../kit/index.ts";
import { namedFunctionOf } from "./callers.ts";
import { type Gate, gatesOf } from "./gates.ts";

/** What gets a caller past a prompt. With `argument` it still asks when a value is missing. */
export interface Guard {
  kind: "terminal" | "no-input" | "library" | "requested" | "argument";
  node: Node;
}

const VARIABLE_DEPTH = 2;
const HELPER_LINES = 15;
/** How far above a prompt the assignment of its answer may be. */
const STORE_DISTANCE = 4;

// These match the words of a condition, as `wordsOf` gives them.
const NO_INPUT = [
  /\b(?:forced?|yes|confirmed|no ?confirm|batch|unattended|headless|ci|ignore stdin|(?:use|accept) defaults)\b/,
  /\b(?:skip|do|needs?|requires?|auto) (?:confirm|confirmation|prompts?|approve)\b/,
  /\b(?:no ?(?:input|prompts?|interaction|interactive)|non ?interactive|prompts? (?:disabled|enabled)|never prompt)\b/,
  /\b(?:(?:opts|options|args|flags|cfg|config) confirm|overwrite|clobber)$/,
];
const TERMINAL = /\b(?:interactive(?:ly)?|can prompt|should prompt|tty|isatty)\b/;
const REQUESTED = [
  /\b(?:opts|options|args|flags|cli|matches)\b.{0,20}\b(?:interactive|prompt|ask|wizard|configure)\b/,
  /\bask pass|\bguided\b|^ask (?:to|before)\b/,
  // `password_prompt` is a switch, while `verify_prompt` holds the text of a second question.
  /^(?!verify|confirm|repeat|second)\w{1,20} prompt$/,
];
const PASSWORD_OPTION = /^(?:opts|options|args|flags) pass(?:word|phrase)$/;
/** A terminal check that is true when there is none. */
const INVERTED_CHECK = /redirected|piped|^(?:is_?)?no[nt]|isnt/i;
/** A value that stands for "ask me", as in `--password -`. */
const ASK_ME = /^(?:-|ask|prompt)$/i;
const FROM_COMMAND_LINE = /^(?:this )?(?:opts?|options?|args?|argv|flags?|params|cli|matches|len|cmd|ctx)\b/;
const SWITCH_NAME = /^(?:is|has|use|no|skip|disable|dry)(?:[A-Z_]|$)/;
/** Weakest first. */
const STRENGTH: Guard["kind"][] = ["argument", "requested", "no-input", "library", "terminal"];

export const strongest = (guards: (Guard | undefined)[]): Guard | undefined =>
  guards.filter((guard) => guard !== undefined).sort((a, b) => STRENGTH.indexOf(b.kind) - STRENGTH.indexOf(a.kind))[0];

/** A setting can say "ask" by default, so only a credential's value shows the caller's wish. */
const isOfGivenValue = (comparison: Node) =>
  [...within(comparison, "name"), ...within(comparison, "member")].some((node) => secretKindOf(node.name));

/** A parameter such as `prompt bool`, by which callers turn the question off. */
const isAskingSwitch = (project: Project, node: Node) =>
  /^(?:prompt|ask|confirm)$/.test(nameOf(node)) &&
  definitionsOf(project, node).some((one) => one.kind === "binding" && /^bool/i.test(one.type ?? ""));

/** The guards in a condition, through negation, local variables and one call. */
export function guardsIn(project: Project, { condition, needs }: Gate, depth = VARIABLE_DEPTH): Guard[] {
  const inner = (node: Node, wanted = needs, left = depth) =>
    guardsIn(project, { condition: node, needs: wanted }, left);
  if (condition.kind === "operation") {
    if (condition.operator === "!") return condition.operands.flatMap((operand) => inner(operand, !needs));
    if (condition.operator === "&&" || condition.operator === "||")
      return condition.operands.flatMap((operand) => inner(operand));
    const isAskedFor = condition.operands.some((operand) => operand.kind === "string" && ASK_ME.test(operand.value));
    if (isAskedFor && condition.operator.startsWith(needs ? "==" : "!=") && isOfGivenValue(condition))
      return [{ kind: "requested", node: condition }];
    // A comparison can go either way.
    return condition.operands.flatMap((operand) => inner(operand, true));
  }
  if (terminalChecks.of(project, condition)) {
    return needs || INVERTED_CHECK.test(nameOf(condition)) ? [{ kind: "terminal", node: condition }] : [];
  }
  const key = condition.kind === "index" ? condition.index : condition.kind === "call" ? condition.args[0] : undefined;
  const read = environmentReads.of(project, condition)?.name;
  const words = wordsOf(read ?? (key?.kind === "string" ? `${dotted(condition)} ${key.value}` : dotted(condition)));
  // Going on only when `confirmed` is about an earlier answer.
  if (needs && words === "confirmed") return [];
  const says = (pattern: RegExp) => pattern.test(words);
  if (NO_INPUT.some(says) || (needs && isAskingSwitch(project, condition)))
    return [{ kind: "no-input", node: condition }];
  const followed = depth > 0 ? sourcesOf(project, condition).flatMap((source) => inner(source, true, depth - 1)) : [];
  if (followed.length > 0) return followed;
  if (needs && REQUESTED.some(says)) return [{ kind: "requested", node: condition }];
  if (needs && says(TERMINAL)) return [{ kind: "terminal", node: condition }];
  return condition.kind === "call" ? condition.args.flatMap((argument) => inner(argument, needs, 0)) : [];
}

/** What a variable or field is set from and under which conditions, or what a small function decides by. */
function sourcesOf(project: Project, node: Node): Node[] {
  if (node.kind === "call") {
    const helpers = definitionsOf(project, node)
      .flatMap(functionIn)
      .filter(({ line, endLine }) => endLine - line <= HELPER_LINES);
    const bodies = helpers.flatMap(({ body }) => body);
    return [
      ...within(bodies, "jump").flatMap(({ value }) => value ?? []),
      ...within(bodies, "if").map(({ condition }) => condition),
    ];
  }
  if (node.kind !== "name" && node.kind !== "member") return [];
  if (/^(?:e|err|ok)$/.test(node.name)) return [];
  const written = dotted(node);
  const isNear = (other: Node) => node.kind === "member" || namedFunctionOf(other) === namedFunctionOf(node);
  const isSame = (target: Node) => nameOf(target) === node.name && dotted(target) === written && isNear(target);
  const assignments = codeOf(node)
    .all("assign")
    .filter(({ target }) => (target.kind === "array" ? target.items : [target]).some(isSame));
  const declarations = definitionsOf(project, node).filter((definition) => definition.kind === "binding");
  // A constant or an earlier answer tells only that its branch was taken.
  const isSwitch = (value: Node | undefined) => value && (value.kind === "literal" || prompts.of(project, value));
  return [...declarations, ...assignments].flatMap((setting) =>
    isSwitch(setting.value) ? conditionsOf(setting) : (setting.value ?? []),
  );
}

/** A test of whether the command line already gave what the prompt asks for. */
export function argumentGuard(gates: Gate[], prompt: Node): Guard | undefined {
  const stores = ancestorsOf(prompt).slice(0, STORE_DISTANCE);
  const targets = stores.flatMap((store) =>
    store.kind === "assign" ? [store.target] : store.kind === "binding" ? [store] : [],
  );
  const filled = targets
    .flatMap((target) => (target.kind === "array" ? target.items.slice(0, 1) : [target]))
    .map(nameOf);
  const parameters = (namedFunctionOf(prompt)?.parameters ?? []).map(nameOf);
  const isGiven = (node: Node) =>
    !SWITCH_NAME.test(nameOf(node)) &&
    (parameters.includes(nameOf(node)) || FROM_COMMAND_LINE.test(wordsOf(dotted(node))));
  const isMissing = (gate: Gate): boolean => {
    const { condition, needs, isEarlyExit } = gate;
    if (condition.kind !== "operation")
      return !needs && (filled.includes(nameOf(condition)) || (!isEarlyExit && isGiven(condition)));
    const { operator, operands } = condition;
    if (["!", "&&", "||"].includes(operator))
      return operands.some((operand) =>
        isMissing({ ...gate, condition: operand, needs: needs !== (operator === "!") }),
      );
    const isEmpty = (node: Node) => (node.kind === "string" || node.kind === "literal") && !node.value;
    const isAskedFor = (node: Node) => filled.includes(nameOf(node)) || isGiven(node);
    return operator.startsWith("==") === needs && operands.some(isEmpty) && operands.some(isAskedFor);
  };
  const gate = gates.find(isMissing);
  return gate && { kind: "argument", node: gate.condition };
}

/** `if args.password: getpass()` asks because a switch says so. Were it the value, there would be no need to ask. */
export function passwordSwitch(project: Project, { node, asks }: Site<Prompt>): Guard | undefined {
  const isSwitch = ({ condition, needs }: Gate) =>
    needs && condition.kind === "member" && PASSWORD_OPTION.test(wordsOf(dotted(condition)));
  const gate = asks === "secret" ? gatesOf(project, node).find(isSwitch) : undefined;
  return gate && { kind: "requested", node: gate.condition };
}

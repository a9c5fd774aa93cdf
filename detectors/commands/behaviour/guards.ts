import { secretKindOf } from "../../credentials/names.ts";
import { environmentReads, functionIn, type Prompt, prompts, type Site, terminalChecks } from "../../effects/index.ts";
import { productSources } from "../../files/roles.ts";
import {
  ancestorsOf,
  codeOf,
  conditionsOf,
  definitionsOf,
  dotted,
  folderOf,
  memo,
  type Node,
  nameOf,
  originOf,
  type Project,
  within,
  wordsOf,
} from "../../kit/index.ts";
import { callersOf, namedFunctionOf } from "./callers.ts";
import { type Gate, gatesOf, isErrorCheck } from "./gates.ts";

/** What gets a caller past a prompt. With `argument` it still asks when a value is missing. */
export interface Guard {
  kind: "terminal" | "no-input" | "library" | "requested" | "argument";
  node: Node;
}

export interface GuardedPrompt {
  /** Nothing gets past it, and its library fails without a terminal. */
  endsRun?: boolean;
  node: Node;
  asks: Prompt["asks"];
  guard?: Guard;
  /** False when every run of its command that doesn't fail comes to it. */
  isConditional: boolean;
}

type Passage = Pick<GuardedPrompt, "guard" | "isConditional">;

const CALLER_DEPTH = 4;
const VARIABLE_DEPTH = 2;
const HELPER_LINES = 15;

const NO_INPUT =
  /\b(?:force[d]?|yes|confirmed|no ?confirm|(?:skip|do|needs?|requires?|auto) (?:confirm|confirmation|prompts?|approve)|no ?(?:input|prompts?|interaction|interactive)|non ?interactive|batch|unattended|headless|ci|ignore stdin|prompts? (?:disabled|enabled)|never prompt|(?:use|accept) defaults)\b|\b(?:opts|options|args|flags|cfg|config) confirm$|\b(?:overwrite|clobber)$/;
const TERMINAL = /\b(?:interactive(?:ly)?|can prompt|should prompt|tty|isatty)\b/;
const REQUESTED =
  /\b(?:opts|options|args|flags|cli|matches)\b.{0,20}\b(?:interactive|prompt|ask|wizard|configure)\b|\bask pass|\bguided\b|^ask (?:to|before)\b|^(?!verify|confirm|repeat|second)\w{1,20} prompt$/;
/** A value that stands for "ask me", as in `--password -`. */
const ASK_ME = /^(?:-|ask|prompt)$/i;
const FROM_COMMAND_LINE = /^(?:this )?(?:opts?|options?|args?|argv|flags?|params|cli|matches|len|cmd|ctx)\b/;
const SWITCH_NAME = /^(?:is|has|use|no|skip|disable|dry)(?:[A-Z_]|$)/;
const STRENGTH: Guard["kind"][] = ["argument", "requested", "no-input", "library", "terminal"];

const strongest = (guards: (Guard | undefined)[]): Guard | undefined =>
  guards.filter((guard) => guard !== undefined).sort((a, b) => STRENGTH.indexOf(b.kind) - STRENGTH.indexOf(a.kind))[0];

/** A setting can say "ask" by default, so only a credential's value shows the caller's wish. */
const isOfGivenValue = (comparison: Node) =>
  [...within(comparison, "name"), ...within(comparison, "member")].some((node) => secretKindOf(node.name));

/** A parameter such as `prompt bool`, by which callers turn the question off. */
const isAskingSwitch = (project: Project, node: Node) =>
  /^(?:prompt|ask|confirm)$/.test(nameOf(node)) &&
  definitionsOf(project, node).some((one) => one.kind === "binding" && /^bool/i.test(one.type ?? ""));

/** The guards in a condition, through negation, local variables and one call. */
function guardsIn(project: Project, { condition, needs }: Gate, depth: number): Guard[] {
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
    const isInverted = /redirected|piped|^(?:is_?)?no[nt]|isnt/i.test(nameOf(condition));
    return needs || isInverted ? [{ kind: "terminal", node: condition }] : [];
  }
  const key = condition.kind === "index" ? condition.index : condition.kind === "call" ? condition.args[0] : undefined;
  const read = environmentReads.of(project, condition)?.name;
  const words = wordsOf(read ?? (key?.kind === "string" ? `${dotted(condition)} ${key.value}` : dotted(condition)));
  // Going on only when `confirmed` is about an earlier answer.
  if (needs && words === "confirmed") return [];
  if (NO_INPUT.test(words) || (needs && isAskingSwitch(project, condition)))
    return [{ kind: "no-input", node: condition }];
  const followed = depth > 0 ? sourcesOf(project, condition).flatMap((source) => inner(source, true, depth - 1)) : [];
  if (followed.length > 0) return followed;
  if (needs && REQUESTED.test(words)) return [{ kind: "requested", node: condition }];
  if (needs && TERMINAL.test(words)) return [{ kind: "terminal", node: condition }];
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
function argumentGuard(gates: Gate[], prompt: Node): Guard | undefined {
  const stores = ancestorsOf(prompt).slice(0, 4);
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
function passwordSwitch(project: Project, { node, asks }: Site<Prompt>): Guard | undefined {
  const isSwitch = ({ condition, needs }: Gate) =>
    needs &&
    condition.kind === "member" &&
    /^(?:opts|options|args|flags) pass(?:word|phrase)$/.test(wordsOf(dotted(condition)));
  const gate = asks === "secret" ? gatesOf(project, node).find(isSwitch) : undefined;
  return gate && { kind: "requested", node: gate.condition };
}

function localPassage(project: Project, node: Node): Passage {
  const gates = gatesOf(project, node).filter((gate) => !isErrorCheck(gate));
  const guard =
    strongest(gates.flatMap((gate) => guardsIn(project, gate, VARIABLE_DEPTH))) ?? argumentGuard(gates, node);
  const isEntryCheck = ({ condition }: Gate) => within(condition, "name").some(({ name }) => name === "__name__");
  return { guard, isConditional: !gates.every(isEntryCheck) };
}

const knownPassages = () => new Map<readonly string[], Map<Node, Map<number, Passage>>>();

function passageTo(project: Project, files: readonly string[], node: Node, depth: number): Passage {
  const byNode = memo(project.get(knownPassages), files, () => new Map<Node, Map<number, Passage>>());
  const byDepth = memo(byNode, node, () => new Map<number, Passage>());
  return memo(byDepth, depth, () => tracePassage(project, files, node, depth));
}

/** A place is guarded by its own function, or when every call of that function is. */
function tracePassage(project: Project, files: readonly string[], node: Node, depth: number): Passage {
  const own = localPassage(project, node);
  const owner = namedFunctionOf(node);
  if ((own.guard && own.guard.kind !== "argument") || !owner || depth === 0) return own;
  const callers = callersOf(project, files, owner).filter((call) => namedFunctionOf(call) !== owner);
  let weakest: Guard | undefined;
  let isConditional = callers.length > 0;
  for (const [index, call] of callers.entries()) {
    const passage = passageTo(project, files, call, depth - 1);
    isConditional &&= passage.isConditional;
    if (index === 0 || strongest([weakest, passage.guard]) === weakest) weakest = passage.guard;
    if (!weakest) break;
  }
  // A missing argument far up the calls says nothing of what this prompt asks for.
  const inherited = weakest?.kind === "argument" && depth < CALLER_DEPTH && own.isConditional ? undefined : weakest;
  return { guard: strongest([own.guard, inherited]), isConditional: own.isConditional || isConditional };
}

/** The project's own functions behind a prompter's method, which is often called through an interface. */
function implementationsOf(project: Project, call: Node): Node[] {
  const defined = definitionsOf(project, call)
    .flatMap(functionIn)
    .filter(({ body }) => body.length > 0);
  if (defined.length > 0 || call.kind !== "call" || !/^[?#]/.test(originOf(project, call.callee))) return defined;
  const folder = folderOf(codeOf(call).path);
  const beside = project
    .get(productSources)
    .filter((path) => folderOf(path) === folder && project.mentions(path, [nameOf(call)]));
  return beside
    .flatMap((path) => project.code(path)?.all("function") ?? [])
    .filter(({ name }) => name === nameOf(call));
}

/** A prompt with what guards it, followed through early returns, variables, helpers and the callers in `files`. */
export function guardPrompt(project: Project, files: readonly string[], site: Site<Prompt>): GuardedPrompt {
  const { node, asks } = site;
  if (site.guardsItself) {
    const passage = passageTo(project, files, node, CALLER_DEPTH);
    // PHP's libraries take the default answer. The others end the run.
    const endsRun = codeOf(node).language !== "php" && !passage.guard && !passage.isConditional;
    return { node, asks, guard: { kind: "library", node }, isConditional: false, endsRun };
  }
  if (node.kind === "call" && /option$/i.test(nameOf(node))) {
    const kind = nameOf(node) === "confirmation_option" ? "no-input" : "argument";
    return { node, asks, guard: { kind, node }, isConditional: true };
  }
  const { guard, isConditional } = passageTo(project, files, node, CALLER_DEPTH);
  const inner = site.inner ?? prompts.in(project, implementationsOf(project, node))[0]?.node;
  const inWrapper = inner && localPassage(project, inner).guard;
  return {
    node,
    asks,
    guard: strongest([guard, inWrapper, passwordSwitch(project, site)]),
    isConditional,
  };
}

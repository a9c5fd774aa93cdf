import { namedFunctionOf } from "../../commands/behaviour/callers.ts";
import { environmentReads } from "../../effects/index.ts";
import {
  type AssignNode,
  type CallNode,
  type Code,
  codeOf,
  definitionsOf,
  dotted,
  enclosing,
  familyOf,
  groupBy,
  isAssignedTo,
  memo,
  type Node,
  nameOf,
  type Project,
  parentOf,
  receiverOf,
  within,
} from "../../kit/index.ts";
import { carriesSecret, isPlainlySecret, namesSecret, secretKindOf } from "../names.ts";
import { printsItsSecret } from "./records.ts";

const MOST_STEPS = 3;
/** Calls whose result shows their arguments, and their receiver, as text. */
const FORMATS =
  /^(?:s?printf|Sprint(?:f|ln)?|Errorf|format|format_args|Format|join|Join|concat|str|repr|String|string|stringify|dumps|pformat|inspect|to_?string|to_s|to_json|c_str|as_str|trim|strip|TrimSpace|decode|encode|unwrap|clone|Any|Str|dict|red|green|yellow|blue|cyan|dim|bold|gray|style|dedent|arg|qPrintable|qUtf8Printable|toStdString|toUtf8|constData|UTF8String|json_encode|print_r|var_export|Marshal|MarshalIndent|toJson|SerializeObject|as_ref|as_deref|to_owned|expose_secret|get_secret_value)$/i;
const NOT_TEXT =
  /^(?:bool|boolean|u?int\w{0,3}|[iu](?:8|16|32|64|size)|long|number|float\w{0,2}|double|size_t)$|Secret(?:Str|String|Box|<)|Token(?:Kind|Type)|Cancel/i;
const DISARMS = /mask|redact|obfusc|hash|repeat|display|truncat|saniti|scrub/i;
const PASSES_ON = new Set(["+", "%", "||", "??", "...", "<<", "?:"]);
const LOOKUP = /^(?:get|Get|fetch|GetString|getString|getProperty)$/;
const BLANKING = /^(?:pop|delete|remove|Del)$/;

const isSecretKey = (project: Project, key: Node | undefined) =>
  key?.kind === "string" &&
  !key.value.includes(" ") &&
  (/^authorization$/i.test(key.value) || namesSecret(project, key.value, key));

/** The parts of an expression that show in its text. */
export function shownParts(node: Node): Node[] {
  switch (node.kind) {
    case "template":
      return node.parts.flatMap(shownParts);
    case "array":
      return node.items.flatMap(shownParts);
    case "object":
      return node.fields.flatMap(shownParts);
    case "field":
    case "jump":
      return node.value ? shownParts(node.value) : [];
    // A logger's block, as in Ruby's `logger.debug { … }`.
    case "function":
      return node.body.slice(-1).flatMap((last) => (last.kind === "jump" ? shownParts(last) : []));
    case "if":
      return [...node.body, ...node.otherwise].flatMap(shownParts);
    case "operation":
      return PASSES_ON.has(node.operator) ? node.operands.flatMap(shownParts) : [];
    case "call":
      return FORMATS.test(nameOf(node))
        ? [...node.args, ...[receiverOf(node) ?? []].flat()].flatMap(shownParts)
        : [node];
    default:
      return node.kind === "string" || node.kind === "literal" ? [] : [node];
  }
}

const secretKeyUses = () => new Map<Code, Map<string, Node[]>>();

/** By the table as written, the places in a file that use one of its secret keys: `conn["password"]`. */
function keyUsesIn(project: Project, at: Node): Map<string, Node[]> {
  const code = codeOf(at);
  return memo(project.get(secretKeyUses), code, () => {
    const uses = new Map<string, Node[]>();
    const add = (table: Node | undefined, use: Node) => table && memo(uses, dotted(table), () => []).push(use);
    for (const node of code.all("index")) if (isSecretKey(project, node.index)) add(node.object, node);
    for (const call of code.all("call")) {
      const isKeyed = LOOKUP.test(nameOf(call)) || BLANKING.test(nameOf(call));
      if (isKeyed && isSecretKey(project, call.args[0])) add(receiverOf(call), call);
    }
    // Only JavaScript prints any object's fields unasked, but a URL shows its password everywhere.
    const showsFields = (holder: Node) => familyOf(at) === "javascript" || /ur[li]$/i.test(nameOf(holder));
    for (const node of code.all("member"))
      if (showsFields(node.object) && isPlainlySecret(node.name)) add(node.object, node);
    return uses;
  });
}

function isBlanking(use: Node): boolean {
  const parent = parentOf(use);
  if (use.kind === "call") return BLANKING.test(nameOf(use));
  if (parent?.kind === "assign" && parent.target === use)
    return parent.value.kind === "string" || /mask|redact/i.test(dotted(parent.value));
  return parent?.kind === "operation" && parent.operator.startsWith("del");
}

/** A table that holds a credential and is shown whole. */
function holdsSecret(project: Project, table: Node): boolean {
  const written = dotted(table);
  if (written === "this") return false;
  const isField = written.startsWith("this.");
  const usesOf = (name: string) => keyUsesIn(project, table).get(name) ?? [];
  const scopeOf = (node: Node) => (isField ? enclosing(node, "class") : namedFunctionOf(node));
  // A field is often used through a parameter of the same name.
  const asParameter = isField ? usesOf(written.slice("this.".length)) : [];
  const near = [...usesOf(written).filter((use) => scopeOf(use) === scopeOf(table)), ...asParameter];
  const isSetLater = (use: Node) => !isField && use.line > table.line && isAssignedTo(use);
  return near.some((use) => !isSetLater(use)) && !near.some(isBlanking);
}

function isSecretCall(project: Project, call: CallNode): boolean {
  if (LOOKUP.test(nameOf(call))) return isSecretKey(project, call.args[0]);
  return call.flavor === undefined && call.args.length === 0 && isPlainlySecret(nameOf(call));
}

const knownAssignments = () => new Map<Node, Map<string, AssignNode[]>>();

/** A function's assignments by their target as written. */
function assignmentsIn(project: Project, owner: Node): Map<string, AssignNode[]> {
  return memo(project.get(knownAssignments), owner, () =>
    groupBy(within(owner, "assign"), ({ target }) => dotted(target)),
  );
}

/** `config.Database.URL` */
const isDatabaseAddress = (node: Node) =>
  node.kind === "member" && /^(?:ur[li]|dsn)$/i.test(node.name) && carriesSecret(`${nameOf(node.object)}_${node.name}`);

/** A masked form of a credential, or a slice of one. */
const isDisarmed = (value: Node) =>
  DISARMS.test(dotted(value)) ||
  (value.kind === "index" && value.index.kind !== "string" && secretKindOf(nameOf(value.object)) !== undefined);

function secretInVariable(project: Project, node: Node, steps: number): boolean {
  const name = nameOf(node);
  const isNamed = namesSecret(project, name, node) || carriesSecret(name) || isDatabaseAddress(node);
  if (printsItsSecret(project, node)) return true;
  if (!isNamed && node.kind === "member") return holdsSecret(project, node);
  const [declared] = definitionsOf(project, node);
  if (declared && declared.kind !== "binding") return false;
  if (NOT_TEXT.test(declared?.type ?? "")) return false;
  const owner = namedFunctionOf(node);
  const written = dotted(node);
  const assigned =
    (owner ? assignmentsIn(project, owner).get(written) : undefined)?.filter(({ line }) => line <= node.line) ?? [];
  const values = [declared?.value ?? [], assigned.map(({ value }) => value)].flat();
  const last = values.at(-1);
  if (isNamed) {
    const isConstant = /^[A-Z\d_]+$/.test(name) && (last?.kind === "string" || familyOf(node) === "c");
    return !isConstant && !values.some(isDisarmed) && !(last?.kind === "operation" && !PASSES_ON.has(last.operator));
  }
  const isLocal = declared !== undefined && namedFunctionOf(declared) === owner;
  return (
    holdsSecret(project, node) || (isLocal && steps > 0 && values.some((value) => secretIn(project, value, steps - 1)))
  );
}

/** The part of an expression that shows a credential's value, through formatting and local variables. */
export function secretIn(project: Project, expression: Node, steps = MOST_STEPS): Node | undefined {
  const parts = shownParts(expression);
  return parts.find((part) => {
    // Beside a user's name, `pass` is no compiler pass and `pwd` no folder.
    if (/^(?:pass|pwd|pw)$/.test(nameOf(part))) return parts.some((other) => /^user(?:_?name)?$/i.test(nameOf(other)));
    const variable = environmentReads.of(project, part)?.name;
    if (variable) return secretKindOf(variable) !== undefined;
    if (part.kind === "index") return isSecretKey(project, part.index);
    if (part.kind === "call") return isSecretCall(project, part);
    return (part.kind === "name" || part.kind === "member") && secretInVariable(project, part, steps);
  });
}

import type { Project } from "../../../src/project/api.ts";
import { nameOf, positionalArguments, receiverOf } from "../../../src/syntax/nodes.ts";
import type { CallNode, Node } from "../../../src/syntax/shape.ts";
import { tracerOf } from "./trace.ts";

/** Stands for a part of a string that is not known. */
const HOLE = "\u{f8ff}";
const MOST_PARTS = 500;
/** Calls that give back their text, perhaps trimmed or translated. */
const KEEPS_ARGUMENT = new Set([
  "_",
  "gettext",
  "N_",
  "tr",
  "dedent",
  "Doc",
  "from",
  "String",
  "QStringLiteral",
  "indoc",
  "cleandoc",
]);
const KEEPS_RECEIVER = new Set([
  "to_string",
  "to_owned",
  "into",
  "as_str",
  "freeze",
  "trim",
  "strip",
  "trimIndent",
  "trimMargin",
]);
const FORMATS = new Set(["Sprintf", "sprintf", "format", "Format", "Docf", "formatdoc"]);

/** The expression that a name, constant or field of a literal holds; the node itself when that isn't known. */
export function heldBy(project: Project, node: Node): Node {
  if (node.kind !== "name" && node.kind !== "member" && node.kind !== "index") return node;
  const { value, varies } = project.get(tracerOf).expression(node);
  // A list or table that is added to later still starts as this one.
  const isContainer = value?.kind === "array" || value?.kind === "object" || value?.kind === "function";
  return value && (!varies || isContainer) ? value : node;
}

/** A string or number that is wholly known, through constants, concatenation and formatting. */
export function constantOf(project: Project, node: Node | undefined): string | undefined {
  const text = node && spell(project, node, { left: MOST_PARTS });
  return text?.includes(HOLE) ? undefined : text;
}

/** As `constantOf`, with `{}` for each part that is not known. */
export function textOf(project: Project, node: Node | undefined): string {
  return (node ? spell(project, node, { left: MOST_PARTS }) : HOLE).replaceAll(HOLE, "{}");
}

/** Constants that double one another would otherwise grow without end. */
interface Budget {
  left: number;
}

function spell(project: Project, start: Node, budget: Budget): string {
  if (budget.left-- <= 0) return HOLE;
  const node = heldBy(project, start);
  const joined = (parts: Node[]) => parts.map((part) => spell(project, part, budget)).join("");
  if (node.kind === "string") return node.value;
  if (node.kind === "literal" && typeof node.value === "number") return String(node.value);
  if (node.kind === "template") return joined(node.parts);
  if (node.kind === "operation" && node.operator === "+") return joined(node.operands);
  return node.kind === "call" ? spellCall(node, (part) => spell(project, part, budget)) : HOLE;
}

function spellCall(call: CallNode, spellPart: (node: Node) => string): string {
  const name = nameOf(call);
  const receiver = receiverOf(call);
  const args = positionalArguments(call);
  if (receiver && args.length === 0 && KEEPS_RECEIVER.has(name)) return spellPart(receiver);
  if (args[0] && args.length === 1 && KEEPS_ARGUMENT.has(name)) return spellPart(args[0]);
  if (name === "concat" && call.flavor === "macro") return args.map(spellPart).join("");
  if (!FORMATS.has(name)) return HOLE;
  const [pattern, ...values] = receiver?.kind === "string" ? [receiver, ...args] : args;
  if (!pattern) return HOLE;
  return spellPart(pattern).replace(/%(?:\[(\d)\])?[sdvq]|\{\w{0,40}\}/g, (slot, position?: string) => {
    const value = position ? values[Number(position) - 1] : /^\{\D.*\}$/.test(slot) ? undefined : values.shift();
    return value ? spellPart(value) : HOLE;
  });
}

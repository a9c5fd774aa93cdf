import {
  type CallNode,
  type Code,
  dotted,
  memo,
  type Node,
  nameOf,
  parentOf,
  receiverOf,
  type StringNode,
} from "../../../kit/index.ts";
import type { OptionDraft } from "../../drafts.ts";

const SPELLING = /^(?:--[A-Za-z\d][\w-]{0,60}|-[A-Za-z?])=?$/;
const COMPARISONS = new Set(["==", "!=", "in", "not in", "is", "==="]);
/** The names of functions that compare or look for a text. */
const COMPARING = [
  /cmp/,
  /^(?:q?str_?(?:eq|equal|has_prefix|starts_?with)\w{0,3}|g_str_(?:equal|has_prefix))$/,
  /^(?:eql?\??|equals?(?:IgnoreCase|Fold)?|compare\w{0,10})$/,
  /^(?:contains|includes?\??|index(?:_?of)?|(?:first|last)Index(?:Of)?|in_array|array_search)$/,
  /^(?:starts?_?with|has_?prefix|strip_prefix|cut_?prefix)\??$/,
  // pico-args
  /^(?:opt_)?values?_from_(?:os_)?(?:str|fn)$/,
  // A helper of the program's own
  /^(?:has|is|get|find|match|check|parse|take|read)\w{0,8}(?:arg|flag|opt|switch|cmd)\w{0,12}$/,
];
const COMPARES = new RegExp(COMPARING.map(({ source }) => source).join("|"), "i");
const WRAPS = /^(?:Some|Ok|QStringLiteral|QLatin1String|QString|_T|TEXT|matches)$/;
const ARGUMENTS = /arg|opt|flag/i;
const LEAST_TABLE_ROWS = 3;

const isSpelling = (node: Node | undefined): node is StringNode => node?.kind === "string" && SPELLING.test(node.value);
const spellingOf = ({ value }: StringNode) => value.replace(/=$/, "");

/** The test of an argument that a literal is part of. A literal that is only passed on has none. */
function testAround(node: Node): Node | undefined {
  const parent = parentOf(node);
  switch (parent?.kind) {
    case "case":
      return parent.patterns.includes(node) ? parent : undefined;
    case "operation":
      if (COMPARISONS.has(parent.operator)) return parent;
      return parent.operator === "|" ? testAround(parent) : undefined;
    case "index":
      return parent.index === node && ARGUMENTS.test(dotted(parent.object)) ? parent : undefined;
    case "call":
      if (isTestOfArgument(parent)) return parent;
      if (COMPARES.test(nameOf(parent)) || (parent.flavor === "macro" && nameOf(parent) === "matches"))
        return isAboutText(parent) ? undefined : parent;
      return WRAPS.test(nameOf(parent)) ? testAround(parent) : undefined;
    case "member":
      return COMPARES.test(parent.name) ? parentOf(parent) : undefined;
    case "array":
    case "field":
      return testAround(parent);
    default:
      return undefined;
  }
}

/** `if (takes(argument, "--name"))`, whatever the function is called. */
function isTestOfArgument(call: CallNode): boolean {
  const branch = parentOf(call);
  const isCondition = branch?.kind === "if" && branch.condition === call;
  return isCondition && call.args.length === 2 && /^arg(?:ument)?$/i.test(nameOf(call.args[0]));
}

/** Looking for an option in another program's output or help. */
function isAboutText(test: Node): boolean {
  const subject = test.kind === "call" ? receiverOf(test) : undefined;
  return subject !== undefined && /out(?:put)?$|stderr|help|usage|text|content/i.test(nameOf(subject));
}

/** `a == "-h" || a == "--help"` is one test. */
function wholeTest(test: Node): Node {
  const parent = parentOf(test);
  const isZeroCheck = parent?.kind === "operation" && parent.operands.some(({ kind }) => kind === "literal");
  const joins = parent?.kind === "operation" && (parent.operator === "||" || parent.operator === "!" || isZeroCheck);
  return joins ? wholeTest(parent) : test;
}

function draftsOf(literals: StringNode[]): OptionDraft[] {
  const names = [...new Set(literals.map(spellingOf))];
  const [first] = literals;
  const longs = names.filter((name) => name.startsWith("--"));
  if (!first) return [];
  // Several long names in one test are different options as often as they are aliases.
  if (longs.length === 1 && names.length <= 3) return [{ node: first, names }];
  return literals.map((node) => ({ node, names: [spellingOf(node)] }));
}

/** Options that code looks for by comparing an argument with `"--name"`. */
export function comparedOptions(code: Code): OptionDraft[] {
  const byTest = new Map<Node, StringNode[]>();
  for (const literal of code.all("string").filter(isSpelling)) {
    const test = testAround(literal);
    const whole = test && wholeTest(test);
    if (whole) memo(byTest, whole, () => []).push(literal);
  }
  return [...byTest.values()].flatMap(draftsOf);
}

/** `{ "--name": String, "-n": "--name" }`, as the `arg` package takes it, or a map from names to handlers. */
export function keyedOptions(code: Code): OptionDraft[] {
  return code.all("object").flatMap(({ fields }) => {
    const entries = fields.filter((entry) => entry.kind === "field").filter(({ name }) => SPELLING.test(name));
    const isSpecification = entries.some(
      ({ value }) => value.kind !== "string" && value.kind !== "template" && value.kind !== "literal",
    );
    if (entries.length < 2 || entries.length < fields.length - 1 || !isSpecification) return [];
    const aliasesOf = (long: string) => entries.filter(({ value }) => isSpelling(value) && value.value === long);
    return entries
      .filter(({ value }) => !isSpelling(value))
      .map((entry) => ({
        node: entry,
        names: [entry.name, ...aliasesOf(entry.name).map(({ name }) => name)],
        type: /^(?:Boolean|String|Number)$/.test(nameOf(entry.value)) ? nameOf(entry.value).toLowerCase() : undefined,
      }));
  });
}

export function cellsOf(row: Node): Node[] {
  const cells =
    row.kind === "array" ? row.items : row.kind === "object" ? row.fields : row.kind === "call" ? row.args : [];
  return cells.map((cell) => (cell.kind === "field" ? cell.value : cell));
}

/** Rows such as `{"-n", "--name", "what it does"}`, in a table that is named for options. */
export function tabledOptions(code: Code): OptionDraft[] {
  return code.all("array").flatMap((table) => {
    const holder = parentOf(table);
    const isNamedForOptions =
      holder?.kind === "binding" && /opt|flag|switch|arg/i.test(`${holder.name} ${holder.type}`);
    const rows = isNamedForOptions ? table.items.flatMap(optionOfRow) : [];
    return rows.length >= LEAST_TABLE_ROWS ? rows : [];
  });
}

function optionOfRow(row: Node): OptionDraft[] {
  const cells = cellsOf(row);
  const names = cells.flatMap((cell) => (cell.kind === "array" ? cell.items : cell)).filter(isSpelling);
  const help = cells.find((cell) => cell.kind === "string" && cell.value.includes(" "));
  if (names.length === 0) return [];
  return [
    {
      node: row,
      names: names.map(spellingOf),
      help: help?.kind === "string" ? help.value : null,
    },
  ];
}

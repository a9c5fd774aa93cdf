// Options that a program describes in its own terms, where the words `long` and `short` say which name is which.
import {
  type CallNode,
  type ClassNode,
  type Code,
  constantOf,
  definitionsOf,
  fieldOf,
  memo,
  type Node,
  nameOf,
  type ObjectNode,
  type Project,
  parentOf,
  within,
  wordsOf,
} from "../../../kit/index.ts";
import type { Resolver } from "../../adapter.ts";
import { dashed, type OptionDraft } from "../../drafts.ts";
import { helpAt, isTrue, textsAt } from "../as-written.ts";

const LONG = /^(?:get )?(?:name long|long(?: ?(?:name|opt(?:ion)?|flag|form|arg))?|l ?name)$/;
const SHORT = /^(?:get )?(?:name short|short(?: ?(?:name|opt(?:ion)?|flag|form|arg))?|letter)$/;
const HELP =
  /^(?:get )?(?:(?:doc|help) short|short (?:doc|help|description)|help(?: text)?|desc(?:ription)?|summary|usage|doc)$/;
const UNLISTED_NAMES = /^(?:get )?(?:name )?(?:negated|negation|alias(?:es)?)(?: names?)?$/;
const CHOICES = /^(?:get |doc )?(?:choices|(?:possible|allowed) values)$/;
const HIDDEN = /^(?:is )?hidden$/;
const SWITCH = /^is (?:switch|flag|bool(?:ean)?)$/;
const ROLES = new Map(Object.entries({ name: "long", flag: "long", alias: "short" }));
const BARE_NAME = /^-{0,2}[A-Za-z\d?.][\w-]{0,60}$/;
const DASHED = /^--?[A-Za-z][\w-]{0,60}$/;

type Parts = [role: string, value: Node | undefined][];

/** `Some("x")` holds what `"x"` does. */
function unwrapped(node: Node | undefined): Node | undefined {
  return node?.kind === "call" && /^(?:Some|of)$/.test(nameOf(node)) ? node.args[0] : node;
}

function optionOf(resolver: Resolver, node: Node, parts: Parts): OptionDraft[] {
  const { project } = resolver;
  const worded = parts.map(([name, value]) => ({ words: wordsOf(name), value }));
  const all = (role: RegExp) => worded.filter(({ words }) => role.test(words)).map(({ value }) => unwrapped(value));
  const names = (role: RegExp) =>
    all(role)
      .flatMap((value) => textsAt(project, value))
      .filter((name) => BARE_NAME.test(name));
  const [long] = names(LONG).filter((name) => /[A-Za-z]./.test(name));
  if (!long) return [];
  const shorts = all(SHORT).flatMap((value) => (value?.kind === "literal" ? [] : (constantOf(project, value) ?? [])));
  const choices = all(CHOICES).flatMap((value) => textsAt(project, value));
  return [
    {
      node: all(LONG)[0] ?? node,
      names: [long, ...shorts.filter((short) => /^-?\S$/.test(short))].map(dashed),
      hiddenNames: names(UNLISTED_NAMES).map(dashed),
      help: helpAt(resolver, all(HELP)[0]),
      hidden: all(HIDDEN).some(isTrue),
      type: all(SWITCH).some(isTrue) ? "boolean" : undefined,
      choices: choices.length > 0 ? choices : undefined,
    },
  ];
}

/** A class for each option, whose methods or properties give constants. */
function partsOfClass({ members }: ClassNode): Parts {
  return members.flatMap((member): Parts => {
    if (member.kind === "binding") return [[member.name, member.value]];
    const [only] = member.kind === "function" && member.body.length === 1 ? member.body : [];
    return only?.kind === "jump" ? [[nameOf(member), only.value]] : [];
  });
}

const namedParts = (entries: Node[]): Parts =>
  entries.flatMap((entry): Parts => (entry.kind === "field" ? [[entry.name, entry.value]] : []));

/** What a call's positions are called: the parameters of the project's function, or the fields of its class. */
function rolesOf(project: Project, call: CallNode): string[] {
  const [definition] = definitionsOf(project, call);
  if (definition?.kind === "function") return definition.parameters.map(nameOf);
  if (definition?.kind !== "class") return [];
  const made = within(definition.members, "function").find(({ name }) => name === "constructor");
  return (made?.parameters ?? definition.members.filter(({ kind }) => kind === "binding")).map(nameOf);
}

/** `addoption("-x", "--exit-first", help="…")`, on a parser of the program's own. */
function declaredLikeArgparse(resolver: Resolver, call: CallNode): OptionDraft | undefined {
  const names = call.args.flatMap((given) => (given.kind === "string" && DASHED.test(given.value) ? given.value : []));
  const help = fieldOf(call, "help", "description");
  return help && names.length > 0 ? { node: call, names, help: helpAt(resolver, help) } : undefined;
}

function calledOptions(resolver: Resolver, code: Code): OptionDraft[] {
  const rolesByName = new Map<string, string[]>();
  return code.all("call").flatMap((call) => {
    const [first] = call.args;
    // lexopt's `Long("name")`
    if (nameOf(call) === "Long" && first?.kind === "string") return optionOf(resolver, call, [["long", first]]);
    const mayName =
      call.args.length > 1 &&
      call.args.some((given) => given.kind === "field" || (given.kind === "string" && BARE_NAME.test(given.value)));
    if (!mayName || !/opt|flag|arg|switch|match/i.test(nameOf(call))) return [];
    const declared = declaredLikeArgparse(resolver, call);
    if (declared) return [declared];
    const roles = memo(rolesByName, nameOf(call), () => rolesOf(resolver.project, call));
    const positional = call.args.flatMap(
      (given, index): Parts => (given.kind === "field" ? [] : [[roles[index] ?? "", given]]),
    );
    return optionOf(resolver, call, [...positional, ...namedParts(call.args)]);
  });
}

/** In a table that is named for options and gives some a letter, `name` and `flag` are long names too. */
function partsOfRow(row: ObjectNode): Parts {
  const table = parentOf(row);
  const hasLetter = (each: Node) => {
    const letter = each.kind === "object" ? fieldOf(each, "alias", "short") : undefined;
    return letter?.kind === "string" && letter.value.length === 1;
  };
  const isOption =
    table?.kind === "array" && /option|flag/i.test(nameOf(parentOf(table))) && table.items.some(hasLetter);
  const parts = namedParts(row.fields);
  return isOption
    ? [...parts.map(([role, value]): Parts[0] => [ROLES.get(role) ?? role, value]), ["short", undefined]]
    : parts;
}

export function describedOptions(resolver: Resolver, code: Code): OptionDraft[] {
  const isShortOrHelp = (words: string) => SHORT.test(words) || HELP.test(words);
  const ofParts = (node: Node, parts: Parts) =>
    parts.some(([role]) => isShortOrHelp(wordsOf(role))) ? optionOf(resolver, node, parts) : [];
  return [
    ...code.all("class").flatMap((type) => ofParts(type, partsOfClass(type))),
    ...code.all("object").flatMap((row) => ofParts(row, partsOfRow(row))),
    ...calledOptions(resolver, code),
  ];
}

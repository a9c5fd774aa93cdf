import {
  type BindingNode,
  type Code,
  codeOf,
  definitionsOf,
  enclosing,
  type FunctionNode,
  type Node,
  nameOf,
  type Project,
  parentOf,
  receiverOf,
  within,
  wordsOf,
} from "../../kit/index.ts";
import { libraries } from "../../library/libraries.ts";
import { wordsIn } from "../context.ts";
import { COMMON_PARTS, CORE_PARTS, PARTS, PLUGINS, SWAPPABLE_PARTS, sensesOf, Words } from "../vocabulary.ts";
import { isPublic, type Seam } from "./seam.ts";

const ADDED_PARTS = new Words(CORE_PARTS, SWAPPABLE_PARTS);

/** For each verb, what it must be followed by to register behaviour. */
const OBJECTS_OF_VERB = new Map([
  ["register", PARTS],
  ["add", new Words(ADDED_PARTS, "class, command, type handler")],
  ["push", new Words(ADDED_PARTS, "handler")],
  ...["use", "append", "prepend", "with", "attach"].map((verb) => [verb, ADDED_PARTS] as const),
]);
/** For each verb that can stand alone, what its owner, its parameters or the collection must be named after. */
const CONTEXT_OF_VERB = new Map([
  ["register", new Words(ADDED_PARTS, "handler, registry")],
  ["use", new Words(CORE_PARTS, "handler, stack, router")],
  ["mount", new Words("adapter")],
  ["layer", new Words("layer")],
  ["extend", new Words(CORE_PARTS, "prototype")],
  ...["add", "push", "bind", "tap", "plugin", "hook"].map((verb) => [verb, CORE_PARTS] as const),
]);
/** These take any item, so their parameters say nothing, except on a chain. */
const COLLECTION_VERBS = ["add", "push"];
const CHAIN = /(?:stack|chain|pipeline)$/;
const LONGEST_OBJECT = 3;
/** A type of such a name holds parts. Any other, such as `CachePlugin`, is one. */
const CONTAINER = /(?:s|manager|registry|collection|stack|chain|list|pipeline|^hook(?: t)?)$/;
/** Input devices, people and wiring are registered too. */
const NOT_BEHAVIOUR = new Words(
  "keyboard, mouse, hotkey, hot key, shortcut, user, account, ipc, signal, route, listener, observer, cleanup, metric, flag",
);
const STORING_CALLS = new Words(
  "push, push back, emplace, emplace back, unshift, append, prepend, add, add first, add last, try add, insert, splice",
  "put, put if absent, compute if absent, set, setdefault, store, extend, concat, array push, array unshift, assign, use",
);

export const REGISTRATION_TRIGGERS = [...new Set([...OBJECTS_OF_VERB.keys(), ...CONTEXT_OF_VERB.keys()])];
const SPELLINGS = [
  ...[...OBJECTS_OF_VERB].map(
    ([verb, objects]) => `${verb}\\w{0,30}${objects.source.replace("type handler", "type_?handler")}`,
  ),
  ...CONTEXT_OF_VERB.keys(),
];
const LIBRARY_PREFIX = "(?:(?:[a-z]{1,20}_|must)(?=register))?";
const BEFORE_PARAMETERS = "(?= ?[(<=:]| [*&a-z]{1,20}(?:,|$))";
export const REGISTRATION_NAME = new RegExp(
  `\\b${LIBRARY_PREFIX}(?:${SPELLINGS.join("|")})${BEFORE_PARAMETERS}`,
  "gim",
);

/** What stands before and after the name on the line that declares a function. */
const DECLARATION_FORMS: [before: RegExp, after: RegExp][] = [
  [/\b(?:def|fn|func|function) (?:self\.)?$/, /^/],
  [/^func \(.{1,100}\) $/, /^/],
  [/\bfun (?:.{1,80}[ .])?$/, /^/],
  [/^(?:public|protected|static|virtual) [^=(]{0,120}$/, /^[(<]/],
  [/^(?:async )?$/, /^[(<][^;]{0,300}[{(]$/],
  [/^(?!return|await|new|else|if)\w[\w:<>*& ]{0,80}[ *&:]$/, /^\([^;]{0,300}$/],
  [/^(?:export )?(?:const |let |var )?[\w.]{0,80}$/, /^[=:] ?(?:async|function|\(|\w{1,30} =>)/],
];

interface Name {
  verb: string;
  object: string;
}

function readName(name: string): Name | undefined {
  const words = sensesOf(name).split(" ");
  const [verb = "", ...rest] = words[1] === "register" ? words.slice(1) : words;
  const isBare = rest.length === 0 && wordsOf(name).endsWith(verb);
  const isKnown = isBare
    ? CONTEXT_OF_VERB.has(verb)
    : [1, 2].some((count) => OBJECTS_OF_VERB.get(verb)?.include(rest.slice(-count).join(" ")));
  return isKnown && rest.length <= LONGEST_OBJECT ? { verb, object: rest.join(" ") } : undefined;
}

/** Whether a file is worth parsing. Calls of such functions are everywhere, so it looks for declarations. */
export function mayDeclareRegistration(text: string): boolean {
  for (const { 0: name, index } of text.matchAll(REGISTRATION_NAME)) {
    const before = (
      text
        .slice(Math.max(0, index - 200), index)
        .split("\n")
        .at(-1) ?? ""
    ).trimStart();
    const [after = ""] = text.slice(index + name.length, index + name.length + 300).split("\n", 1);
    if (DECLARATION_FORMS.some(([start, end]) => start.test(before) && end.test(after.trim())) && readName(name))
      return true;
  }
  return false;
}

/** The name that callers use, also for a function held by a variable or property. */
function calledAs(node: FunctionNode): string {
  const parent = parentOf(node);
  if (parent?.kind === "assign") return nameOf(parent.target);
  return node.name ?? (parent?.kind === "call" ? "" : nameOf(parent));
}

/** The collections, outside the function, into which it puts something that it was given. */
function holdersOf(node: FunctionNode): Node[] {
  const parameters = [node, ...within(node.body, "function")].flatMap(({ parameters }) => parameters);
  const given = new Set(["arguments", ...parameters.map(nameOf)]);
  const carries = (value: Node | Node[]) => within(value, "name").some(({ name }) => given.has(name));
  const locals = within(node.body, "binding");
  for (const local of locals) if (local.value && carries(local.value)) given.add(local.name);
  for (const { over, variables } of within(node.body, "loop"))
    if (over && carries(over)) for (const { name } of variables) given.add(name);
  const outside = (holder: Node): Node[] => {
    if (holder.kind !== "name") return [holder];
    const local = locals.find(({ name }) => name === holder.name);
    if (local) return local.value?.kind === "member" || local.value?.kind === "index" ? [local.value] : [];
    return given.has(holder.name) ? [] : [holder];
  };
  const called = within(node.body, "call").flatMap((call) => {
    const isStoring = STORING_CALLS.include(wordsOf(nameOf(call))) && carries(call.args);
    return isStoring ? (receiverOf(call) ?? call.args[0] ?? []) : [];
  });
  const assigned = within(node.body, "assign").flatMap(({ target, value, operator }) =>
    (target.kind === "index" || operator || value.kind === "array") && carries(value)
      ? [target.kind === "index" ? target.object : target]
      : [],
  );
  const shifted = within(node.body, "operation").flatMap(({ operator, operands: [holder, ...values] }) =>
    operator === "<<" && holder && carries(values) ? [holder] : [],
  );
  return [...called, ...assigned, ...shifted].flatMap(outside);
}

function isOffered(node: FunctionNode, name: string): boolean {
  const isUiHook = /script$/.test(codeOf(node).language) && /^use[A-Z]/.test(name) && !enclosing(node, "class");
  return isPublic(node, name) && !isUiHook && !enclosing(node, "function")?.name;
}

const PLAIN_TYPE = /^(?:const |&|\.\.\.|\[\])?(?:str|string|qstring|std::string|char|int|usize|bool|boolean)\W{0,3}$/i;
const SETTINGS_TYPE = /(?:Config|Settings|Dto|Request|Info)$/;

/** Text, numbers and records are no behaviour: `addExtension(String)` takes a file's ending. */
const mayBeBehaviour = ({ type = "" }: BindingNode) => !PLAIN_TYPE.test(type) && !SETTINGS_TYPE.test(type);

/** Whether it hands its part to another adding function of the product, or wraps the product in it. */
function passesPartOn(project: Project, node: FunctionNode, { verb, object }: Name): boolean {
  const kinds = ["factory", object.split(" ").at(-1) || verb];
  const part = node.parameters.find(({ name }) => kinds.some((kind) => wordsOf(name).endsWith(kind)));
  if (!part || kinds.some((kind) => kind.endsWith("s"))) return false;
  return within(node.body, "call").some(
    (call) =>
      /^(?:add|register|layer)/i.test(nameOf(call)) &&
      within(call.args, "name").some(({ name }) => name === part.name) &&
      definitionsOf(project, call).length > 0,
  );
}

/** Whether only its own file fills the collection, in code that nobody can import. */
function fillsFixedSet(project: Project, node: FunctionNode, name: string): boolean {
  const code = codeOf(node);
  const isOfAnother = (call: Node) => definitionsOf(project, call).some((one) => codeOf(one) !== code);
  const isCalledHere = code
    .all("call")
    .some((call) => nameOf(call) === name && enclosing(call, "function") !== node && !isOfAnother(call));
  if (!isCalledHere) return false;
  const isImportable =
    !/(?:^|\/)internal\//.test(code.path) && project.get(libraries).some(({ files }) => files.includes(code.path));
  return (
    !isImportable && !project.surface("all").files.some((path) => path !== code.path && project.mentions(path, [name]))
  );
}

function registration(project: Project, node: FunctionNode): Seam[] {
  const name = calledAs(node);
  const read = readName(name);
  if (!read || !isOffered(node, name) || !node.parameters.some(mayBeBehaviour)) return [];
  const holders = holdersOf(node);
  if (holders.length === 0 && !passesPartOn(project, node, read)) return [];
  const { verb, object } = read;
  const types = [enclosing(node, "class")?.name, node.receiver?.type].map((type) => sensesOf(type ?? ""));
  const owner = `${types.filter((type) => CONTAINER.test(type)).join(" ")} ${wordsIn(holders)}`;
  const taken = node.parameters
    .map(({ name, type = "" }) => `${sensesOf(name).split(" ").at(-1)} ${sensesOf(type)}`)
    .join(" ");
  const takesAnyItem = COLLECTION_VERBS.includes(verb) && !types.some((type) => CHAIN.test(type));
  const subject = object || `${owner} ${takesAnyItem ? "" : taken}`;
  if (!object && !CONTEXT_OF_VERB.get(verb)?.areIn(subject)) return [];
  if (!CORE_PARTS.areIn(subject) && NOT_BEHAVIOUR.areIn(`${object} ${owner}`)) return [];
  if (!PLUGINS.areIn(subject) && fillsFixedSet(project, node, name)) return [];
  const parts = [CORE_PARTS, SWAPPABLE_PARTS, COMMON_PARTS].flatMap((kind) => kind.foundIn(subject));
  return [
    { node, name, parts: /^(?:use|layer)$/.test(wordsOf(name)) && !CORE_PARTS.areIn(subject) ? ["middleware"] : parts },
  ];
}

/** Public functions that keep a piece of behaviour which they are given. */
export function registrationsIn(project: Project, code: Code): Seam[] {
  return code.all("function").flatMap((node) => registration(project, node));
}

import { docFiles } from "../../docs/files.ts";
import {
  type Code,
  codeOf,
  definitionsOf,
  dotted,
  enclosing,
  type FunctionNode,
  type Model,
  memo,
  type Node,
  nameOf,
  type Project,
  within,
  wordsOf,
} from "../../kit/index.ts";
import { wordsIn } from "../context.ts";
import {
  COMMON_PARTS,
  CORE_PARTS,
  LIBRARY_PARTS,
  PARTS,
  PLUGINS,
  SWAPPABLE_PARTS,
  sensesOf,
  Words,
} from "../vocabulary.ts";
import { holdersOf } from "./holders.ts";
import { calledAs, isImportable, isOffered, mayBeBehaviour, type Seam } from "./seam.ts";

const ADDED_PARTS = new Words(CORE_PARTS, SWAPPABLE_PARTS);

/** For each verb, what it must be followed by to register behaviour. */
const OBJECTS_OF_VERB = new Map([
  ["register", new Words(PARTS, LIBRARY_PARTS)],
  [
    "add",
    new Words(ADDED_PARTS, "class, command, subcommand, type handler, rule, function, helper, method, keyword, module"),
  ],
  ["push", new Words(ADDED_PARTS, "handler")],
  ...["use", "append", "prepend", "with", "attach", "install", "insert"].map((verb) => [verb, ADDED_PARTS] as const),
]);
/** For each verb that can stand alone, what its owner, its parameters or the collection must be named after. */
const CONTEXT_OF_VERB = new Map([
  ["register", new Words(ADDED_PARTS, "handler, registry, rule")],
  ["use", new Words(CORE_PARTS, "handler, stack, router")],
  ["install", new Words(PLUGINS, "module, feature")],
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
/** What an application's registry must hold. Its handlers and actions are how it dispatches its own messages. */
const APPLICATION_PARTS = new Words(ADDED_PARTS, "module, command, rule, filter, function, helper");
/** Input devices, people and wiring are registered too. */
const NOT_BEHAVIOUR = new Words(
  "keyboard, mouse, hotkey, hot key, shortcut, user, account, ipc, signal, route, listener, observer, cleanup, metric, flag",
);

export const REGISTRATION_TRIGGERS = [...new Set([...OBJECTS_OF_VERB.keys(), ...CONTEXT_OF_VERB.keys()])];
const VERB = REGISTRATION_TRIGGERS.map((verb) => `[${verb[0]}${verb[0]?.toUpperCase()}]${verb.slice(1)}`)
  .concat("REGISTER")
  .join("|");
const BEFORE_PARAMETERS = "(?= ?[(<=:]| [*&a-z]{1,20}(?:,|$))";
/** Any name that starts with a verb. A C library puts its own name first. */
export const VERB_NAME = new RegExp(`(?:${VERB})\\w{0,50}\\b${BEFORE_PARAMETERS}`, "gm");
export const TELLING_NAME = new RegExp(
  `(?:register|add|use)_?\\w{0,20}(?:${ADDED_PARTS.list.join("|")})s?\\(|\\b(?:func|fn|fun|def|function) (?:register|use)\\(`,
  "i",
);
const LIBRARY_PREFIX = /\b(?:[a-z]{1,20}_|[mM]ust)$/;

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

/** The same few names are met thousands of times. */
const namesRead: Model<Map<string, boolean>> = () => new Map();

/** Whether a text is worth parsing. Calls of such functions are everywhere, so it looks for declarations. */
export function mayDeclareRegistration(project: Project, text: string): boolean {
  const known = project.get(namesRead);
  for (const { 0: name, index } of text.matchAll(VERB_NAME)) {
    if (!memo(known, name, () => readName(name) !== undefined)) continue;
    const near = text.slice(Math.max(0, index - 200), index);
    const start = near.slice(near.lastIndexOf("\n") + 1).trimStart();
    const before = /^register/i.test(name) ? start.replace(LIBRARY_PREFIX, "") : start;
    if (/\w$/.test(before)) continue;
    const [after = ""] = text.slice(index + name.length, index + name.length + 300).split("\n", 1);
    if (DECLARATION_FORMS.some(([opening, end]) => opening.test(before) && end.test(after.trim()))) return true;
  }
  return false;
}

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
  return !isImportable(project, code.path) && !isNamedElsewhere(project, code.path, name);
}

function isNamedElsewhere(project: Project, own: string, name: string): boolean {
  return project.surface("all").files.some((path) => path !== own && project.mentions(path, [name]));
}

/** An application adds its own parts to its own lists all the time. That is wiring, until the docs offer it. */
function isOnlyWiring(project: Project, node: FunctionNode, name: string, subject: string): boolean {
  const own = codeOf(node).path;
  if (isImportable(project, own)) return false;
  if (/register/i.test(name) ? APPLICATION_PARTS.areIn(subject) : !isNamedElsewhere(project, own, name)) return false;
  return !project.get(docFiles).some((path) => project.mentions(path, [`${name}(`, `\`${name}\``, `.${name} `]));
}

/** However it keeps its part, a `registerX` that the docs call is offered. */
function isRegisteredInDocs(project: Project, name: string, { verb, object }: Name): boolean {
  return (
    verb === "register" && object !== "" && project.get(docFiles).some((path) => project.mentions(path, [`${name}(`]))
  );
}

/** `use(plugin)` may keep nothing, and hand the product to the plugin instead. */
function appliesPlugin(node: FunctionNode, { verb }: Name): boolean {
  const plugin = node.parameters.find(({ name }) => PLUGINS.include(name));
  return (
    plugin !== undefined &&
    !COLLECTION_VERBS.includes(verb) &&
    within(node.body, "call").some(
      ({ callee, args }) =>
        dotted(callee).split(".")[0] === plugin.name && within(args, "name").some(({ name }) => name === "this"),
    )
  );
}

const ENTITY_FOLDER = /(?:^|\/)entit(?:y|ies)\//i;

/** A stored record adds other records to itself, whatever they are called. */
function isOfEntity(node: FunctionNode, { verb }: Name): boolean {
  const annotations = enclosing(node, "class")?.annotations ?? [];
  return (
    verb === "add" && (annotations.some((one) => nameOf(one) === "Entity") || ENTITY_FOLDER.test(codeOf(node).path))
  );
}

/** An application's `Use` that hands its middleware to the framework's `Use` is that framework's seam. */
function wrapsFramework(project: Project, node: FunctionNode, name: string): boolean {
  return (
    /^use$/i.test(name) &&
    !isImportable(project, codeOf(node).path) &&
    within(node.body, "call").some((call) => nameOf(call) === name && definitionsOf(project, call).length === 0)
  );
}

function registration(project: Project, node: FunctionNode): Seam[] {
  const name = calledAs(node);
  const read = readName(name);
  if (!read || !isOffered(node, name) || isOfEntity(node, read) || !node.parameters.some(mayBeBehaviour)) return [];
  if (wrapsFramework(project, node, name)) return [];
  const holders = holdersOf(node);
  if (holders.length === 0 && appliesPlugin(node, read)) return [{ node, name, parts: ["plugin"] }];
  if (holders.length === 0 && !passesPartOn(project, node, read) && !isRegisteredInDocs(project, name, read)) return [];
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
  if (!CORE_PARTS.areIn(subject) && isOnlyWiring(project, node, name, subject)) return [];
  const parts = [CORE_PARTS, SWAPPABLE_PARTS, LIBRARY_PARTS, COMMON_PARTS].flatMap((kind) => kind.foundIn(subject));
  return [
    { node, name, parts: /^(?:use|layer)$/.test(wordsOf(name)) && !CORE_PARTS.areIn(subject) ? ["middleware"] : parts },
  ];
}

/** Public functions that keep a piece of behaviour which they are given. */
export function registrationsIn(project: Project, code: Code): Seam[] {
  return code.all("function").flatMap((node) => registration(project, node));
}

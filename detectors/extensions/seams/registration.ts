import { docFiles } from "../../docs/files.ts";
import {
  type Code,
  codeOf,
  collectCode,
  definitionsOf,
  dotted,
  enclosing,
  type Findings,
  type FunctionNode,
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
  PLUGINS,
  SWAPPABLE_PARTS,
  sensesOf,
  TELLING_PARTS,
} from "../vocabulary.ts";
import { lastWordOf, Words } from "../words.ts";
import { holdersOf } from "./holders.ts";
import { calledAs, isImportable, isOffered, mayBeBehaviour, type Seam } from "./seam.ts";
import {
  CONTEXT_OF_VERB,
  mayDeclareRegistration,
  type Name,
  REGISTRATION_TRIGGERS,
  readName,
  TELLING_NAME,
  VERB_NAME,
} from "./verbs.ts";

/** These take any item, so their parameters say nothing, except on a chain. */
const COLLECTION_VERBS = ["add", "push"];
const CHAIN = /(?:stack|chain|pipeline)$/;
/** A type of such a name holds parts. Any other, such as `CachePlugin`, is one. */
const CONTAINER = /(?:s|manager|registry|collection|stack|chain|list|pipeline|^hook(?: t)?)$/;
/** What an application's registry must hold. Its handlers and actions are how it dispatches its own messages. */
const APPLICATION_PARTS = new Words(TELLING_PARTS, "module, command, rule, filter, function, helper");
/** Input devices, people and wiring are registered too. */
const NOT_BEHAVIOUR = new Words(
  "keyboard, mouse, hotkey, hot key, shortcut, user, account, ipc, signal, route, listener, observer, cleanup, metric, flag",
);

/** Whether it hands its part to another adding function of the product, or wraps the product in it. */
function passesPartOn(project: Project, node: FunctionNode, { verb, object }: Name): boolean {
  const kinds = ["factory", lastWordOf(object) || verb];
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
  const words = [name];
  return project.surface("all").files.some((path) => path !== own && project.mentions(path, words));
}

function isInDocs(project: Project, spellings: string[]): boolean {
  return project.get(docFiles).some((path) => project.mentions(path, spellings));
}

/** An application adds its own parts to its own lists all the time. That is wiring, until the docs offer it. */
function isOnlyWiring(project: Project, node: FunctionNode, name: string, subject: string): boolean {
  const own = codeOf(node).path;
  if (isImportable(project, own)) return false;
  if (/register/i.test(name) ? APPLICATION_PARTS.areIn(subject) : !isNamedElsewhere(project, own, name)) return false;
  return !isInDocs(project, [`${name}(`, `\`${name}\``, `.${name} `]);
}

/** However it keeps its part, a `registerX` that the docs call is offered. */
function isRegisteredInDocs(project: Project, name: string, { verb, object }: Name): boolean {
  return verb === "register" && object !== "" && isInDocs(project, [`${name}(`]);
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
    .map(({ name, type = "" }) => `${lastWordOf(sensesOf(name))} ${sensesOf(type)}`)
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

/** Public functions that keep a piece of behaviour which they are given, and are named for it. */
export function registrations(project: Project, files: string[], limit: number): Findings<Seam> {
  const mayDeclare = (text: string) => Number(mayDeclareRegistration(project, text));
  // A file without text stays, so that the search reports it as unread.
  const declaring = files.filter((path) => project.answer(path, "may declare a registration", mayDeclare) !== 0);
  const search = { files: declaring, triggers: REGISTRATION_TRIGGERS, pattern: VERB_NAME, limit };
  const find = (code: Code) => code.all("function").flatMap((node) => registration(project, node));
  const { hits, gap } = collectCode(project, { ...search, find });
  const isParseError = gap?.evidence.some(({ path }) => project.code(path)?.errors.length);
  if (hits.length > 0 || !isParseError) return { hits, gap };
  // Any region has an `add(`. One that did not parse matters only if it names a part.
  return collectCode<Seam>(project, { ...search, pattern: TELLING_NAME, find: () => [] });
}

import { docOf } from "../../docs/doc.ts";
import {
  collectCode,
  dotted,
  enclosing,
  type FunctionNode,
  type Node,
  nameOf,
  type Project,
  within,
  wordsOf,
} from "../../kit/index.ts";
import { wordsIn } from "../context.ts";
import { userPages } from "../docs/pages.ts";
import { COMMON_PARTS, sensesOf } from "../vocabulary.ts";
import { Words } from "../words.ts";
import { CODE_NAMES, PART_NAMES, type Sign, signOfBehaviour } from "./behaviour.ts";
import { holdersOf } from "./holders.ts";
import { calledAs, exportedAs, isImportable, isOffered, type Seam } from "./seam.ts";

const MOST_FILES = 10;
const MOST_PARAMETERS = 4;
const ENOUGH_SEAMS = 4;
const LONGEST_STATEMENT = 120;

const SCRIPT = /\.(?:py|rb|php|[cm]?[jt]s)$/;
const STORING =
  /[.>_](?:[aA]dd|TryAdd|push|push_back|emplace|emplace_back|append|unshift|insert|put|putIfAbsent|set|setdefault|Store|merge!?)\(|= append\(| << |\] = |s \+= /g;
const STORED_CODE = new Words(CODE_NAMES, PART_NAMES, "registry, registered, f, task, rule, command, filter, helper");
/** `trees.add(tree)`. */
const ADDS_ITS_ITEM = /\b([a-z]+)s (?:add|push|append) (?:\1s )?\1$/;

/** The language calls these with each new subclass. */
const SUBCLASS_HOOKS = ["__init_subclass__", "inherited"];
const REGISTERING = new Words("register, add, define, install, use, set, with, append, prepend, override");
/** Being told of an event, or running later, changes none of the product's behaviour. */
const NO_NEW_BEHAVIOUR = new Words(
  "on, once, off, listen, listener, subscribe, subscriber, subscription, observe, observer, watch, watcher, event, emit",
  "then, wait, waiter, waiting, pending, queue, enqueue, defer, deferred, schedule, submit, timer, timeout, completion",
  "cache, cached, memo, memoize, seen, visited, cleanup, dispose, disposable, close, cancel, finalizer, signal, callback",
  "result, child, children, error, pool, connection, worker, thread, flag, option, arg, argument, param, parameter",
  "progress, teardown, exit, route, metric, user, hotkey, shortcut",
);
const COLLECTION = new Words(
  PART_NAMES,
  "registry, registered, map, table, list, chain, stack, pipeline, lookup, by, dict",
);
const NOT_STORING =
  /^(?:read|write|put|post|patch|head|options|constructor|initialize|new|remove|delete|get|find|is|has|run|load|parse|create|build|make)\b/;

/** How many of a text's statements look as if they put code into a collection. */
function storingsIn(text: string): number {
  let count = 0;
  for (const { index } of text.matchAll(STORING)) {
    const before = text.slice(Math.max(0, index - LONGEST_STATEMENT), index);
    const [after = ""] = text.slice(index, index + LONGEST_STATEMENT).split("\n", 1);
    const words = wordsOf(before.slice(before.lastIndexOf("\n") + 1) + after);
    if (STORED_CODE.areIn(words) || ADDS_ITS_ITEM.test(words)) count++;
  }
  return count;
}

/** Whether the manual shows a call of it, or names it as a member. */
function isShownInDocs(project: Project, name: string): boolean {
  const decorator = exportedAs(name);
  const spellings = [`.${name}(`, `\n${name}(`, `.${name}\``, `@${decorator}`, `.${decorator}\n`, `.${name} do`];
  return project
    .get(userPages)
    .some(
      (path) =>
        project.mentions(path, [decorator]) && spellings.some((one) => docOf(project, path)?.text.includes(one)),
    );
}

/** A registry says what it is by a name: the function's, or the collection's. */
function isNamedAsRegistry(words: string, holder: Node, sign: Sign): boolean {
  const [verb = "", ...rest] = words.split(" ");
  if (verb === "register" || /\bregist(?:ry|ered)\b/.test(wordsIn(holder))) return true;
  const head = rest.at(-1) ?? verb;
  const isPart = PART_NAMES.include(head) || (sign !== "name" && COMMON_PARTS.include(head));
  return isPart && (REGISTERING.include(verb) || (PART_NAMES.include(head) && wordsIn(holder).includes(head)));
}

/** A collection that outlives the call, not a counter or the result that the function is building. */
function isLasting(owner: FunctionNode, holder: Node): boolean {
  const [root, ...members] = dotted(holder)
    .replace(/\[\]|\(\)/g, "")
    .split(".");
  const isBuiltHere = within(owner.body, "binding").some(
    ({ name, value }) => name === root && (value?.kind === "object" || value?.kind === "array"),
  );
  const names = wordsOf([root, ...members].slice(-2).join(" ")).replace(/^this /, "");
  return !isBuiltHere && (/[^s]s\b/.test(names) || COLLECTION.areIn(names));
}

/** A function that is called on the spot has its results kept, not itself. */
function isRunAtOnce(owner: FunctionNode, parameter: string): boolean {
  return within(owner.body, "call").some(
    (call) => dotted(call.callee) === parameter && enclosing(call, "function") === owner,
  );
}

function registryOf(project: Project, node: FunctionNode, isLibrary: boolean): Seam[] {
  const name = calledAs(node);
  if (SUBCLASS_HOOKS.includes(name))
    return isLibrary && holdersOf(node).length > 0 ? [{ node, name: "", parts: [] }] : [];
  const words = sensesOf(name);
  if (!words || NOT_STORING.test(words) || NO_NEW_BEHAVIOUR.areIn(words) || !isOffered(node, name)) return [];
  if (node.modifiers?.includes("internal")) return [];
  // A decorator that takes arguments is given its function one level down.
  const inner = node.body.filter((one) => one.kind === "function");
  for (const parameter of [node, ...inner].flatMap(({ parameters }) => parameters)) {
    const holder = holdersOf(node, parameter).find((one) => isLasting(node, one));
    if (!holder || NO_NEW_BEHAVIOUR.areIn(`${wordsOf(nameOf(holder))} ${wordsOf(parameter.name)}`)) continue;
    if (isRunAtOnce(node, parameter.name)) continue;
    const sign = signOfBehaviour(project, node, parameter);
    if (!sign || NO_NEW_BEHAVIOUR.end(wordsOf(parameter.type ?? ""))) continue;
    if (!isLibrary && sign !== "function") continue;
    const isNamed = isLibrary && isNamedAsRegistry(words, holder, sign);
    // A function that takes much else has another job.
    if (!isNamed && (node.parameters.length > MOST_PARAMETERS || !isShownInDocs(project, name))) continue;
    const subject = `${words} ${sensesOf(parameter.name)}`;
    return [{ node, name, parts: [PART_NAMES, COMMON_PARTS].flatMap((kind) => kind.foundIn(subject)) }];
  }
  return [];
}

/** Public functions of any name that keep a caller's function, class or implementation in a collection. */
export function registries(project: Project, files: string[]): Seam[] {
  // A command in such a language can run its user's file, which can call it as it would a library.
  const scriptable = new Set(project.surface("cli")?.files.filter((path) => SCRIPT.test(path)));
  const likeliest = files
    .filter((path) => isImportable(project, path) || scriptable.has(path))
    .map((path) => ({ path, count: project.answer(path, "statements that store code", storingsIn) ?? 0 }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_FILES);
  return collectCode(project, {
    files: likeliest.map(({ path }) => path),
    triggers: [""],
    find: (code) => code.all("function").flatMap((node) => registryOf(project, node, isImportable(project, code.path))),
    limit: ENOUGH_SEAMS,
  }).hits;
}

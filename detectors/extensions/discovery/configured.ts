import {
  ancestorsOf,
  type CallNode,
  citeEach,
  codeOf,
  definitionsOf,
  enclosing,
  type Fact,
  type FunctionNode,
  holderNameOf,
  type Node,
  nameOf,
  type Project,
  presentIf,
  stemOf,
  textOf,
  within,
} from "../../kit/index.ts";
import { scopeWordsOf, wordsIn } from "../context.ts";
import { CORE_PARTS, SURELY_PLUGINS, SWAPPABLE_PARTS, sensesOf } from "../vocabulary.ts";
import { Words } from "../words.ts";
import { loads, mayLoadModule } from "./loads.ts";
import { FRAMEWORK_SETTINGS, loadedBy, loadsJdbcDriver, NOT_CODE, namesOwnPlace, sourcesOf } from "./targets.ts";

const MOST_FILES = 12;
const MOST_WRAPPERS = 3;
const MOST_CALLERS = 8;
const CITED = 2;

const COMPUTED_CLASS = /(?:forName|loadClass|URLClassLoader)\([^"]/;
const SETTING = new Words("config, configuration, conf, cfg, setting, option, opt, env, environ, getenv, preference");
const BEHAVIOUR = new Words(
  CORE_PARTS,
  ...SWAPPABLE_PARTS.list.filter((part) => !/^(?:loader|importer|resolver|parser|driver)$/.test(part)),
  "class, klass, cls, callable, func, fn, handler, assembly, rule, check, task, worker, storage",
);
/** These are loaded by name too, and add no behaviour. */
const NOT_BEHAVIOUR = new Words(NOT_CODE.list.filter((word) => word !== "setting").join(), "theme, migration, model");
const LOADS_NO_CODE = new Words(NOT_BEHAVIOUR, "config, configuration, setting, render, template, view");

interface Wrapper {
  owner: FunctionNode;
  /** Which of its parameters names what is loaded. */
  position: number;
}

/** The names in a function that hold something of one parameter. */
function carriersOf(owner: FunctionNode, parameter: Node): Set<string> {
  const given = new Set([nameOf(parameter)]);
  const carries = (value: Node) => within(value, "name").some(({ name }) => given.has(name));
  for (const { name, value } of within(owner.body, "binding")) if (value && carries(value)) given.add(name);
  for (const { target, value } of within(owner.body, "assign"))
    if (target.kind === "array" && carries(value)) for (const item of target.items) given.add(nameOf(item));
  return given;
}

/** The named function whose parameter a call passes on, so that its callers choose what is loaded. */
function wrapperOf(call: CallNode, sources: Node[]): Wrapper | undefined {
  const owner = ancestorsOf(call).find((one): one is FunctionNode => one.kind === "function" && one.name !== undefined);
  if (!owner || LOADS_NO_CODE.areIn(sensesOf(owner.name ?? ""))) return undefined;
  const used = within(sources, "name").map(nameOf);
  const position = owner.parameters.findIndex((parameter) => {
    const carriers = carriersOf(owner, parameter);
    return used.some((name) => carriers.has(name));
  });
  return position === -1 ? undefined : { owner, position };
}

function callsOf(project: Project, files: string[], wrapper: FunctionNode): CallNode[] {
  const { name = "" } = wrapper;
  const own = codeOf(wrapper).path;
  // Ruby calls without parentheses, and the receiver of a call is often unknown. A compound name is telling enough.
  const isIts = (call: CallNode) => /_|[a-z][A-Z]/.test(name) || definitionsOf(project, call).includes(wrapper);
  const spellings = [`${name}(`, `.${name} `];
  return [own, ...files.filter((path) => path !== own && project.mentions(path, spellings))]
    .slice(0, MOST_FILES)
    .flatMap((path) => project.code(path)?.all("call") ?? [])
    .filter((call) => nameOf(call) === name && enclosing(call, "function") !== wrapper && isIts(call));
}

/** Whether the settings choose what is loaded, and it is used as behaviour. */
function isConfigured(call: CallNode, sources: Node[]): boolean {
  const words = wordsIn(sources);
  if (FRAMEWORK_SETTINGS.areIn(words) || NOT_BEHAVIOUR.areIn(words) || loadsJdbcDriver(call, words)) return false;
  if (SURELY_PLUGINS.areIn(words)) return true;
  const result = sensesOf(holderNameOf(call));
  const home = sensesOf(enclosing(call, "class")?.name ?? stemOf(codeOf(call).path));
  const isChosen = SETTING.areIn(words) || SETTING.end(home);
  return isChosen && BEHAVIOUR.areIn(`${words} , ${result} , ${scopeWordsOf(call)}`);
}

/** A local that is declared empty gets its value later, as in the branches of a `try`. */
function assignedTo(local: Node): Node[] {
  const owner = local.kind === "name" ? enclosing(local, "function") : undefined;
  return within(owner ?? [], "assign").flatMap(({ target, value }) =>
    target.kind === "name" && target.name === nameOf(local) ? [value] : [],
  );
}

/** The calls at which a setting enters a load, directly or through the product's own wrappers of it. */
function configuredAt(
  project: Project,
  files: string[],
  call: CallNode,
  position: number,
  through: Node[],
): CallNode[] {
  const target = call.args[position];
  if (!target || !textOf(project, target).replace("file://", "").startsWith("{}")) return [];
  const sources = [...sourcesOf(project, call, [target]), ...assignedTo(target)];
  if (namesOwnPlace(sources)) return [];
  if (isConfigured(call, sources)) return [call];
  const wrapper = through.length < MOST_WRAPPERS ? wrapperOf(call, sources) : undefined;
  if (!wrapper || through.includes(wrapper.owner)) return [];
  return callsOf(project, files, wrapper.owner)
    .slice(0, MOST_CALLERS)
    .flatMap((caller) => configuredAt(project, files, caller, wrapper.position, [...through, wrapper.owner]));
}

/** On the JVM most loads are probes for a class that the code spells out. */
function namesOnlyFixedClasses(project: Project, path: string): boolean {
  return /\.(?:java|kt)$/.test(path) && !project.matches(path, COMPUTED_CLASS);
}

/** Loads of code whose name is traced back to the settings. */
export function configuredLoads(project: Project, files: string[]): Fact {
  const found = files
    .filter((path) => mayLoadModule(project, path) && !namesOnlyFixedClasses(project, path))
    .slice(0, MOST_FILES)
    .flatMap((path) => project.code(path)?.all("call") ?? [])
    .filter((call) => loads(project, call)?.value === "module" && loadedBy(project, call))
    .slice(0, MOST_CALLERS)
    .flatMap((call) => configuredAt(project, files, call, 0, []));
  return presentIf(citeEach(project, found, CITED));
}

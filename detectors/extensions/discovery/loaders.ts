import {
  ancestorsOf,
  type CallNode,
  type Code,
  codeOf,
  constantOf,
  dotted,
  enclosing,
  type Fact,
  familyOf,
  type Node,
  nameOf,
  type Project,
  parentOf,
  searchCode,
  stemOf,
  textOf,
  within,
  wordsOf,
} from "../../kit/index.ts";
import { isAboutPlugins, isInPluginFile, namesAround, scopeWordsOf, wordsIn } from "../context.ts";
import { CORE_PARTS, PLUGINS, SURELY_PLUGINS, SWAPPABLE_PARTS, sensesOf } from "../vocabulary.ts";
import { Words } from "../words.ts";
import { loads, mayLoad } from "./loads.ts";
import {
  CONFIGURATION,
  FRAMEWORK_SETTINGS,
  isUnderOwnRoot,
  loadsJdbcDriver,
  NOT_CODE,
  namesOwnPlace,
  OWN_MODULE,
  sourcesOf,
  WHOLLY_GIVEN,
} from "./targets.ts";

const FOLDER = new Words("dir, directory, folder, path, root");
const USERS_PLACE = new Words("install, user, data, config, home");
const BEHAVIOUR = new Words(SWAPPABLE_PARTS, "middleware, handler");
const LOADING = new Words(
  "load, loader, manager, discover, find, scan, register, resolve, import, require, init, importer",
);
const HOUSEKEEPING = new Words("clean, cleanup, remove, delete, sweep, purge, copy, uninstall, backup");
const PLUGIN_FOLDER = /\b(?:extensions?|hooks) (?:dir|directory|folder|root)\b|\b(?:extensions|hooks) path\b/;
/** Where users keep code of their own, under another name than plugins. */
const USERS_CODE = /\b(?:user|custom) (?:script|command|filter|rule|module|action)s? (?:dir|directory|folder|path)\b/;
const OTHER_FOLDER = /\b(?:build|core|builtin|bundled|temp|tmp|cache|uploads?|logs?) (?:\w{1,20} )?(?:dir|path)/;
const NAMED_BY_VARIABLE = /\{\}(?:\.\w{1,5})?$/;
const CUSTOM = new Words("custom, external, third party, user");

/** `loadPlugin` and `PluginManager` deal with plugins; `cachePlugin` is one. */
function handlesPlugins(name: string): boolean {
  return SURELY_PLUGINS.areIn(name) && (LOADING.areIn(name) || !/ (?:plugin|addon)$/.test(name));
}

/** A product in another language lists Lua files only to run them. */
function picksLuaFiles(call: CallNode): boolean {
  const strings = within(enclosing(call, "function") ?? call, "string");
  const endings = strings.flatMap(({ value }) => /^[*\\]?\.(\w{1,5})\$?$/.exec(value)?.[1] ?? []);
  return endings.join() === "lua";
}

function readsPluginFolder(call: CallNode, words: string): boolean {
  const scope = scopeWordsOf(call);
  if (HOUSEKEEPING.areIn(scope) || OTHER_FOLDER.test(words)) return false;
  if (PLUGIN_FOLDER.test(words)) return !/\bgit\b/.test(words);
  if (USERS_CODE.test(words) || (FOLDER.areIn(words) && picksLuaFiles(call))) return true;
  if (LOADING.areIn(scope) && PLUGINS.areIn(scope) && !/\bextension$/.test(scope)) return true;
  if (!FOLDER.areIn(words)) return false;
  // A method such as `loadDir` says what it loads by its type.
  if (/^(?:load|scan|discover)\b/.test(scope) && /^(?:plugins|addons)$/.test(sensesOf(namesAround(call)[1] ?? "")))
    return true;
  const isSought = USERS_PLACE.areIn(words) || /^(?:discover|scan)\b/.test(scope);
  return SURELY_PLUGINS.areIn(words) || handlesPlugins(scope) || (isSought && isInPluginFile(call));
}

function isGivenToFunction(call: CallNode): boolean {
  const parameters = enclosing(call, "function")?.parameters ?? [];
  return within(call.args, "name").some(({ name }) => parameters.some((parameter) => parameter.name === name));
}

function loadsOutsideModule(call: CallNode, words: string, spelling: string): boolean {
  const around = sensesOf(...namesAround(call));
  const scope = scopeWordsOf(call);
  const places = [...namesAround(call), stemOf(codeOf(call).path)];
  if (SURELY_PLUGINS.areIn(words) || places.some((name) => handlesPlugins(sensesOf(name)))) return true;
  if (!NAMED_BY_VARIABLE.test(spelling) || FRAMEWORK_SETTINGS.areIn(words) || loadsJdbcDriver(call, words))
    return false;
  const isChosen = CONFIGURATION.areIn(words) || CUSTOM.areIn(`${words} ${scope}`);
  if (CORE_PARTS.areIn(words) || isAboutPlugins(call)) return isChosen || LOADING.areIn(around);
  if (isChosen && SURELY_PLUGINS.areIn(sensesOf(nameOf(parentOf(call))))) return true;
  const isNativeModule = familyOf(call) === "c" && LOADING.areIn(scope) && /\bmodule\b/.test(scope);
  if (isNativeModule || (isChosen && BEHAVIOUR.areIn(`${words} ${scope}`))) return true;
  if (LOADING.areIn(scope) && CUSTOM.areIn(scope) && /\b(?:rule|check|command|module|script)s?\b/.test(scope))
    return true;
  if (!WHOLLY_GIVEN.test(spelling) || !LOADING.areIn(around)) return false;
  // `loadReporter(name)` takes any module, and a module importer takes those that the settings list.
  if (LOADING.areIn(scope) && BEHAVIOUR.areIn(scope)) return !/\bdriver/.test(scope) && isGivenToFunction(call);
  return (
    /\bmodule (?:importer|loader)\b/.test(around) && CONFIGURATION.areIn(wordsIn(enclosing(call, "function") ?? []))
  );
}

/** PHP's `new $class`, in the code that manages plugins. */
function makesPlugin(call: CallNode): boolean {
  const isVariable =
    call.flavor === "new" && call.callee.kind === "name" && /^(?!this|static|std)[a-z]/.test(call.callee.name);
  const around = isVariable && codeOf(call).language === "php" ? sensesOf(...namesAround(call)) : "";
  return PLUGINS.areIn(around) && LOADING.areIn(around);
}

/** Python's way to import a folder's files: put a folder that is given on the search path, then import each name. */
function importsGivenFolder(call: CallNode): boolean {
  const scope = familyOf(call) === "python" ? enclosing(call, "function") : undefined;
  if (!scope || !ancestorsOf(call).some(({ kind }) => kind === "loop")) return false;
  const isGiven = (node: Node) => node.kind === "name" && scope.parameters.some(({ name }) => name === node.name);
  const isSearched = within(scope.body, "call").some(
    ({ callee, args }) => /^sys\.path\.(?:insert|append)$/.test(dotted(callee)) && args.some(isGiven),
  );
  return isSearched && within(scope.body, "string").some(({ value }) => /^\*?\.py$/.test(value));
}

/** A macro, a helper or a library's function that loads or lists something, whatever its exact name. */
const LOADING_NAME =
  /^(?:(?:lib|library|dl|dynamic|safe|try|real) )?(?:load|require|import|dlopen)(?: (?:lib|library|module|assembly|file|dir|directory|from path|from file|all))?$|^require with |\bglob$/;

/** In the code that loads plugins, a loading call that is given a place. */
function loadsFromPlace(project: Project, call: CallNode): boolean {
  if (!LOADING_NAME.test(wordsOf(nameOf(call))) || call.args.length === 0) return false;
  const scope = scopeWordsOf(call);
  if (!SURELY_PLUGINS.areIn(scope) || !LOADING.areIn(scope)) return false;
  if (namesOwnPlace(sourcesOf(project, call))) return false;
  const places = call.args.filter(
    (one) => constantOf(project, one) === undefined && !OWN_MODULE.test(textOf(project, one)),
  );
  return FOLDER.areIn(wordsIn(places)) && !NOT_CODE.areIn(`${scope} ${wordsIn(call)}`);
}

function loadsExtension(project: Project, call: CallNode): boolean {
  // An ES module makes its own `require`, with `createRequire`.
  const isMadeRequire = dotted(call.callee) === "require" && familyOf(call) === "javascript";
  const kind = isMadeRequire ? "module" : loads(project, call)?.value;
  const [target] = call.args;
  if (!kind || (kind === "module" && (!target || constantOf(project, target) !== undefined))) return false;
  const sources = sourcesOf(project, call);
  if (namesOwnPlace(sources)) return false;
  const words = wordsIn(sources);
  if (kind === "folder" || !target) return readsPluginFolder(call, words);
  const spelling = textOf(project, target);
  if (isUnderOwnRoot(target)) return false;
  return !OWN_MODULE.test(spelling) && (loadsOutsideModule(call, words, spelling) || importsGivenFolder(call));
}

const LOADER_TRIGGERS = [
  ...["plugin", "extension", "addon", "hook", "import_module", "__import__", "import_string", "spec_from_file"],
  ...["forName", "loadClass", "dlopen", "reporter", "formatter", "adapter", ".lua"],
];

/** General mechanisms that find outside code here, because of what they are given. */
export function generalLoaders(project: Project, files: string[]): Fact {
  return searchCode(project, {
    files: files.filter(
      (path) => (!project.isReadable(path) || project.mentions(path, LOADER_TRIGGERS)) && mayLoad(project, path),
    ),
    triggers: LOADER_TRIGGERS,
    find: (code) => code.all("call").filter((call) => loadsExtension(project, call) || makesPlugin(call)),
    limit: 2,
  });
}

/** A function whose name says that it loads a plugin or another part. */
const NAMED_LOADER = new RegExp(
  `(?:load|require|import|resolve)_?(?:plugin|addon|custom|external|${BEHAVIOUR.list.join("|")})|plugins?_{0,2}load`,
  "i",
);
const NAMED_LOADER_TRIGGERS = ["plugin", "addon", "require(", "import(", "import_"];

/** Loading calls in the files that have such a function. */
export function namedLoaders(project: Project, files: string[]): Fact {
  const find = (code: Code) =>
    code.all("call").filter((call) => loadsFromPlace(project, call) || loadsExtension(project, call));
  return searchCode(project, { files, triggers: NAMED_LOADER_TRIGGERS, pattern: NAMED_LOADER, find, limit: 2 });
}

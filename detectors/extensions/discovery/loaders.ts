import { callTable } from "../../effects/call-table.ts";
import {
  ancestorsOf,
  type BindingNode,
  type CallNode,
  type Code,
  codeOf,
  constantOf,
  dotted,
  enclosing,
  familyOf,
  heldBy,
  type Model,
  memo,
  type Node,
  nameOf,
  type Project,
  parentOf,
  stemOf,
  textOf,
  within,
  wordsOf,
} from "../../kit/index.ts";
import { isAboutPlugins, isInPluginFile, namesAround, wordsIn } from "../context.ts";
import { CORE_PARTS, PLUGINS, SWAPPABLE_PARTS, sensesOf, Words } from "../vocabulary.ts";

const MODULE_LOADERS = {
  python: `importlib.import_module __import__ importlib.util.spec_from_file_location runpy.run_path pkgutil.resolve_name
    *.{import_string,load_source,load_object,import_object,import_from_string,symbol_by_name,maybe_dotted}
    SourceFileLoader pydoc.locate celery.instantiate hydra.{instantiate,get_class}
    *.{import_spec,import_class,import_attribute,import_callable,import_from_path,load_class,resolve_dotted_name}`,
  javascript:
    "require import *.{importFrom,importModule,requireOrImport,realImport,realRequire,__non_webpack_require__,dynamicImport}",
  ruby: "require load Kernel.{require,load}",
  php: "require require_once include include_once",
  java: "Class.forName URLClassLoader *.loadClass",
  csharp: "Assembly.{Load,LoadFrom,LoadFile} *.LoadFromAssemblyPath",
  c: "dlopen LoadLibrary LoadLibraryA LoadLibraryW LoadLibraryExW g_module_open lt_dlopen luaL_loadfile luaL_dofile",
  rust: "libloading.Library.new wasmtime.Module.from_file",
  swift: "dlopen",
};
const FOLDER_READERS = {
  python: "os.{listdir,scandir,walk} glob.{glob,iglob} pkgutil.iter_modules *.{iterdir,rglob}",
  javascript: "*.{readdir,readdirSync}",
  go: "os.ReadDir ioutil.ReadDir filepath.{Glob,Walk,WalkDir} godirwalk.Walk afero.{ReadDir,Walk} fs.{ReadDir,WalkDir}",
  rust: "fs.read_dir WalkDir.new",
  ruby: "Dir.{glob,children,entries,each_child}",
  php: "scandir glob opendir DirectoryIterator",
  java: "Files.{list,newDirectoryStream,walk} *.listFiles",
  csharp: "Directory.{GetFiles,GetDirectories,EnumerateFiles,EnumerateDirectories}",
  swift: "*.contentsOfDirectory",
  c: "opendir g_dir_open *.{entryList,entryInfoList,directory_iterator}",
};

export const loads = callTable<"module" | "folder">([
  ["module", MODULE_LOADERS],
  ["folder", FOLDER_READERS],
]);

const TOO_COMMON = /^(?:new|[lL]oad|import|require|include|list|entries|children|locate|get_class)$/;
const tellingNamesIn = (table: Record<string, string>) =>
  Object.values(table)
    .flatMap((entries) => entries.split(/\s+/))
    .flatMap((entry) => entry.slice(entry.lastIndexOf(".") + 1).match(/\w+/g) ?? [])
    .filter((name) => !TOO_COMMON.test(name));
const MODULE_CALLS = [...tellingNamesIn(MODULE_LOADERS), "Library::new", "Assembly.Load", "pydoc.locate"];
const FOLDER_CALLS = [...tellingNamesIn(FOLDER_READERS), "Files.list"];
const COMPUTED_IMPORTS = [
  String.raw`(?:import|require|load|include) ?\((?!["'][^"'\n#]{0,200}["']\))`,
  String.raw`(?:require|load|include)(?:_once)? (?:\$|"[^"\n]{0,80}#\{|[\w@.]{1,40}(?:$| if| unless| \}))`,
].join("|");

/** Only in these is `require` or `import` a call that loads code. */
export const IMPORTS_AT_RUN_TIME = /\.(?:[cm]?[jt]sx?|vue|svelte|rb|php)$/;
const COMPUTED_IMPORT = new RegExp(`\\b(?:${COMPUTED_IMPORTS})`, "m");

/** Whether a file may load a module by a computed name. Several searches ask, so the answer is kept. */
export function mayLoadModule(project: Project, path: string): boolean {
  return memo(
    project.get(moduleLoaders),
    path,
    () =>
      mentionsCall(project, path, MODULE_CALLS) ||
      (IMPORTS_AT_RUN_TIME.test(path) && project.matches(path, COMPUTED_IMPORT)),
  );
}

const moduleLoaders: Model<Map<string, boolean>> = () => new Map();

function mentionsCall(project: Project, path: string, names: string[]): boolean {
  if (!project.mentions(path, names)) return false;
  const text = project.text(path) ?? "";
  return names.some(
    (name) => project.mentions(path, [name]) && (text.includes(`${name}(`) || text.includes(`${name} `)),
  );
}

/** Whether a file may load a module or list a folder. One that could not be read may. */
export function mayLoad(project: Project, path: string): boolean {
  return (
    !project.isReadable(path) ||
    mayLoadModule(project, path) ||
    mentionsCall(project, path, FOLDER_CALLS) ||
    (IMPORTS_AT_RUN_TIME.test(path) && project.mentions(path, ["new $", "Dir."]))
  );
}

export const LOADER_TRIGGERS = [
  ...["plugin", "extension", "addon", "hook", "import_module", "__import__", "import_string", "spec_from_file"],
  ...["forName", "loadClass", "dlopen", "reporter", "formatter", "adapter", ".lua"],
];

const FOLDER = new Words("dir, directory, folder, path, root");
const USERS_PLACE = new Words("install, user, data, config, home");
export const CONFIGURATION = new Words(
  "config, configuration, conf, cfg, setting, option, opt, optarg, arg, argv, env, environ",
);
const BEHAVIOUR = new Words(SWAPPABLE_PARTS, "middleware, handler");
const LOADING = new Words(
  "load, loader, manager, discover, find, scan, register, resolve, import, require, init, importer",
);
const HOUSEKEEPING = new Words("clean, cleanup, remove, delete, sweep, purge, copy, uninstall, backup");
/** Unlike "extension" and "hook", these have one sense. */
const SURELY_PLUGINS = new Words("plugin, addon");
const PLUGIN_FOLDER = /\b(?:extensions?|hooks) (?:dir|directory|folder|root)\b|\b(?:extensions|hooks) path\b/;
/** Where users keep code of their own, under another name than plugins. */
const USERS_CODE = /\b(?:user|custom) (?:script|command|filter|rule|module|action)s? (?:dir|directory|folder|path)\b/;
const OTHER_FOLDER = /\b(?:build|core|builtin|bundled|temp|tmp|cache|uploads?|logs?) (?:\w{1,20} )?(?:dir|path)/;
const NAMED_BY_VARIABLE = /\{\}(?:\.\w{1,5})?$/;
const WHOLLY_GIVEN = /^(?:file:\/\/)?\{\}$/;
export const JDBC_DRIVER = /^forName .{0,200}\bdriver\b/;
const CUSTOM = new Words("custom, external, third party, user");
/** The names under which a file knows its own place. */
export const OWN_PLACE = /^__(?:dirname|file|dir|package|name)_{0,2}$/i;
export const OWN_MODULE = /^[.@~]\/|^\.\w|^\.\.\/|^@[\w-]{1,40}\/[\w-]{1,60}\/|^[\w.]{1,80}\.\w{0,40}\{\}$/;

/** A loop, or a call such as `each` that is given a block: what it runs over, and its variables. */
export function iterationOf(node: Node): { over?: Node | undefined; variables: BindingNode[] } {
  if (node.kind === "loop") return node;
  if (node.kind !== "call" || node.callee.kind !== "member") return { variables: [] };
  return { over: node.callee.object, variables: node.args.find((one) => one.kind === "function")?.parameters ?? [] };
}

/** Django's own settings, which name its classes and are no offer of the product's. */
const FRAMEWORK_SETTINGS = new Words(
  "session engine, authentication backend, email backend, root urlconf, installed app, file storage, staticfiles storage",
);
export const isFrameworkSetting = (words: string) => FRAMEWORK_SETTINGS.areIn(words);

/** An expression, what its variables hold, and the lists that they run over. */
export function sourcesOf(project: Project, call: CallNode, args = call.args): Node[] {
  const written = [...args.filter(({ kind }) => kind !== "function"), call.callee];
  const names = within(written, "name");
  const lists = ancestorsOf(call).flatMap((outer) => {
    const { over, variables } = iterationOf(outer);
    return over && variables.some((each) => names.some(({ name }) => name === each.name)) ? [over] : [];
  });
  const values = [...args, ...names.filter((name) => name !== call.callee)].map((node) => heldBy(project, node));
  return [...written, ...lists, ...values.filter(({ kind }) => kind !== "function" && kind !== "class")];
}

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
  const scope = sensesOf(namesAround(call)[0] ?? "");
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
  const scope = sensesOf(namesAround(call)[0] ?? "");
  const places = [...namesAround(call), stemOf(codeOf(call).path)];
  if (SURELY_PLUGINS.areIn(words) || places.some((name) => handlesPlugins(sensesOf(name)))) return true;
  if (!NAMED_BY_VARIABLE.test(spelling) || isFrameworkSetting(words) || JDBC_DRIVER.test(`${nameOf(call)} ${words}`))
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
export const NOT_CODE = new Words(
  "json, yaml, toml, image, icon, pixmap, translation, translator, locale, url, setting, cache, manifest",
);

/** In the code that loads plugins, a loading call that is given a place. */
function loadsFromPlace(project: Project, call: CallNode): boolean {
  if (!LOADING_NAME.test(wordsOf(nameOf(call))) || call.args.length === 0) return false;
  const scope = sensesOf(namesAround(call)[0] ?? "");
  if (!SURELY_PLUGINS.areIn(scope) || !LOADING.areIn(scope)) return false;
  const sources = sourcesOf(project, call);
  const isOwn = within(sources, "name").some(({ name }) => OWN_PLACE.test(name));
  const places = call.args.filter(
    (one) => constantOf(project, one) === undefined && !OWN_MODULE.test(textOf(project, one)),
  );
  return !isOwn && FOLDER.areIn(wordsIn(places)) && !NOT_CODE.areIn(`${scope} ${wordsIn(call)}`);
}

/** A function whose name says that it loads a plugin or another part. */
export const NAMED_LOADER = new RegExp(
  `(?:load|require|import|resolve)_?(?:plugin|addon|custom|external|${BEHAVIOUR.list.join("|")})|plugins?_{0,2}load`,
  "i",
);
export const NAMED_LOADER_TRIGGERS = ["plugin", "addon", "require(", "import(", "import_"];

export function namedLoadersIn(project: Project, code: Code): Node[] {
  return code.all("call").filter((call) => loadsFromPlace(project, call) || loadsExtension(project, call));
}

/** `INCLUDES . "/plugins.php"`: one fixed file, under a folder that a constant names. */
export function isUnderOwnRoot(target: Node): boolean {
  if (target.kind !== "operation" || target.operands.length !== 2) return false;
  const [root, rest] = target.operands;
  return rest?.kind === "string" && rest.value.startsWith("/") && /^[A-Z_]+$/.test(nameOf(root));
}

function loadsExtension(project: Project, call: CallNode): boolean {
  // An ES module makes its own `require`, with `createRequire`.
  const isMadeRequire = dotted(call.callee) === "require" && familyOf(call) === "javascript";
  const kind = isMadeRequire ? "module" : loads(project, call)?.value;
  const [target] = call.args;
  if (!kind || (kind === "module" && (!target || constantOf(project, target) !== undefined))) return false;
  const sources = sourcesOf(project, call);
  // Its own folder holds built-in parts, which are not kept outside the repository.
  if (within(sources, "name").some(({ name }) => OWN_PLACE.test(name))) return false;
  const words = wordsIn(sources);
  if (kind === "folder" || !target) return readsPluginFolder(call, words);
  const spelling = textOf(project, target);
  if (isUnderOwnRoot(target)) return false;
  return !OWN_MODULE.test(spelling) && (loadsOutsideModule(call, words, spelling) || importsGivenFolder(call));
}

/** General mechanisms that find outside code here, because of what they are given. */
export function loadersIn(project: Project, code: Code): Node[] {
  return code.all("call").filter((call) => loadsExtension(project, call) || makesPlugin(call));
}

const MODULE_FINDER = /^(?:find|load|resolve|locate) (?:lib|library|module|plugin|script)$/;
export const MAY_SEARCH_PATH = /\b(?:find|load|resolve|locate)_?(?:lib|library|module|plugin|script)\(/i;
export const SEARCH_PATH_TRIGGERS = ["search_path", "searchpath", "search path"];

/** An interpreter's own loader, which tries each folder of a search path for a user's module. */
export function searchPathsIn(code: Code): Node[] {
  return code
    .all("function")
    .filter((node) => !enclosing(node, "function") && MODULE_FINDER.test(wordsOf(node.name ?? "")))
    .filter(
      ({ body }) =>
        /\bsearch (?:path|chain|dir)/.test(wordsIn(body)) && /\b(?:stat|exists|is file)\b/.test(wordsIn(body)),
    );
}

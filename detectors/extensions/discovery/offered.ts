import { callList } from "../../effects/call-table.ts";
import {
  ancestorsOf,
  type CallNode,
  type Code,
  codeOf,
  constantOf,
  dotted,
  enclosing,
  type Fact,
  type Node,
  nameOf,
  type Project,
  parentOf,
  type StringNode,
  searchCode,
  stemOf,
  textOf,
  within,
  wordsOf,
} from "../../kit/index.ts";
import { namesAround, wordsIn } from "../context.ts";
import { offers, partsOf } from "../docs/offers.ts";
import {
  CORE_PARTS,
  LIBRARY_PARTS,
  NOT_EXTENSIONS,
  OFFERED_PARTS,
  SWAPPABLE_PARTS,
  sensesOf,
  Words,
} from "../vocabulary.ts";
import {
  CONFIGURATION,
  IMPORTS_AT_RUN_TIME,
  isUnderOwnRoot,
  iterationOf,
  JDBC_DRIVER,
  loads,
  mayLoad,
  mayLoadModule,
  NOT_CODE,
  OWN_MODULE,
  OWN_PLACE,
  sourcesOf,
} from "./loaders.ts";

const MOST_PARTS = 8;
/** Any loading call has these words around it, so they tie it to no offer. */
const LOADING_TERMS = new Words(
  "module, class, function, type, method, loader, importer, resolver, script, factory, path, file",
);
const FOLDER_OF = /\b(\w{1,20}) (?:dir|directory|folder|path)/g;
const CODE_PARTS = new Words(SWAPPABLE_PARTS, LIBRARY_PARTS, "command, rule, filter, userscript");
const USERS_OWN = new Words("user, custom, external, config, setting, home");
const DATA_FILE = /\.(?:json|ya?ml|css|html|tpl|phtml)$/;

/** Embedded interpreters, which run whatever text they are given. */
const runsScript = callList({
  swift: "*.evaluateScript",
  go: "goja.{RunString,RunScript,Compile} otto.Run *.DoString tengo.NewScript",
  javascript: "vm.{Script,runInContext,runInNewContext,runInThisContext}",
  rust: "*.{eval_with_scope,run_with_scope,eval_file_with_scope}",
  csharp: "CSharpScript.{Create,EvaluateAsync,RunAsync} *.{DoFile,DoString}",
  java: "GroovyShell.{evaluate,parse} *.parseClass",
  c: "luaL_dostring luaL_loadbuffer luaL_loadstring JS_Eval PyRun_SimpleFile",
});
const SCRIPT_CALLS = [
  ...["evaluateScript", "RunString", "RunScript", "DoString", "DoFile", "runInContext", "runInNewContext"],
  ...["runInThisContext", "vm.Script", "_with_scope", "CSharpScript", "GroovyShell", "parseClass", "luaL_do"],
  ...["luaL_load", "JS_Eval", "PyRun_", "goja.", "otto.", "tengo."],
];

/** A lone dot is also what a dotted name is split at. */
function isRelativePlace(node: StringNode): boolean {
  return /^\.{1,2}\//.test(node.value) || (node.value === "." && !/split|join|partition/.test(nameOf(parentOf(node))));
}

/** What a call loads, when that is code which is chosen at run time and lies outside the product's folders. */
export function loadedBy(project: Project, call: CallNode): Node[] | undefined {
  const [target] = call.args;
  const isLoad =
    dotted(call.callee) === "require" || loads(project, call)?.value === "module" || runsScript(project, call);
  if (!isLoad || !target || constantOf(project, target) !== undefined) return undefined;
  const spelling = textOf(project, target);
  if (isUnderOwnRoot(target) || OWN_MODULE.test(spelling) || DATA_FILE.test(spelling)) return undefined;
  const sources = sourcesOf(project, call);
  const isOwn =
    within(sources, "name").some(({ name }) => OWN_PLACE.test(name)) || within(sources, "string").some(isRelativePlace);
  return isOwn || JDBC_DRIVER.test(`${nameOf(call)} ${wordsIn(sources)}`) ? undefined : sources;
}

function loadsOfferedPart(project: Project, call: CallNode, parts: Words): boolean {
  const sources = loadedBy(project, call);
  if (!sources) return false;
  const parent = parentOf(call);
  const result = nameOf(parent?.kind === "assign" ? parent.target : parent);
  const file = stemOf(codeOf(call).path);
  const words = `${wordsIn(sources)} , ${sensesOf(result, ...namesAround(call).slice(0, 2), file)}`;
  // Libraries make classes by name for many reasons. It is an extension when a setting gives the name.
  if (nameOf(call) === "forName" && !CONFIGURATION.areIn(words)) return false;
  // A noun of the product's own may be data that `require` reads. Only an interpreter shows that it is code.
  const isCode = (part: string) => OFFERED_PARTS.include(part) || runsScript(project, call);
  return parts.foundIn(words).some(isCode) && !NOT_CODE.areIn(wordsIn(call.args).replace(/\burl\b/g, ""));
}

/** A listing of the folder in which users keep such parts: `userFiltersDir`, `config.reportersPath`. */
function listsOfferedFolder(project: Project, call: CallNode, parts: Words): boolean {
  if (loads(project, call)?.value !== "folder") return false;
  const sources = sourcesOf(project, call);
  if (within(sources, "name").some(({ name }) => OWN_PLACE.test(name))) return false;
  const words = wordsIn(sources);
  const isOfParts = [...words.matchAll(FOLDER_OF)].some(
    ([, part = ""]) => parts.include(part) && CODE_PARTS.include(part),
  );
  return isOfParts && USERS_OWN.areIn(words);
}

const TEMPORARY = new Words("tmp, temp, cache, cached");
const SETTINGS_FILE = /\b(?:config|configuration|conf|rc)(?: (?:file|path|url))?\b/;

/** A command that runs the user's settings file as code, in which any documented seam can be given a part. */
export function settingsAsCode(project: Project): Fact {
  // Task runners name it after themselves, as make does.
  const ownFile = `${project.surface("cli")?.name.toLowerCase()}file`;
  const triggers = ["configfile", "configpath", "config_file", "config_path", "loadconfig", "runconfig", ownFile];
  const loadsSettings = (call: CallNode) => {
    const words = `${wordsIn(call.args)} , ${sensesOf(...namesAround(call))}`;
    return (
      !TEMPORARY.areIn(words) &&
      (SETTINGS_FILE.test(words) || words.includes(ownFile)) &&
      /^(?:file:\/\/)?\{\}$/.test(textOf(project, call.args[0] ?? call)) &&
      loadedBy(project, call)
    );
  };
  const files = project.surface("cli")?.files ?? [];
  return searchCode(project, {
    files: files.filter(
      (path) => IMPORTS_AT_RUN_TIME.test(path) && project.mentions(path, triggers) && mayLoadModule(project, path),
    ),
    triggers,
    find: (code) => code.all("call").filter((call) => LOADS_FILE.test(wordsOf(nameOf(call))) && loadsSettings(call)),
    limit: 1,
  });
}

/** Loads of code by a computed name, where that name is of a part that the docs tell users to bring. */
export function offeredLoaders(project: Project, files: string[]): Fact {
  const offered = project
    .get(offers)
    .filter(({ part, isExplicit }) => (isExplicit || CORE_PARTS.include(part)) && !LOADING_TERMS.include(part))
    .filter(({ part }) => !NOT_EXTENSIONS.include(part))
    .filter(({ part, isTitle }) => isTitle || CORE_PARTS.include(part) || SWAPPABLE_PARTS.include(part));
  const names = partsOf(offered).slice(0, MOST_PARTS);
  const parts = new Words(...names);
  return searchCode(project, {
    files: files.filter(
      (path) => project.mentions(path, names) && (mayLoad(project, path) || project.mentions(path, SCRIPT_CALLS)),
    ),
    triggers: names,
    find: (code) =>
      code
        .all("call")
        .filter((call) => loadsOfferedPart(project, call, parts) || listsOfferedFolder(project, call, parts)),
    limit: 2,
  });
}

const PRELOADED = "(?:require|requires|preload|preloads|imports|bootstrap)";
const PRELOADED_LIST = new RegExp(`\\b${PRELOADED}\\b`);
const LOADS_FILE = /^(?:load|require|import|include)(?: (?:file|module|once|or import))?$/;
export const PRELOAD_TRIGGERS = ["require", "preload", "imports", "bootstrap", "__path__", "sys.path", "LOAD_PATH"];
export const MAY_PRELOAD = new RegExp(
  `(?:config|options|opts|argv|settings)(?:\\.|->|\\[["':])${PRELOADED}\\b|\\.__path__ \\+?=|\\.__path__\\.(?:app|ext|ins)|sys\\.path(?:\\.| \\+=)[^\\n]{0,80}plugin`,
  "i",
);

/** Each of the files that a setting such as `require` lists is loaded. */
function loadsListedFile(call: CallNode): boolean {
  if (!LOADS_FILE.test(wordsOf(nameOf(call)))) return false;
  const given = within(call.args, "name").map(nameOf);
  return ancestorsOf(call).some((outer) => {
    const { over, variables } = iterationOf(outer);
    if (!over || !variables.some(({ name }) => given.includes(name))) return false;
    return CONFIGURATION.areIn(wordsIn(over)) && PRELOADED_LIST.test(wordsIn(over));
  });
}

/** Python looks for modules in more places, in a function that reads where plugins are from the settings. */
function widensSearchPath(node: Node): boolean {
  const target = node.kind === "assign" ? dotted(node.target) : node.kind === "call" ? dotted(node.callee) : "";
  if (!/(?:\.__path__|^sys\.path)(?:\.(?:append|extend|insert))?$/.test(target)) return false;
  const words = wordsIn(enclosing(node, "function") ?? node);
  return /\bplugins? ?(?:path|dir|folder)/.test(words) && CONFIGURATION.areIn(words);
}

export function preloadsIn(code: Code): Node[] {
  const calls = code.all("call");
  return [...calls.filter(loadsListedFile), ...[...code.all("assign"), ...calls].filter(widensSearchPath)];
}

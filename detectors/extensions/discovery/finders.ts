import { readme } from "../../docs/files.ts";
import { callList } from "../../effects/call-table.ts";
import {
  type CallNode,
  type Code,
  enclosing,
  heldBy,
  type Node,
  nameOf,
  originOf,
  type Project,
  searchCode,
  within,
} from "../../kit/index.ts";
import { packages } from "../../packages/packages.ts";
import { isAboutPlugins, wordsIn } from "../context.ts";
import { Words } from "../words.ts";

const findsExtensions = callList({
  python: `*.{entry_points,iter_entry_points,load_setuptools_entrypoints} click_plugins.with_plugins
    entrypoints.{get_group_all,get_single,get_group_named} stevedore.{ExtensionManager,DriverManager,NamedExtensionManager}
    mcp.stdio_client`,
  java: "ServiceLoader.load pf4j.{DefaultPluginManager,JarPluginManager} SpringFactoriesLoader.loadFactories",
  go: "plugin.Open go-plugin.{NewClient,Discover} extism.NewPlugin gopher-lua.DoFile starlark.{ExecFile,ExecFileOptions} interp.EvalPath mcp-go.{NewStdioMCPClient,NewStdioMCPClientWithOptions}",
  javascript: "@modelcontextprotocol/sdk.StdioClientTransport",
  ruby: "Gem.{find_files,find_latest_files}",
  csharp: "DirectoryCatalog PluginLoader.CreateFromAssemblyFile StdioClientTransport",
  swift: "NSUserScriptTask NSUserUnixTask NSUserAppleScriptTask NSUserAutomatorTask",
  rust: "rhai.{run_file,eval_file,compile_file} extism.Plugin.new rmcp.TokioChildProcess.new",
  c: "*.peas_engine_add_search_path",
});

const FINDER_TRIGGERS = [
  ...["stdio_client", "NewStdioMCPClient", "StdioClientTransport", "TokioChildProcess"],
  ...["entry_points", "entrypoints", "stevedore", "with_plugins", "ServiceLoader", "pf4j", "SpringFactoriesLoader"],
  ...["plugin.Open", "go-plugin", "extism", "Gem.find_", "DirectoryCatalog", "PluginLoader", "peas_engine"],
  ...["DoFile(", "luaL_dofile(", "starlark.ExecFile", "EvalPath(", "rhai::"],
  ...["NSUserScriptTask", "NSUserUnixTask", "NSUserAppleScriptTask", "NSUserAutomatorTask"],
];

/** Installers read entry points too, to write launchers. */
const LAUNCHERS = new Words("console script, gui script");
/** An embedded interpreter runs outside code only when the file is not a fixed one. */
const RUNS_SCRIPT = /^(?:DoFile|ExecFile\w{0,7}|EvalPath|(?:run|eval|compile)_file)$/;
const PLATFORM_TYPE = /^(?:javax?|jakarta|org\.slf4j)\./;
/** Without a folder to list, Qt's loader opens a part that is shipped with the product. */
const LISTS_FOLDER = ["entryList", "entryInfoList", "QDirIterator"];

/** A group such as `sqlalchemy.dialects` holds the extensions of a dependency. */
function isGroupOfDependency(project: Project, call: CallNode): boolean {
  const owners = within(call.args, "string").map(({ value }) => value.split(".")[0]?.toLowerCase());
  if (!nameOf(call).endsWith("entry_points") || owners.length === 0) return false;
  const all = project.get(packages);
  const isOwner = ({ name }: { name: string }) => owners.includes(name.toLowerCase());
  return !all.some(isOwner) && all.some(({ dependencies }) => dependencies.some(isOwner));
}

/** A C program runs the file that it is given, and its README offers Lua scripts. */
function givenScripts(project: Project, calls: readonly CallNode[]): CallNode[] {
  const isGiven = (call: CallNode) =>
    enclosing(call, "function")?.parameters.some(({ name }) => name === nameOf(call.args[1]));
  const runs = calls.filter((call) => nameOf(call) === "luaL_dofile" && isGiven(call));
  const path = runs.length > 0 ? project.get(readme) : undefined;
  return path && project.mentions(path, ["Lua script", "LuaJIT script", "--script"]) ? runs : [];
}

function findsOthersCode(project: Project, call: CallNode): boolean {
  if (!findsExtensions(project, call) || isGroupOfDependency(project, call)) return false;
  const given = call.args.map((argument) => heldBy(project, argument));
  const [service] = given;
  if (RUNS_SCRIPT.test(nameOf(call)) && given.some(({ kind }) => kind === "string")) return false;
  const [named] = service?.kind === "call" ? service.args : [];
  const type = service?.kind === "member" ? originOf(project, service) : named?.kind === "string" ? named.value : "";
  const isPlatforms = PLATFORM_TYPE.test(type);
  return !isPlatforms && !LAUNCHERS.areIn(wordsIn(enclosing(call, "function") ?? given));
}

/** It picks a distribution's entry points by their group, and loads one. */
function loadsByGroup(member: Node): boolean {
  const words = wordsIn(enclosing(member, "function") ?? []);
  return /\bgroup\b/.test(words) && /\bload\b/.test(words) && !LAUNCHERS.areIn(words);
}

function findersIn(project: Project, code: Code): Node[] {
  const calls = code.all("call");
  const qtLoaders = [
    ...calls.filter((call) => nameOf(call) === "QPluginLoader"),
    ...code.all("binding").filter(({ type }) => type === "QPluginLoader"),
  ];
  return [
    ...calls.filter((call) => findsOthersCode(project, call)),
    ...code
      .all("member")
      .filter((member) => member.name === "entry_points" && (isAboutPlugins(member) || loadsByGroup(member))),
    ...givenScripts(project, calls),
    ...(project.mentions(code.path, LISTS_FOLDER) ? qtLoaders : []),
  ];
}

/** Uses of mechanisms that exist only to find outside code. */
export const finders = (project: Project, files: string[]) =>
  searchCode(project, { files, triggers: FINDER_TRIGGERS, find: (code) => findersIn(project, code) });

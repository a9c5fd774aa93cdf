import { callList, callTable } from "../effects/call-table.ts";
import { commandRuns } from "../effects/index.ts";
import {
  type CallNode,
  type Code,
  codeOf,
  constantOf,
  enclosing,
  type Fact,
  firstOf,
  type Model,
  type Node,
  nameOf,
  type Project,
  searchCode,
  textOf,
  valueOf,
  within,
  wordsOf,
} from "../kit/index.ts";
import { EXTENSION_TRIGGERS, isInPluginCode, namesAround, namesExtension, wordsIn } from "./context.ts";

/** Mechanisms that exist only to find outside code. */
const findsExtensions = callList({
  python: `importlib.metadata.entry_points importlib_metadata.entry_points pkg_resources.iter_entry_points entrypoints.{get_group_all,get_single,get_group_named}
    *.load_setuptools_entrypoints stevedore.{ExtensionManager,DriverManager,NamedExtensionManager} click_plugins.with_plugins`,
  java: "ServiceLoader.load pf4j.{DefaultPluginManager,JarPluginManager} SpringFactoriesLoader.loadFactories",
  go: "plugin.Open go-plugin.{NewClient,Discover}",
  ruby: "Gem.{find_files,find_latest_files}",
  csharp: "DirectoryCatalog PluginLoader.CreateFromAssemblyFile",
  cpp: "QPluginLoader *.peas_engine_add_search_path",
});
const FINDER_TRIGGERS = [
  ...["entry_points", "entrypoints", "stevedore", "with_plugins", "ServiceLoader", "pf4j", "SpringFactoriesLoader"],
  ...["plugin.Open", "go-plugin", "Gem.find_", "DirectoryCatalog", "PluginLoader", "peas_engine"],
];

/** Mechanisms that find outside code when what they are given names an extension. */
const loads = callTable<"module" | "folder" | "program">([
  [
    "module",
    {
      python:
        "importlib.import_module __import__ importlib.util.spec_from_file_location *.{import_string,load_source} runpy.run_path",
      javascript: "require import *.{importFrom,importModule,requireOrImport}",
      ruby: "require load Kernel.{require,load}",
      php: "require require_once include include_once",
      java: "Class.forName URLClassLoader *.loadClass",
      csharp: "Assembly.{LoadFrom,LoadFile} *.LoadFromAssemblyPath",
      c: "dlopen LoadLibrary LoadLibraryA LoadLibraryW LoadLibraryExW g_module_open lt_dlopen luaL_loadfile luaL_dofile",
      rust: "libloading.Library.new wasmtime.Module.from_file",
      swift: "dlopen",
    },
  ],
  [
    "folder",
    {
      python: "os.{listdir,scandir,walk} glob.{glob,iglob} pkgutil.iter_modules *.iterdir",
      javascript: "*.{readdir,readdirSync}",
      go: "os.ReadDir ioutil.ReadDir filepath.{Glob,Walk,WalkDir}",
      rust: "fs.read_dir",
      ruby: "Dir.{glob,children,entries,each_child}",
      php: "scandir glob opendir DirectoryIterator",
      java: "Files.{list,newDirectoryStream,walk} *.listFiles",
      csharp: "Directory.{GetFiles,GetDirectories,EnumerateFiles,EnumerateDirectories}",
      swift: "*.contentsOfDirectory",
      c: "opendir g_dir_open *.{entryList,entryInfoList,directory_iterator}",
    },
  ],
  ["program", { go: "*.LookPath", python: "shutil.which", rust: "which.which", javascript: "which which.sync" }],
]);
const LOADER_CALL =
  /import_module|__import__|spec_from_file|import_string|load_source|run_path|\b(?:require|import)\([^'"]|importFrom|importModule|requireOrImport|\b(?:require|load) [^'"]|(?:require|include)(?:_once)?[ (]+\$|forName|ClassLoader|loadClass|LoadFrom|LoadFile|dlopen|LoadLibrary|g_module_open|luaL_|libloading|wasmtime|listdir|scandir|glob\(|iter_modules|iterdir|read_?dir|Glob\(|\bWalk|Dir\.|opendir|listFiles|Files\.|Directory|entryList|entryInfoList|LookPath|which/i;
const FOLDER = /\b(?:dirs?|directory|folder|path|root)\b/;
const USERS_FOLDER = /\b(?:install|user|data|config|home) (?:dir|directory|folder|path)\b/;
const FROM_CONFIGURATION = /\b(?:config|configuration|settings?|options?|opts|args|argv)\b/;
const BEHAVIOUR =
  /\b(?:backends?|adapters?|reporters?|formatters?|providers?|drivers?|middlewares?|handlers?|transports?|parsers?|processors?|transformers?|engines?)\b/;

function loadsExtension(project: Project, call: CallNode): boolean {
  const kind = loads(project, call)?.value;
  const [target] = call.args;
  if (!kind || (target && kind !== "folder" && constantOf(project, target) !== undefined)) return false;
  const given = [...call.args, ...call.args.map((argument) => valueOf(project, argument)), call.callee];
  const words = wordsIn(given);
  // Its own folder holds built-in parts, which are not kept outside the repository.
  if (
    /\b(?:dirname|file|dir|package|name)\b/.test(
      wordsOf(
        within(given, "name")
          .filter(({ name }) => name.startsWith("__"))
          .map(nameOf)
          .join(" "),
      ),
    )
  )
    return false;
  const around = namesAround(call);
  if (kind === "folder") {
    if (namesExtension(words)) return FOLDER.test(words) && !isGitHooks(words);
    return around.slice(0, 1).some(loadsByName) || (isInPluginCode(call) && USERS_FOLDER.test(words));
  }
  const text = textOf(project, target);
  if (kind === "program") return /^[\w.]+-\{\}$/.test(text);
  if (!target || /^[.@~]\/|^\.\w|^\w+\.\w*\.?\{\}$/.test(text)) return false;
  return (
    namesExtension(words) ||
    around.some(namesExtension) ||
    isInPluginCode(call) ||
    (FROM_CONFIGURATION.test(words) && BEHAVIOUR.test(words))
  );
}

const isGitHooks = (words: string) => /\bgit\b/.test(words) && !/\bplugin/.test(words);
const loadsByName = (name: string) =>
  /^(?:load|discover|find|scan|register) (?:\w+ )?(?:plugins|extensions|addons)$/.test(wordsOf(name));

const PROCESSOR =
  /\b(?:pre ?|post ?)?(?:processors?|filters?|transformers?|converters?|plugins?)\b|\bexternal program\b/;
const READS_OUTPUT = /\b(?:stdout|standard output|output|check output|communicate|capture\d?)\b/;

/** A program that the user names, whose output the product goes on with. */
function configuredPrograms(project: Project, code: Code): Node[] {
  return commandRuns.in(project, code).flatMap(({ node, words, script }) => {
    const program = script ?? words[0];
    const scope = enclosing(node, "function");
    if (!program || !scope || !textOf(project, program).startsWith("{}")) return [];
    const names = wordsOf([...namesAround(node), codeOf(node).path.split("/").at(-1)].join(" "));
    return PROCESSOR.test(`${names} ${wordsIn(program)}`) && READS_OUTPUT.test(wordsIn(scope)) ? [node] : [];
  });
}

export const discovery: Model<Fact> = (project) => {
  const all = project.surface("all").files;
  const files = all.toSorted((a, b) => Number(namesExtension(b)) - Number(namesExtension(a)));
  const calls = (keep: (call: CallNode) => unknown) => (code: Code) => code.all("call").filter(keep);
  return firstOf(
    () =>
      searchCode(project, {
        files,
        triggers: FINDER_TRIGGERS,
        find: calls((call) => findsExtensions(project, call) && !listsScripts(call)),
      }),
    () =>
      searchCode(project, {
        files,
        triggers: [...EXTENSION_TRIGGERS, "import_module", "import_string"],
        pattern: LOADER_CALL,
        find: calls((call) => loadsExtension(project, call)),
      }),
    () =>
      searchCode(project, {
        files: files.filter((path) =>
          project.mentions(path, ["processor", "plugin", "externalprogram", "external_program"]),
        ),
        triggers: commandRuns.triggers,
        find: (code) => configuredPrograms(project, code),
      }),
  );
};

/** Installers read entry points too, to write launchers. */
const listsScripts = (call: CallNode) => /\b(?:console|gui) scripts\b/.test(wordsIn(call.args));

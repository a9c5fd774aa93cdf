// The calls that load code or list a folder, and the files that may have one.

import { callList, callTable } from "../../effects/call-table.ts";
import type { Project } from "../../kit/index.ts";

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
/** PHP's `new $class`, and Ruby's ways to list a folder. */
const SCRIPT_FORMS = ["new $", "Dir."];
const COMPUTED_IMPORTS = [
  String.raw`(?:import|require|load|include) ?\((?!["'][^"'\n#]{0,200}["']\))`,
  String.raw`(?:require|load|include)(?:_once)? (?:\$|"[^"\n]{0,80}#\{|[\w@.]{1,40}(?:$| if| unless| \}))`,
].join("|");
const COMPUTED_IMPORT = new RegExp(`\\b(?:${COMPUTED_IMPORTS})`, "m");
/** Only in these is `require` or `import` a call that loads code. */
export const IMPORTS_AT_RUN_TIME = /\.(?:[cm]?[jt]sx?|vue|svelte|rb|php)$/;

function mentionsCall(project: Project, path: string, question: string, names: string[]): boolean {
  const isCalled = (text: string) =>
    names.some((name) => project.mentions(path, [name]) && (text.includes(`${name}(`) || text.includes(`${name} `)));
  return project.mentions(path, names) && project.answer(path, question, (text) => Number(isCalled(text))) === 1;
}

/** Whether a file may load a module by a computed name. */
export function mayLoadModule(project: Project, path: string): boolean {
  return (
    mentionsCall(project, path, "may load a module", MODULE_CALLS) ||
    (IMPORTS_AT_RUN_TIME.test(path) && project.matches(path, COMPUTED_IMPORT))
  );
}

/** Whether a file may load a module or list a folder. One that could not be read may. */
export function mayLoad(project: Project, path: string): boolean {
  return (
    !project.isReadable(path) ||
    mayLoadModule(project, path) ||
    mentionsCall(project, path, "may list a folder", FOLDER_CALLS) ||
    (IMPORTS_AT_RUN_TIME.test(path) && project.mentions(path, SCRIPT_FORMS))
  );
}

/** Embedded interpreters, which run whatever text they are given. */
export const runsScript = callList({
  swift: "*.evaluateScript",
  go: "goja.{RunString,RunScript,Compile} otto.Run *.DoString tengo.NewScript",
  javascript: "vm.{Script,runInContext,runInNewContext,runInThisContext}",
  rust: "*.{eval_with_scope,run_with_scope,eval_file_with_scope}",
  csharp: "CSharpScript.{Create,EvaluateAsync,RunAsync} *.{DoFile,DoString}",
  java: "GroovyShell.{evaluate,parse} *.parseClass",
  c: "luaL_dostring luaL_loadbuffer luaL_loadstring JS_Eval PyRun_SimpleFile",
});
export const SCRIPT_CALLS = [
  ...["evaluateScript", "RunString", "RunScript", "DoString", "DoFile", "runInContext", "runInNewContext"],
  ...["runInThisContext", "vm.Script", "_with_scope", "CSharpScript", "GroovyShell", "parseClass", "luaL_do"],
  ...["luaL_load", "JS_Eval", "PyRun_", "goja.", "otto.", "tengo."],
];

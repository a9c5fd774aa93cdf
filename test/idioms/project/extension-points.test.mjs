import { c, go, java, met, node, PYTHON, python, readme, ruby, rung, swift, text, unmet } from "../support-cli.mjs";

const beside = (project, path, source) => [project, { [path]: text(source) }];
const npmLibrary = (source) => ({ "package.json": '{ "name": "tool", "main": "index.js" }', "index.js": text(source) });
const pythonLibrary = (source) => ({
  "pyproject.toml": '[project]\nname = "tool"\nversion = "1.0.0"\n',
  "tool/__init__.py": text(source),
});
const javaLibrary = (members) => ({
  "pom.xml": "<project><groupId>acme</groupId><artifactId>tool</artifactId></project>",
  "src/main/java/acme/Tags.java": `package acme;\npublic class Tags {\n${text(members)}\n}\n`,
});
const swiftLibrary = (members) => ({
  "Package.swift":
    'let package = Package(name: "Tool", products: [.library(name: "Tool", targets: ["Tool"])], targets: [.target(name: "Tool")])',
  "Sources/Tool/Database.swift": `public final class Database {\n${text(members)}\n}\n`,
});
const csharpLibrary = (members) => ({
  "Tool.csproj":
    '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><PackageId>Tool</PackageId></PropertyGroup></Project>',
  "Outputs.cs": `namespace Tool;\npublic class Outputs {\n${text(members)}\n}\n`,
});
const SINKS = pythonLibrary(`class Logger:
      def add(self, sink, level=0):
          handlers = self.core.handlers.copy()
          handlers[len(handlers)] = Handler(sink, level)
          self.core.handlers = handlers`);
const FORMATS = [
  go("formats.AddFormatter(plain{})"),
  {
    "internal/formats/formats.go": text(`package formats
      var formatters []Formatter
      func AddFormatter(formatter Formatter) { formatters = append(formatters, formatter) }`),
  },
];
const ENTRY_POINTS = python(
  'from importlib.metadata import entry_points\nfor entry in entry_points(group="tool.rules"):\n    entry.load()',
);

rung("extensibility.all.1", [
  met("a sink kept in a copy of the handlers", SINKS, "tool/__init__.py"),
  met(
    "a function kept under a name for its job",
    javaLibrary(`private List<Consumer<Tag>> redactors = new ArrayList<>();
      public Tags onNewTag(Consumer<Tag> redactor) {
        redactors.add(redactor);
        return this;
      }`),
    "src/main/java/acme/Tags.java",
  ),
  unmet(
    "a listener, which changes nothing",
    javaLibrary(`private List<Consumer<Tag>> listeners = new ArrayList<>();
      public void onNewTag(Consumer<Tag> listener) {
        listeners.add(listener);
      }`),
  ),
  unmet(
    "a record whose name ends like a doer's",
    javaLibrary(`private List<Header> headers = new ArrayList<>();
      public void with(Header header) {
        headers.add(header);
      }`),
  ),
  met(
    "a part that an argument's label names",
    swiftLibrary(`var functions: [String: DatabaseFunction] = [:]
      public func add(function: DatabaseFunction) {
        functions[function.id] = function
      }`),
    "Sources/Tool/Database.swift",
  ),
  met(
    "a builder that hands the part to its adder",
    csharpLibrary(`readonly Action<ISink> _addSink;
      public Outputs Sink(ISink eventSink) {
        _addSink(eventSink);
        return this;
      }`),
    "Outputs.cs",
  ),
  unmet("an application's own wiring", FORMATS),
  met(
    "the same function, offered by the docs",
    [...FORMATS, readme("## Formats\n\n```go\nformats.AddFormatter(mine{})\n```")],
    "internal/formats/formats.go",
  ),
  unmet("a shell script that says nothing of plugins", beside(go(""), "lib/env.sh", "use() {\n  export A=1\n}")),
]);

rung("extensibility.all.2", [
  met(
    "prose on a custom part",
    [ENTRY_POINTS, readme("## A custom reporter\n\nIt implements `Reporter` and has a `name`.")],
    "README.md",
  ),
  met("a common name that is given a part", [SINKS, readme("```python\nlogger.add(my_sink)\n```")], "README.md"),
  unmet("a common name that is given a file", [SINKS, readme('```python\nlogger.add("out.log")\n```')]),
  met(
    "an entry point to declare",
    [ENTRY_POINTS, readme('## Sharing\n\n```toml\n[project.entry-points."tool.rules"]\nmine = "mine:Rule"\n```')],
    "README.md",
  ),
  met(
    "a subtype under a title about customising",
    [ENTRY_POINTS, readme("## Customizing through a class\n\n```python\nclass Mine(Base):\n    pass\n```")],
    "README.md",
  ),
  unmet("a custom setting", [ENTRY_POINTS, readme('## Custom colours\n\n```toml\ncolour = "red"\n```')]),
  met(
    "prose that says how to name a plugin",
    [ENTRY_POINTS, readme("## Plugins\n\nFor `tool name`, it looks for a binary called `tool-name`.")],
    "README.md",
  ),
  unmet("prose that only lists plugins", [ENTRY_POINTS, readme("## Plugins\n\nTry `tool-csv` and `tool-xml`.")]),
]);

rung("extensibility.all.3", [
  met(
    "a require that an ES module makes",
    npmLibrary(`import { createRequire } from "node:module";
      const require = createRequire(import.meta.url);
      export function loadReporter(name) { return require(name); }`),
    "index.js",
  ),
  unmet(
    "such a require, of its own manifest",
    npmLibrary(`import { createRequire } from "node:module";
      const require = createRequire(import.meta.url);
      export function loadReporter() { return require("./package.json").reporter; }`),
  ),
  met(
    "a macro that loads a plugin's path",
    beside(c(""), "plugin.c", "int plugin_load(struct plugin *plugin) {\n  return LIB_LOAD(plugin->path) != 0;\n}"),
    "plugin.c",
  ),
  met(
    "a helper that requires a plugin",
    beside(
      ruby('require "tool"'),
      "lib/tool.rb",
      "module Tool\n  def self.require_plugin(require_path)\n    Features.load(require_path)\n  end\nend",
    ),
    "lib/tool.rb",
  ),
  unmet("a helper that reads a plugin's icon", python("def load_plugin_icon(path):\n    return images.load(path)")),
  met(
    "a transport that the caller names",
    npmLibrary("exports.load = function loadTransport(target) {\n  return require(target);\n};"),
    "index.js",
  ),
  unmet(
    "one of its own transports",
    npmLibrary('exports.load = function loadTransport(name) {\n  return require("./transports/" + name);\n};'),
  ),
  unmet("a database's driver", npmLibrary("exports.load = function loadDriver(name) {\n  return require(name);\n};")),
  met(
    "custom rules",
    beside(
      node(""),
      "bin/rules.js",
      "function loadCustomRules(names) {\n  return names.map((name) => require(name));\n}",
    ),
    "bin/rules.js",
  ),
  met(
    "modules that the environment lists",
    beside(
      java(""),
      "src/main/java/acme/ModuleImporter.java",
      `package acme;
      class ModuleImporter {
        void initialize(Environment env) throws Exception {
          for (String name : env.list("modules")) context.registerBean(Class.forName(name));
        }
      }`,
    ),
    "src/main/java/acme/ModuleImporter.java",
  ),
  met(
    "a folder of Lua filters",
    python(
      'import os\ndef filters(folder):\n    return [name for name in os.listdir(folder) if name.endswith(".lua")]',
    ),
    PYTHON,
  ),
  unmet(
    "a folder of sources in many languages",
    python(
      'import os\ndef sources(folder):\n    return [name for name in os.listdir(folder) if name.endswith((".lua", ".py"))]',
    ),
  ),
  met(
    "a user's script on macOS",
    beside(
      swift(""),
      "Sources/tool/Scripts.swift",
      "func run(url: URL) throws {\n  try NSUserUnixTask(url: url).execute()\n}",
    ),
    "Sources/tool/Scripts.swift",
  ),
  met(
    "the user's Automator workflows",
    beside(
      swift(""),
      "Sources/tool/Workflows.swift",
      "func run(url: URL) throws {\n  try NSUserAutomatorTask(url: url).execute()\n}",
    ),
    "Sources/tool/Workflows.swift",
  ),
]);

const NATIVE_HOST = `int plugin_load(const char *path) {
    void *lib = dlopen(path, RTLD_NOW);
    if (!dlsym(lib, "tool_plugin_version")) return 1;
    start = dlsym(lib, "tool_plugin_init");
    CLOSING
    return 0;
  }`;
const nativeHost = (closing) => [
  c(""),
  {
    "plugin.c": text(NATIVE_HOST.replace("CLOSING", closing)),
    "examples/plugins/hello.c": "int tool_plugin_init(void) { return 0; }\n",
  },
];

rung("extensibility.all.4", [
  met("symbols for a version, a start and an end", nativeHost('stop = dlsym(lib, "tool_plugin_cleanup");'), "plugin.c"),
  unmet("no symbol for the end", nativeHost("")),
]);

const goLibrary = (method) => ({
  "go.mod": "module github.com/acme/tool\n\ngo 1.22\n",
  "vm.go": `package tool\n\ntype VM struct{}\n\n${method}\n`,
});
const pickingEntryPoints = (result) =>
  pythonLibrary(`def worker(distribution, group):
          found = [each for each in distribution.entry_points if each.group == group]
          return ${result}`);
const pointingTo = (path) => [
  ENTRY_POINTS,
  { "examples/shout.py": "def run(text):\n    return text.upper()\n" },
  readme(`Start from \`${path}\` if you want to write a plugin.`),
];

rung("extensibility.all.1", [
  met(
    "a part that only its type names",
    goLibrary("func (vm *VM) Native(f *NativeFunction) {\n\tvm.nativeFuncs[f.Name] = f\n}"),
    "vm.go",
  ),
  unmet("a record with a short name", goLibrary("func (vm *VM) Note(e *Error) {\n\tvm.errors[e.Name] = e\n}")),
]);

rung("extensibility.all.2", [
  met("a pointer to an example in the repository", pointingTo("examples/shout.py"), "README.md"),
  unmet("a pointer to an example that is elsewhere", pointingTo("examples/whisper.py")),
]);

rung("extensibility.all.3", [
  met("a distribution's entry point, loaded", pickingEntryPoints("found[0].load()"), "tool/__init__.py"),
  unmet("a distribution's entry points, listed", pickingEntryPoints("[each.name for each in found]")),
]);

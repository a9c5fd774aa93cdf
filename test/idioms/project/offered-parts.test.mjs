import {
  c,
  go,
  java,
  met,
  node,
  PYTHON,
  php,
  python,
  readme,
  ruby,
  rung,
  swift,
  text,
  unmet,
} from "../support-cli.mjs";

const beside = (project, path, source) => [project, { [path]: text(source) }];
const section = (title, language, code) => `## ${title}\n\n\`\`\`${language}\n${code}\n\`\`\`\n`;
const npmLibrary = (source) => ({ "package.json": '{ "name": "tool", "main": "index.js" }', "index.js": text(source) });
const pythonLibrary = (source) => ({
  "pyproject.toml": '[project]\nname = "tool"\nversion = "1.0.0"\n',
  "tool/__init__.py": text(source),
});
const swiftLibrary = (members) => ({
  "Package.swift":
    'let package = Package(name: "Tool", products: [.library(name: "Tool", targets: ["Tool"])], targets: [.target(name: "Tool")])',
  "Sources/Tool/Provider.swift": `public final class Provider {\n${text(members)}\n}\n`,
});
const listing = (folder) => python(`import os\nfor name in os.listdir(${folder}):\n    start(name)`);
const importing = (folder) =>
  python(`import importlib, os\nfor name in os.listdir(HERE):\n    importlib.import_module("tool.${folder}." + name)`);
const CONVERTERS = {
  "Tool.csproj":
    '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><PackageId>Tool</PackageId></PropertyGroup></Project>',
  "Settings.cs": "namespace Tool;\npublic class Settings {\n  public IList<Converter> Converters { get; set; }\n}\n",
};
const CONVERTER_GUIDE = section("Custom converters", "csharp", "class Money : Converter { }");
const PROCESSORS = pythonLibrary("def configure(processors=None):\n    STATE.chain = processors");
const PROCESSOR_GUIDE = {
  "docs/processors.md": section("Processors", "python", "def stamp(event):\n    return event"),
};
const HOOK_RUNNER = beside(
  c(""),
  "hooks.c",
  "void hooks_run(const char *name) {\n  queue_commands(option_get(name));\n}",
);
const HOOK_GUIDE = readme(section("Hooks", "sh", "tool set-hook after-save 'notify saved'"));
const REPORTERS = beside(
  node(""),
  "bin/run.js",
  `export function run(names, emitter) {
    for (const name of names) {
      const Reporter = require(packageOf(name));
      new Reporter(emitter);
    }
  }`,
);
const REPORTER_GUIDE = readme(section("Creating your own reporter", "js", "module.exports = function (emitter) {};"));
const LAYOUTS = beside(
  swift(""),
  "Sources/tool/CustomLayout.swift",
  "class CustomLayout {\n  func start() throws {\n    context.evaluateScript(try String(contentsOf: fileURL))\n  }\n}",
);
const LAYOUT_GUIDE = readme(section("Custom layouts", "js", "function layout() { return { name: 'Wide' }; }"));
const SETTINGS_AS_CODE = node("async function loadConfig(configFile) {\n  return await import(configFile);\n}");
const USE = beside(
  SETTINGS_AS_CODE,
  "bin/plugins.js",
  "const plugins = [];\nexport function addPlugin(plugin) {\n  plugins.push(plugin);\n}",
);
const HANDLERS = beside(
  go("registry.Register(1, stats{})"),
  "internal/agent/handlers.go",
  `package agent
  func (r *HandlerRegistry) Register(action int, handler Handler) { r.handlers[action] = handler }`,
);

rung("extensibility.all.1", [
  met("a public list of a part that the docs show making", [CONVERTERS, readme(CONVERTER_GUIDE)], "Settings.cs"),
  unmet("the same list, and no word in the docs", CONVERTERS),
  unmet("the same list, and a guide for contributors", [CONVERTERS, { "CONTRIBUTING.md": CONVERTER_GUIDE }]),
  unmet("the docs alone", [python(""), readme(CONVERTER_GUIDE)]),
  met("a chain that a function configures", [PROCESSORS, PROCESSOR_GUIDE], "tool/__init__.py"),
  unmet("a table that the code spells out", [
    pythonLibrary("class Logger:\n    processors = [stamp, render]"),
    PROCESSOR_GUIDE,
  ]),
  unmet("a constant that another library builds", [
    pythonLibrary("class Logger:\n    PROCESSORS = other.default_chain()"),
    PROCESSOR_GUIDE,
  ]),
  met("a list of a plugin protocol", swiftLibrary("public let plugins: [PluginType]"), "Sources/Tool/Provider.swift"),
  met("hooks that the manual shows setting", [...HOOK_RUNNER, HOOK_GUIDE], "hooks.c"),
  unmet("git's hooks", [...HOOK_RUNNER, readme(section("Hooks", "sh", "cp check .git/hooks/pre-commit"))]),
  met(
    "a setter that keeps a parser by key",
    [
      npmLibrary("export class Types {\n  setTypeParser(id, parse) {\n    this.byId[id] = parse;\n  }\n}"),
      readme(section("Custom parsers", "js", "const money = (text) => Number(text);")),
    ],
    "index.js",
  ),
  unmet("a setter with room for one", [
    npmLibrary("export class Types {\n  setParser(parse) {\n    this.parse = parse;\n  }\n}"),
    readme(section("Custom parsers", "js", "const money = (text) => Number(text);")),
  ]),
  unmet("custom headers, which are data", [
    npmLibrary("export class Client {\n  addHeader(header) {\n    this.headers.push(header);\n  }\n}"),
    readme(section("Custom headers", "js", "names.forEach((name) => client.addHeader(name));")),
  ]),
  met(
    "a library's registry of algorithms",
    pythonLibrary(
      "class Signer:\n    def register_algorithm(self, name, algorithm):\n        self.known[name] = algorithm",
    ),
    "tool/__init__.py",
  ),
  unmet(
    "a region that did not parse and names no part",
    beside(go(""), "set.go", "package main\nfunc (s *Set) Add(item Item) {\n  s.Add(item) ]] @@\n}"),
  ),
  met(
    "functions kept to run before a request",
    pythonLibrary("class App:\n    def before_request(self, f):\n        self.before_request_funcs.append(f)"),
    "tool/__init__.py",
  ),
  unmet(
    "a node put before another",
    pythonLibrary("class Node:\n    def before(self, node):\n        self.nodes_before.append(node)"),
  ),
  met("each module of a folder of providers", importing("providers"), PYTHON),
  unmet("each module of a folder of models", importing("models")),
  unmet("an application's message handlers", HANDLERS),
  met(
    "plugins that the docs show writing, and their loader",
    [
      ...beside(node(""), "bin/start.js", "export function loadAllPlugins(window) {\n  start(bundled(), window);\n}"),
      readme(section("Creating a plugin", "js", "export default { start: () => {} };")),
    ],
    "bin/start.js",
  ),
]);

rung("extensibility.all.2", [
  met("a section on a custom part", [CONVERTERS, readme(CONVERTER_GUIDE)], "README.md"),
  met("a page named after the part", [PROCESSORS, PROCESSOR_GUIDE], "docs/processors.md"),
  met(
    "a sentence above its example",
    [CONVERTERS, readme("You can write your own converter:\n\n```csharp\nclass Money : Converter { }\n```")],
    "README.md",
  ),
  unmet("a custom name for a part", [
    npmLibrary("export function registerCommand(command) {\n  commands.push(command);\n}"),
    readme(section("Custom command names", "js", "const name = () => 'list';")),
  ]),
  unmet("a sentence without one", [CONVERTERS, readme("You can write your own converter. See the website.")]),
  met(
    "a page of a DocBook manual",
    [CONVERTERS, { "doc/CustomConverter.xml": "<section><programlisting>class Money {}</programlisting></section>" }],
    "doc/CustomConverter.xml",
  ),
  met("a command that sets a hook", [...HOOK_RUNNER, HOOK_GUIDE], "README.md"),
  met("a noun of the product's own", [...LAYOUTS, LAYOUT_GUIDE], "README.md"),
]);

rung("extensibility.all.3", [
  met("a package loaded for an offered part", [...REPORTERS, REPORTER_GUIDE], "bin/run.js"),
  unmet("the same load, and no offer", REPORTERS),
  unmet("an offered part from its own folder", [
    ...beside(node(""), "bin/run.js", 'const Reporter = require("./reporters/" + process.argv[2]);'),
    REPORTER_GUIDE,
  ]),
  unmet("a part of one fixed package", node("client.plugin(require(`@acme/plugin-rest/v${version}`));")),
  met("a script evaluated for an offered part", [...LAYOUTS, LAYOUT_GUIDE], "Sources/tool/CustomLayout.swift"),
  unmet("the same script, and no offer", LAYOUTS),
  unmet("a class made by name, with no setting behind it", [
    ...beside(
      java(""),
      "src/main/java/acme/Views.java",
      "package acme;\nclass Views {\n  Object view(String name) throws Exception { return Class.forName(name); }\n}",
    ),
    readme(section("Custom views", "java", "class Mine extends View {}")),
  ]),
  met(
    "the files that a setting requires",
    beside(php(""), "src/Boot.php", "<?php\nforeach ($config['require'] as $path) {\n  load_file($path);\n}"),
    "src/Boot.php",
  ),
  unmet(
    "the packages that a manifest requires",
    beside(php(""), "src/Boot.php", "<?php\nforeach ($config['require'] as $name) {\n  echo $name;\n}"),
  ),
  met(
    "a namespace widened by a setting",
    beside(
      python(""),
      "tool/parts.py",
      'import toolplug\ndef widen(config):\n    toolplug.__path__ = config["pluginpath"] + toolplug.__path__',
    ),
    "tool/parts.py",
  ),
  met(
    "a helper that globs the plugin path",
    beside(
      ruby('require "tool"'),
      "lib/tool.rb",
      'module Tool\n  def self.require_plugin_files\n    need(Utils.safe_glob(plugins_path, "*.rb"))\n  end\nend',
    ),
    "lib/tool.rb",
  ),
  met(
    "settings as code, with a documented seam",
    [...USE, readme(section("Plugins", "js", "addPlugin(mine);"))],
    "bin/tool.js",
  ),
  unmet("a custom theme", [
    ...beside(node(""), "bin/run.js", "const theme = require(process.argv[2]);"),
    readme(section("Custom themes", "js", "module.exports = () => ({ color: 'red' });")),
  ]),
  met("the user's folder of an offered part", [listing("config.reporters_dir"), REPORTER_GUIDE], PYTHON),
  unmet("the product's folder of them", [listing("builtin_reporters_dir"), REPORTER_GUIDE]),
  unmet("settings as code, with nothing to extend", SETTINGS_AS_CODE),
  unmet(
    "a custom command that only writes a file",
    python(
      "import subprocess\ndef run_custom_command(command, output):\n    subprocess.run([command, output], check=True)",
    ),
  ),
]);

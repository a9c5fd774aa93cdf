import {
  csharp,
  go,
  JAVA,
  java,
  met,
  NODE,
  node,
  PYTHON,
  php,
  python,
  readme,
  ruby,
  rung,
  text,
  unmet,
} from "../support-cli.mjs";

const beside = (project, path, source) => [project, { [path]: text(source) }];
const block = (language, code) => `\`\`\`${language}\n${code}\n\`\`\`\n`;
const npmLibrary = (source) => ({ "package.json": '{ "name": "tool", "main": "index.js" }', "index.js": text(source) });
const pythonLibrary = (source) => ({
  "pyproject.toml": '[project]\nname = "tool"\nversion = "1.0.0"\n',
  "tool/__init__.py": text(source),
});
const goLibrary = (source) => ({
  "go.mod": "module example.com/tool\n\ngo 1.22\n",
  "tool.go": `package tool\n\n${text(source)}`,
});
const rustLibrary = (source) => ({
  "Cargo.toml": '[package]\nname = "tool"\nversion = "1.0.0"\n',
  "src/lib.rs": text(source),
});
const gem = (source) => ({
  "tool.gemspec": 'Gem::Specification.new do |s|\n  s.name = "tool"\n  s.files = Dir["lib/**/*.rb"]\nend\n',
  "lib/tool.rb": `module Tool\n${text(source)}end\n`,
});

const SEALS = goLibrary(`var sealers = map[string]func() Seal{}
  func RegisterSealKind(name string, f func() Seal) {
    sealers[name] = f
  }`);
const forest = (member) =>
  goLibrary(`type Tree ${member}
  var trees []Tree
  func Plant(tree Tree) {
    trees = append(trees, tree)
  }`);
const FOREST = forest("interface {\nLog(line string)\n}");
const PLANTING = readme("Implement `Tree`, and install it by calling `tool.Plant`.");
const RECIPES = pythonLibrary(`KITCHEN_RECIPES = {}
  def recipe(name=None):
      def keep(func):
          KITCHEN_RECIPES[name or func.__name__] = func
          return func
      return keep`);
const RECIPE_USE = readme(block("python", "@tool.recipe()\ndef soup(pot):\n    pot.boil()"));
const chores = (verb) =>
  beside(
    node(""),
    "bin/chores.js",
    `const chores = new Map();\nexport function ${verb}(name, fn) {\n  chores.set(name, fn);\n}`,
  );
const runsAddons = (list) =>
  npmLibrary(`export function write(options, file) {\n  for (const addon of ${list}) addon.finish(file);\n}`);
const TAKES_PARSERS = npmLibrary(
  "export function check(file, parsers) {\n  return parsers.map((parse) => parse(file));\n}",
);
const PARSER_GUIDE = readme(`## Custom parsers\n\n${block("js", "const lines = (text) => text.split();")}`);
const FEED_LOADER = beside(
  php(""),
  "src/SpoutLoader.php",
  "<?php\nclass SpoutLoader {\n  public function all() { return $this->scan(); }\n}",
);
const SPOUT_GUIDE = readme(`## Creating spouts\n\n${block("php", "class Mine extends Spout {}")}`);

rung("extensibility.all.1", [
  met("a registry of functions under a noun of the product's own", SEALS, "tool.go"),
  unmet(
    "a registry of text",
    goLibrary(`var registry = map[string]string{}
    func RegisterSealKind(name string, label string) {
      registry[name] = label
    }`),
  ),
  met("a list of implementations, with a function that the docs name", [FOREST, PLANTING], "tool.go"),
  unmet("the same list, and no word in the docs", FOREST),
  unmet("a list of records that the docs name", [forest("struct {\nHeight int\n}"), PLANTING]),
  met("a decorator that the docs use", [RECIPES, RECIPE_USE], "tool/__init__.py"),
  unmet("the same decorator, unknown to the docs", RECIPES),
  met(
    "a command's function that its users' files call",
    [...chores("chore"), readme(block("js", 'chore("sweep", () => {});'))],
    "bin/chores.js",
  ),
  unmet("a subscription to events", [...chores("subscribe"), readme(block("js", 'subscribe("done", () => {});'))]),
  unmet("a function that is only run later", [...chores("schedule"), readme(block("js", 'schedule("a", () => {});'))]),
  unmet("a mapper whose results are collected", [
    npmLibrary(`export function flatten(issues, mapper) {
      const groups = { lines: [] };
      for (const issue of issues) groups.lines.push(mapper(issue));
      return groups;
    }`),
    readme(block("js", "tool.flatten(issues, (issue) => issue.text);")),
  ]),
  met(
    "a setter that keeps a handler by name",
    pythonLibrary(`class Link:
      def set_channel_handler(self, name, handler):
          self.channel_table[name] = (handler, ())`),
    "tool/__init__.py",
  ),
  met(
    "a builder's method that is named after its part",
    rustLibrary(`pub struct Builder { layers: Vec<Boxed> }
    impl Builder {
        pub fn socket_layer<L>(mut self, layer: L) -> Self {
            self.layers.push(Boxed::new(layer));
            self
        }
    }`),
    "src/lib.rs",
  ),
  met(
    "subclasses that register themselves",
    pythonLibrary(`registry = {}
  class Unit:
      def __init_subclass__(cls, **kwargs):
          registry[cls.symbol] = cls`),
    "tool/__init__.py",
  ),
  unmet(
    "subclasses that are only checked",
    pythonLibrary("class Unit:\n    def __init_subclass__(cls, **kwargs):\n        check(cls.symbol)"),
  ),
  met(
    "a table that a part is merged into",
    gem("def self.add_formatter(name, formatter)\n  formatters.merge!(name => formatter)\nend"),
    "lib/tool.rb",
  ),
  met(
    "a plugin that is handed the product",
    npmLibrary("export class Parser {\n  use(plugin, options) {\n    plugin(this, options);\n  }\n}"),
    "index.js",
  ),
  unmet(
    "a plugin's name that is only printed",
    npmLibrary("export class Parser {\n  use(plugin) {\n    console.log(plugin, this);\n  }\n}"),
  ),
  met("add-ons that the caller's options list", runsAddons("options.addons"), "index.js"),
  unmet("add-ons that the code lists", runsAddons("[sorter, stamper]")),
  met("a list of parsers that a function takes, which the docs show making", [TAKES_PARSERS, PARSER_GUIDE], "index.js"),
  unmet("the same function, with no guide", TAKES_PARSERS),
  unmet(
    "a function that only works on a part",
    npmLibrary("export function roundFormatter(formatter) {\n  widths.push(formatter.width);\n}"),
  ),
  met("a loader of what the docs teach writing", [...FEED_LOADER, SPOUT_GUIDE], "src/SpoutLoader.php"),
  unmet("the same loader, with no guide", FEED_LOADER),
]);

rung("extensibility.all.2", [
  met("a sentence that says what to implement and call", [FOREST, PLANTING], "README.md"),
  unmet("a sentence that only names the function", [SEALS, readme("`RegisterSealKind` is safe for concurrent use.")]),
  unmet("a section on extending its looks", [
    SEALS,
    readme(`## Extending templates\n\n${block("html", "<main></main>")}`),
  ]),
  met("a use of the decorator", [RECIPES, RECIPE_USE], "README.md"),
  met("a guide under the product's own noun", [...FEED_LOADER, SPOUT_GUIDE], "README.md"),
]);

const byName = (use) =>
  beside(
    python(""),
    "tool/lookup.py",
    `import importlib
  def fetch_named(dotted):
      module, _, name = dotted.rpartition(".")
      return getattr(importlib.import_module(module), name)
  def start(config):
      ${use}`,
  );
const checksIn = (folder) =>
  beside(
    ruby(""),
    "lib/tool/checks.rb",
    `module Tool
    def self.read_folder(folder)
      Dir.glob(File.join(folder, "*.rb")).each { |file| require file }
    end
    def self.prepare(options)
      ${folder}.each { |path| read_folder(path) }
    end
  end`,
  );
const PLUGIN_HOME = go('println(os.Getenv("TOOL_PLUGIN_DIR"))');
const assemblies = (type) =>
  beside(
    csharp(""),
    `${type}.cs`,
    `using System.Reflection;
  class ${type} {
    void Read(string assemblyName) { Keep(Assembly.Load(assemblyName)); }
  }`,
  );
const rewriter = (type) =>
  beside(
    go(""),
    "rewrite.go",
    `package main
  import "os/exec"
  type ${type} struct { Command string }
  func (p ${type}) Apply() ([]byte, error) { return shell(p.Command) }
  func shell(line string) ([]byte, error) { return exec.Command("sh", "-c", line).Output() }`,
  );

rung("extensibility.all.3", [
  met(
    "a class that a setting names, through a wrapper",
    byName("worker_class = fetch_named(config.worker)"),
    "tool/lookup.py",
  ),
  unmet("the same wrapper, given a fixed name", byName('worker_class = fetch_named("tool.workers.Plain")')),
  unmet("the same wrapper, given a theme", byName("theme_class = fetch_named(config.theme)")),
  unmet(
    "Django's own session engine",
    python("from importlib import import_module\nstore = import_module(settings.SESSION_ENGINE).SessionStore"),
  ),
  met(
    "another library's loader of a configured class",
    python("from celery.utils.imports import instantiate\nhandler = instantiate(options.auth_provider)"),
    PYTHON,
  ),
  met("each file of a folder that an option names", checksIn("options[:extra_checks]"), "lib/tool/checks.rb"),
  unmet("each file of its own folders", checksIn('[File.join(__dir__, "checks")]')),
  unmet(
    "its own file about plugins",
    beside(php(""), "src/boot.php", "<?php\nrequire_once TOOL_INC . '/plugins.php';"),
  ),
  met(
    "a plugin's file, given to a helper that includes it once",
    beside(
      php(""),
      "src/boot.php",
      "<?php\nfunction run_safely($file) {\n  require_once $file;\n}\nforeach ($active as $plugin) {\n  run_safely($plugin);\n}",
    ),
    "src/boot.php",
  ),
  met("an assembly that the settings name", assemblies("PairSettings"), "PairSettings.cs"),
  unmet("an assembly that a document names", assemblies("TypeBinder")),
  met(
    "a documented setting for the plugins' folder",
    [PLUGIN_HOME, readme("Set `TOOL_PLUGIN_DIR` to move them.")],
    "main.go",
  ),
  unmet("a generator that is told where to write a plugin", [
    ...beside(node(""), "bin/generator.js", "export const target = (options) => options.pluginDir;"),
    readme("Pass the plugin directory to write to."),
  ]),
  unmet("the same variable, and no word in the docs", PLUGIN_HOME),
  unmet("a toolkit's plugin path", [go('println(os.Getenv("QT_PLUGIN_PATH"))'), readme("Set `QT_PLUGIN_PATH` first.")]),
  met(
    "tool servers that it starts",
    node(
      'import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";\nnew StdioClientTransport(server);',
    ),
    NODE,
  ),
  unmet(
    "being a tool server",
    node(
      'import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";\nnew StdioServerTransport();',
    ),
  ),
  unmet(
    "a probe for a logging provider",
    java('import java.util.ServiceLoader;\nServiceLoader.load(Class.forName("org.slf4j.spi.SLF4JServiceProvider"));'),
  ),
  met("a prefixed program that is sought on the path", java('Util.searchPath("tool-" + cmd);'), JAVA),
  met("a processor's command, run by a helper", rewriter("TextProcessor"), "rewrite.go"),
  unmet("any other type's command", rewriter("Opener")),
]);

import {
  C,
  CSHARP,
  c,
  csharp,
  GO,
  go,
  JAVA,
  java,
  kotlin,
  met,
  NODE,
  node,
  PYTHON,
  php,
  python,
  RUBY,
  RUST,
  readme,
  ruby,
  rung,
  rust,
  SWIFT,
  swift,
  text,
  unmet,
} from "../support-cli.mjs";

const beside = (project, path, source) => [project, { [path]: text(source) }];
const goLibrary = (source) => ({
  "go.mod": "module github.com/acme/tool\n",
  "tool.go": `package tool\n${text(source)}`,
});
const npmLibrary = (source) => ({ "package.json": '{ "name": "tool", "main": "index.js" }', "index.js": text(source) });
const MIDDLEWARE = npmLibrary(`export class Tool {
        middleware = [];
        use(fn) {
          this.middleware.push(fn);
          return this;
        }
        run(context) { for (const fn of this.middleware) fn(context); }
      }`);

rung("extensibility.all.1", [
  met(
    "a handler for a type",
    beside(
      csharp(""),
      "Mapper.cs",
      "public static class Mapper {\n  static Dictionary<Type, ITypeHandler> handlers = new();\n  public static void AddTypeHandler(Type type, ITypeHandler handler) { handlers[type] = handler; }\n}",
    ),
    "Mapper.cs",
  ),
  met(
    "middleware pushed on a stack",
    beside(
      php(""),
      "src/HandlerStack.php",
      `<?php
      namespace Tool;
      class HandlerStack {
        public function push(callable $middleware): void { $this->stack[] = $middleware; }
      }`,
    ),
    "src/HandlerStack.php",
  ),
  unmet(
    "a set that only its own file fills",
    beside(
      go(""),
      "internal/auth/manager.go",
      `package auth
      type Manager struct { providers map[string]Provider }
      func (m *Manager) AddProvider(name string, provider Provider) { m.providers[name] = provider }
      func NewManager() *Manager { m := &Manager{}; m.AddProvider("oidc", oidc{}); return m }`,
    ),
  ),
  met(
    "a library's registry with built-in entries",
    goLibrary(`var drivers = map[string]Driver{}
      func RegisterDriver(name string, driver Driver) { drivers[name] = driver }
      func init() { RegisterDriver("file", file{}) }`),
    "tool.go",
  ),
  met("a middleware chain", MIDDLEWARE, "index.js"),
  met(
    "Register, as in database/sql",
    goLibrary(`type Driver interface { Open() error }
      var drivers = map[string]Driver{}
      func Register(name string, driver Driver) { drivers[name] = driver }`),
    "tool.go",
  ),
  met(
    "a registering decorator",
    beside(
      python(""),
      "tool/formats.py",
      `FORMATTERS = {}
      def register_formatter(name):
          def keep(function):
              FORMATTERS[name] = function
              return function
          return keep`,
    ),
    "tool/formats.py",
  ),
  met(
    "boxed trait objects",
    {
      "Cargo.toml": '[package]\nname = "tool"\n',
      "src/lib.rs": `pub struct App { plugins: Vec<Box<dyn Plugin>> }
      impl App { pub fn add_plugin(&mut self, plugin: impl Plugin) { self.plugins.push(Box::new(plugin)); } }`,
    },
    "src/lib.rs",
  ),
  met(
    "blocks kept as hooks",
    beside(
      ruby('require "tool"'),
      "lib/tool.rb",
      `module Tool
        def self.register_hook(event, &block)
          (@hooks[event] ||= []) << block
        end
      end`,
    ),
    "lib/tool.rb",
  ),
  met(
    "addExtension, as in Twig",
    beside(
      php(""),
      "src/Environment.php",
      `<?php
      namespace Tool;
      class Environment { public function addExtension(ExtensionInterface $extension): void { $this->extensions[] = $extension; } }`,
    ),
    "src/Environment.php",
  ),
  met(
    "a builder's interceptors",
    beside(
      kotlin(""),
      "src/main/kotlin/Builder.kt",
      `class Builder {
        private val interceptors = mutableListOf<Interceptor>()
        fun addInterceptor(interceptor: Interceptor) = apply { interceptors += interceptor }
      }`,
    ),
    "src/main/kotlin/Builder.kt",
  ),
  unmet(
    "a hard-coded list",
    go("for _, format := range formats { format.Print() }", "", "var formats = []Format{Text{}, Table{}}"),
  ),
  unmet(
    "an interface alone",
    beside(java(""), "src/main/java/acme/Plugin.java", "package acme;\npublic interface Plugin { void run(); }"),
  ),
  unmet("a framework's register", python("import atexit\natexit.register(clean_up)")),
  unmet(
    "registering a user",
    npmLibrary("const users = new Map();\nexport function register(name, email) { users.set(name, email); }"),
  ),
]);

rung("extensibility.all.2", [
  met(
    "a page titled only by its file name",
    [MIDDLEWARE, { "docs/middleware.md": "Pass functions:\n\n```js\nnew Tool({ middleware: [timing] });\n```\n" }],
    "docs/middleware.md",
  ),
  met(
    "a section that calls the seam",
    [MIDDLEWARE, readme("## Middleware\n\n```js\ntool.use((context) => log(context));\n```")],
    "README.md",
  ),
  met(
    "a guide in reStructuredText",
    [
      MIDDLEWARE,
      {
        "docs/extending.rst": "Writing middleware\n==================\n\n.. code-block:: js\n\n   tool.use(timing);\n",
      },
    ],
    "docs/extending.rst",
  ),
  unmet("a plugin for an editor", [MIDDLEWARE, readme("## Vim plugin\n\n```vim\nPlug 'acme/tool.vim'\n```")]),
  unmet("a plan", [MIDDLEWARE, readme("## Roadmap\n\n- Plugins\n- Middleware docs")]),
]);

rung("extensibility.all.3", [
  met(
    "each file of a given folder",
    python(
      'import sys\ndef modules(path, files):\n    sys.path.insert(0, path)\n    return [__import__(name[:-3]) for name in files if name.endswith(".py")]',
    ),
    PYTHON,
  ),
  met(
    "entry points",
    python(
      'from importlib.metadata import entry_points\nfor entry in entry_points(group="tool.plugins"):\n    entry.load()',
    ),
    PYTHON,
  ),
  met(
    "modules named in the settings",
    node("for (const name of loadConfig().plugins) (await import(name)).default(program);"),
    NODE,
  ),
  met("executables on the path", go('path, _ := exec.LookPath("tool-" + flag.Arg(0))\nexec.Command(path).Run()'), GO),
  met(
    "libloading over a folder",
    rust(
      "use libloading::Library;\nfor entry in std::fs::read_dir(plugin_dir()).unwrap() { unsafe { Library::new(entry.unwrap().path()) }; }",
    ),
    RUST,
  ),
  met("installed gems", ruby('Gem.find_files("tool/plugins/*.rb").each { |path| require path }'), RUBY),
  met(
    "ServiceLoader",
    java("import java.util.ServiceLoader;\nfor (Plugin plugin : ServiceLoader.load(Plugin.class)) plugin.run();"),
    JAVA,
  ),
  met(
    "assemblies in a folder",
    csharp(
      'using System.IO;\nusing System.Reflection;\nforeach (var file in Directory.GetFiles(pluginsDirectory, "*.dll")) Assembly.LoadFrom(file);',
    ),
    CSHARP,
  ),
  met(
    "bundles",
    swift(
      "for url in try FileManager.default.contentsOfDirectory(at: pluginsURL, includingPropertiesForKeys: nil) { Bundle(url: url)?.load() }",
    ),
    SWIFT,
  ),
  met(
    "dlopen of a named plugin",
    c(
      'void *plugin = dlopen(optarg, RTLD_NOW);\ndlsym(plugin, "tool_plugin_init");',
      "{\"plugin\", required_argument, 0, 'p'}, ",
    ),
    C,
  ),
  unmet("dlopen of a system library", c('void *gl = dlopen("libGL.so.1", RTLD_NOW);')),
  unmet("its own commands, loaded lazily", node("await import(`./commands/${options.name}.js`);")),
  unmet(
    "a folder of themes",
    python('for theme in os.listdir(os.path.expanduser("~/.tool/themes")):\n    print(theme)'),
  ),
  unmet("the user's editor", go('exec.Command(os.Getenv("EDITOR"), *name).Run()')),
]);

const pluginHost = (check, hooks) =>
  beside(
    node('import "../src/plugins.js";'),
    "src/plugins.js",
    `export async function loadPlugins(config) {
        for (const name of config.plugins) {
          const plugin = await import(name);
          ${check}
          ${hooks}
        }
      }`,
  );
const API_CHECK = 'if (plugin.apiVersion !== PLUGIN_API_VERSION) throw new Error("incompatible plugin");';
const LIFECYCLE = 'plugin.activate(); process.on("exit", () => plugin.deactivate());';
const PLUGIN = "export const apiVersion = 1;\nexport function activate() {}\n";
const EXAMPLE = { "examples/hello-plugin/index.js": PLUGIN };

rung("extensibility.all.4", [
  met("a version check, hooks and an example", [...pluginHost(API_CHECK, LIFECYCLE), EXAMPLE], "src/plugins.js"),
  met(
    "a range of host versions",
    [
      ...pluginHost(
        'if (!semver.satisfies(version, plugin.engines.tool)) throw new Error("incompatible plugin");',
        "plugin.setup(); plugin.teardown();",
      ),
      EXAMPLE,
    ],
    "src/plugins.js",
  ),
  unmet("the plugin's own version is only shown", [...pluginHost("console.log(plugin.version);", LIFECYCLE), EXAMPLE]),
  unmet("one call and no lifecycle", [...pluginHost(API_CHECK, "plugin.run();"), EXAMPLE]),
  unmet("the only plugin is a test's", [...pluginHost(API_CHECK, LIFECYCLE), { "test/fixtures/plugin.js": PLUGIN }]),
]);

import { expectRung, lib, met, php, unmet } from "../support-service.mjs";

const wrapping = (body) =>
  lib.python(`import logging

def log_info(message):
    print(message)

def add(a, b):
    log_info("adding")
    return a + b

def prepare(name, level):
    ${body}`);
const binding = (logger, ...levels) =>
  lib.python(`import logging\nLOGGER = ${logger}\n${levels.map((one) => `SAY_${one} = LOGGER.${one}`).join("\n")}\n`);
const withGetter = (more) =>
  lib.js(`export class Parser {
  getLoggerInstance() { return this.output; }
  ${more}
}
export function fail(parser, message) {
  const logger = parser.internals().getLoggerInstance();
  logger.error(message);
}`);

const withField = (value) =>
  lib.js(`export class Parser {
  constructor(options) { this.logger = ${value}; }
  fail(message) { this.logger.error(message); }
}`);

expectRung("observability.library.1", [
  unmet("a logger that its own method makes", withField("this[kCreateLogger]()")),
  met("a logger that its own method makes unless one is given", withField("options.logger ?? this.createLogger()")),
  met("a logger that its own function hands out", wrapping("found = logging.getLogger(name)\n    return found")),
  unmet(
    "another's logger that it only sets up",
    wrapping("found = logging.getLogger(name)\n    found.setLevel(level)"),
  ),
  unmet("another's logger that it silences", wrapping('logging.getLogger("urllib3").setLevel(level)')),
  met("a logger's methods under short names", binding("logging.getLogger()", "debug")),
  unmet("another object's methods under short names", binding("Dialogs(logging.getLogger)", "error")),
  unmet("a logger from its own getter", withGetter("")),
  met("a logger from its own getter, which callers set", withGetter("setLogger(logger) { this.output = logger; }")),
]);

const mapping = (arms) =>
  lib.csharp(`public static partial class Log {
  [LoggerMessage(EventId = 1, Message = "added")]
  public static partial void Added(ILogger logger, LogLevel level);
  public static LogLevel LevelOf(int severity) => severity switch { ${arms}, _ => LogLevel.None };
}`);

const generatedBeside = (method) =>
  lib.csharp(`using Microsoft.Extensions.Logging;
public static partial class Counter {
  [LoggerMessage(Level = LogLevel.Information, Message = "adding")]
  public static partial void Adding(ILogger logger);
  public static void Added(ILogger logger) { logger.${method}("added"); }
}`);

expectRung("observability.library.2", [
  met("a generated statement, and a call at another level", generatedBeside("LogError")),
  unmet("a generated statement, and a call at the same level", generatedBeside("LogInformation")),
  unmet("one level under two of its names", binding("logging.getLogger()", "error", "exception")),
  met("two levels under short names", binding("logging.getLogger()", "debug", "error")),
  unmet("one level under a short name", binding("logging.getLogger()", "debug")),
  met("levels that a generated statement is given", mapping("0 => LogLevel.Debug, 1 => LogLevel.Error")),
  unmet("one level that a generated statement is given", mapping("0 => LogLevel.Debug")),
]);

const method = (signature) => lib.python(`class Store:\n    def ${signature}:\n        pass\n`);

expectRung("observability.library.3", [
  met("a tracer for each statement", method("tracer(self, tracer=None)")),
  unmet("a tracer that callers can't give", method("tracer(self, width)")),
  met("a hook that follows each transfer", method("add_progress_hook(self, hook)")),
  unmet("a progress bar", method("add_progress_bar(self, bar)")),
]);

const dying = (body) =>
  lib.rust(`pub enum TallyError { Empty }
impl std::error::Error for TallyError {}
macro_rules! give_up {
    ($($arg:tt)*) => {{ ${body}; }};
}
fn main() { std::process::exit(0); }
pub fn resize(width: u8) { if width == 0 { give_up!("no width"); } }`);
const exiting = (condition) =>
  lib.js(
    `export class TallyError extends Error {}\nexport function quit(status) { if (${condition}) process.exit(status); }`,
  );

expectRung(
  "ergonomics.library.1",
  [
    unmet("a macro that exits", dying("std::process::exit(1)"), "exits the process"),
    met("a macro that only prints", dying("eprintln!($($arg)*)")),
    met("the exit in Emscripten's glue", exiting("ENVIRONMENT_IS_NODE")),
    unmet("an exit of its own", exiting("status"), "exits the process"),
  ],
  { hasParts: true },
);

const keeping = (path, type) => {
  const name = path.replace(/^.*\/|\.php$/g, "");
  const part = type.replace("Interface", "");
  return lib.php({
    [path]: php`class ${name} {
  private $kept = [];
  public function add${part}(${type} $one) { $this->kept[] = $one; }
}`,
  });
};

expectRung("extensibility.all.1", [
  met("a chain of implementations", keeping("src/PaymentChain.php", "PaymentInterface"), "src/PaymentChain.php"),
  unmet("a chain of records", keeping("src/BlockChain.php", "Block")),
  met("rules that callers add", keeping("src/Checker.php", "TaggingRule"), "src/Checker.php"),
  unmet("an entity's related records", keeping("src/Entity/Account.php", "TaggingRule")),
]);

const PLUGINS = "const plugins = [];\nexport function addPlugin(plugin) {\n  plugins.push(plugin);\n}";
const page = (title) => `# ${title}\n\n\`\`\`js\nexport default {};\n\`\`\`\n`;
const documenting = (pages) => ({ files: { ...lib.js(PLUGINS).files, ...pages } });
const GUIDE = "docs/reference/plugins.md";

expectRung("extensibility.all.2", [
  ...[
    "Custom metadata and plugins",
    "Add plugin configurations",
    "Create the files of each language in your plugin",
  ].map((title) =>
    met(
      `the page on plugins before "${title}"`,
      documenting({ "docs/a.md": page(title), [GUIDE]: page("Plugins") }),
      GUIDE,
    ),
  ),
  unmet("extending its types", documenting({ "docs/a.md": page("Extending types") })),
]);

const RUNNER =
  "package runner\n\nfunc (r *Runner) RunHook(event string) error {\n\treturn r.exec(r.Commands[event])\n}\n";
const running = (title) => ({
  files: {
    ...lib.go().files,
    "runner/runner.go": RUNNER,
    "docs/commands.md": `# Commands\n\n## ${title}\n\n\`\`\`sh\ntool cmds add before_copy "echo copying"\n\`\`\`\n`,
  },
});

expectRung("extensibility.all.1", [
  met("hook scripts that the docs show", running("Hook scripts"), "runner/runner.go"),
  met("a hook runner that the docs show", running("Hook Runner"), "runner/runner.go"),
  unmet("a task runner that the docs show", running("Task runner")),
]);

const expanding = (body) => lib.rust(`use log::warn;\npub fn expand() {\n${body}\n}`, "log");

expectRung("observability.library.1", [
  unmet("a lint in generated code", expanding("let code = quote! {\n#[warn(unconditional_recursion)]\n};")),
  met("a warning", expanding('warn!("nothing to expand");'), "src/lib.rs"),
]);

const scanning = (entry) => ({
  files: {
    "pyproject.toml": `${lib.python().files["pyproject.toml"]}\n[project.scripts]\ntally = "tally.core:main"\n`,
    "README.md": "# tally\n\n```python\nimport tally\ntally.Scanner().scan(paths)\n```\n",
    "tally/__init__.py": `${entry}\nclass TallyError(Exception):\n    pass\n`,
    "tally/utils.py": 'import sys\ndef find(paths):\n    sys.exit("not found")\n',
    "tally/core.py":
      "from tally import utils\nclass Scanner:\n    def scan(self, paths):\n        return utils.find(paths)\ndef main():\n    Scanner().scan([])\n",
  },
});

expectRung("ergonomics.library.1", [
  unmet("a conversion to errors", lib.rust("pub struct Sum;\nimpl<T> AsDynError for T {}")),
  met("an error type", lib.rust("pub struct Sum;\nimpl std::error::Error for Sum {}"), "src/lib.rs"),
  unmet("an exit behind an offered class", scanning("from tally.core import Scanner")),
]);

const using = (module) => lib.js(`import helper from "${module}";\nexport function open(url) { return helper(url); }`);

expectRung("ergonomics.library.3", [
  unmet("a proxy with no limits", using("http-proxy")),
  unmet("a browser with no limits", using("puppeteer")),
  met("a parser of addresses", using("url-parse")),
]);

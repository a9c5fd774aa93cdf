import {
  AGENT_DOCS,
  C,
  CSHARP,
  c,
  csharp,
  GO,
  go,
  met,
  NODE,
  node,
  PYTHON,
  python,
  RUST,
  rung,
  rust,
  unmet,
} from "../support-cli.mjs";

const STRAYS = ["read", "parse", "sort", "merge", "write", "close"];
const goStrays = STRAYS.map(
  (step) => `if err := ${step}All(); err != nil { fmt.Println("Failed to ${step}", err) }`,
).join("\n");
const handing = (print) =>
  go(
    "if err := run(); err != nil {\nrenderProblem(err)\ncloseFiles()\nos.Exit(1)\n}",
    "",
    `func run() error {\n${goStrays}\nreturn nil\n}\nfunc renderProblem(problem error) { ${print} }`,
  );
const unlessQuiet = (print) =>
  rust(
    `if let Err(error) = run() {\nif !args.quiet { ${print}!("{}", error); }\nstd::process::exit(1);\n}`,
    "",
    'fn run() { error!("Unable to read"); }',
  );
const catching = (print) =>
  node(
    `import chalk from "chalk";\ntry { sort(); } catch (e) {\nconsole.${print}(chalk.red("Fatal error: ") + e.message);\nflush();\nprocess.exit(1);\n}`,
  );

const goLog = (stream) =>
  go(
    'if *name == "" { lo.Fatalf("no name") }\nif *name == "-" { lo.Fatalf("bad name") }',
    "",
    `var lo = log.New(os.${stream}, "", 0)`,
  );
const slogTo = (stream) =>
  go(
    `out := os.${stream}\nslog.SetDefault(slog.New(slog.NewTextHandler(out, nil)))\nif *name == "" {\nslog.Error("no name")\nos.Exit(1)\n}`,
  );
const zerologTo = (stream) =>
  go(
    `import "github.com/rs/zerolog"\nlogger := zerolog.New(os.${stream})\nif *name == "" {\nlogger.Error().Msg("no name")\nos.Exit(1)\n}`,
  );
const subscribing = (writer) =>
  rust(`use tracing::error;\nuse tracing_subscriber::prelude::*;\ntracing_subscriber::fmt()${writer}.init();
if args.name.is_empty() {\nerror!("no name");\nstd::process::exit(1);\n}`);
const handlerOn = (stream) =>
  python(
    'logging.getLogger().addHandler(Screen())\nif not args.name:\n    logging.error("no name")\n    sys.exit(1)',
    "",
    `class Screen(logging.StreamHandler):\n    def __init__(self):\n        super().__init__(stream=sys.${stream})`,
  );
const loguruTo = (stream) =>
  python(
    `from loguru import logger\nlogger.add(sys.${stream})\nif not args.name:\n    logger.error("no name")\n    sys.exit(1)`,
  );
const hosted = (settings) =>
  csharp(`using Microsoft.Extensions.Logging;\nvar host = Host.CreateDefaultBuilder(args).Build();\n${settings}
ILogger logger = host.Logger;\nlogger.LogError("no name");\nEnvironment.Exit(1);`);
const macroTo = (stream) => c(`if (opt < 0) {\nPRINT(${stream}, "tool: error: no name");\nexit(1);\n}`);

const rows = [
  met("main hands its error to a function on stderr", handing("fmt.Fprintln(os.Stderr, problem)"), GO),
  unmet("main hands its error to a function on stdout", handing("fmt.Println(problem)"), GO),
  met("the last error under a condition", unlessQuiet("eprintln"), RUST),
  unmet("the last error under a condition, on stdout", unlessQuiet("println"), RUST),
  met("a coloured error", catching("error"), NODE),
  unmet("a coloured error on stdout", catching("log"), NODE),
  met("a Go logger made on stderr", goLog("Stderr"), GO),
  unmet("a Go logger made on stdout", goLog("Stdout"), GO),
  met("slog on stderr through a variable", slogTo("Stderr"), GO),
  unmet("slog on stdout through a variable", slogTo("Stdout"), GO),
  met("zerolog on stderr", zerologTo("Stderr"), GO),
  unmet("zerolog on stdout", zerologTo("Stdout"), GO),
  met("a subscriber given stderr", subscribing(".with_writer(std::io::stderr)"), RUST),
  unmet("a subscriber left as it is", subscribing(""), RUST),
  met("a handler class on stderr", handlerOn("stderr"), PYTHON),
  unmet("a handler class on stdout", handlerOn("stdout"), PYTHON),
  met("loguru on stderr", loguruTo("stderr"), PYTHON),
  unmet("loguru on stdout", loguruTo("stdout"), PYTHON),
  met(
    "a .NET console for errors",
    hosted("logging.AddConsole(o => o.LogToStandardErrorThreshold = LogLevel.Error);"),
    CSHARP,
  ),
  unmet("a .NET host's own console", hosted(""), CSHARP),
  met("a print macro given stderr", macroTo("stderr"), C),
  unmet("a print macro given stdout", macroTo("stdout"), C),
];

rung("observability.cli.1", rows);
rung("ergonomics.cli.2", rows.slice(0, 4));

const deepPrint = (words) => [
  node('import "../lib/undo.js";\nif (!options.name) {\nconsole.error("error: no name");\nprocess.exit(1);\n}'),
  { "lib/undo.js": `export function undo() { console.log("${words}"); }\n` },
];
rung("ergonomics.cli.2", [
  met("one error that slips to stdout deep in the code", deepPrint("Could not roll back"), NODE),
  unmet("a warning on stdout deep in the code", deepPrint("warning: the file is old")),
]);

const preview = (help) => [
  go("os.RemoveAll(*name)", `flag.Bool("preview", false, "${help}")\nflag.Int("timeout", 5, "Seconds to wait")`),
  AGENT_DOCS,
];
rung("ergonomics.cli.4", [
  met("a preview of the changes", preview("Show what would be removed"), GO),
  unmet("a preview of coming features", preview("Enable preview features")),
]);

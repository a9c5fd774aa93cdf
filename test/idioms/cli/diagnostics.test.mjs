import {
  C,
  CSHARP,
  c,
  csharp,
  GO,
  go,
  JAVA,
  java,
  KOTLIN,
  kotlin,
  met,
  NODE,
  node,
  PHP,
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
  unmet,
} from "../support-cli.mjs";

rung("ergonomics.cli.2", [
  met("log.Fatal does both", go("if err := run(*name); err != nil { log.Fatal(err) }"), GO),
  met(
    "eprintln! and process::exit",
    rust('if let Err(e) = run() { eprintln!("error: {e}"); std::process::exit(2); }'),
    RUST,
  ),
  met("sys.exit with a message", python('if not args.name:\n    sys.exit("error: no name")'), PYTHON),
  met(
    "process.exitCode",
    node("try { sort(); } catch (error) { console.error(error.message); process.exitCode = 1; }"),
    NODE,
  ),
  met("Ruby's abort", ruby('abort "error: no name" unless options[:name]'), RUBY),
  met(
    "Symfony's error output and FAILURE",
    php("$output->getErrorOutput()->writeln('<error>No name</error>');\nreturn Command::FAILURE;"),
    PHP,
  ),
  met("picocli's returned status", java('if (name == null) { System.err.println("error: no name"); return 2; }'), JAVA),
  met(
    "Clikt's echo(err = true) and ProgramResult",
    kotlin(`import com.github.ajalt.clikt.core.ProgramResult
      if (name == null) { echo("error: no name", err = true); throw ProgramResult(1) }`),
    KOTLIN,
  ),
  met(
    "Console.Error and Environment.ExitCode",
    csharp(
      "try { Sorter.Run(); } catch (Exception e) { Console.Error.WriteLine(e.Message); Environment.ExitCode = 1; }",
    ),
    CSHARP,
  ),
  met(
    "standardError and ExitCode.failure",
    swift('if name.isEmpty {\nFileHandle.standardError.write(Data("error: no name".utf8))\nthrow ExitCode.failure\n}'),
    SWIFT,
  ),
  met("perror and EXIT_FAILURE", c('if (!fopen(optarg, "r")) { perror(optarg); return EXIT_FAILURE; }'), C),
  met("BSD's errx", c('#include <err.h>\nif (opt < 0) errx(1, "no name");'), C),
  met(
    "rich's console on stderr",
    python(
      'from rich.console import Console\nif not args.name:\n    Console(stderr=True).print("Error: no name")\n    sys.exit(1)',
    ),
    PYTHON,
  ),
  met(
    "fputs to stderr in Swift",
    swift('if name.isEmpty {\nfputs("error: no name\\n", stderr)\nFoundation.exit(1)\n}'),
    SWIFT,
  ),
  unmet(
    "the error is printed on stdout",
    go('if err := run(*name); err != nil { fmt.Println("Error:", err); os.Exit(1) }'),
  ),
  unmet(
    "an exception is printed, and the run succeeds",
    python('try:\n    sort()\nexcept OSError as error:\n    print(f"Error: {error}")'),
  ),
  unmet(
    "a failure exits with zero",
    node("try { sort(); } catch (error) { console.error(error.message); process.exit(0); }"),
  ),
  unmet("puts before exit 1", ruby('unless options[:name]\n  puts "Error: no name"\n  exit 1\nend')),
  unmet("println! for errors", rust('if let Err(e) = run() { println!("Error: {e}"); std::process::exit(1); }')),
  unmet(
    "System.out for errors",
    java('try { sort(); } catch (Exception e) { System.out.println("Error: " + e.getMessage()); return 1; }'),
  ),
  unmet(
    "an <error> tag still goes to stdout",
    php(
      "if (!$input->getOption('name')) {\n$output->writeln('<error>No name</error>');\nreturn Command::FAILURE;\n}\nreturn 0;",
    ),
  ),
  unmet(
    "print before ExitCode.failure",
    swift('if name.isEmpty {\nprint("Error: no name")\nthrow ExitCode.failure\n}'),
  ),
]);

rung("observability.cli.1", [
  unmet(
    "fatal errors are printed, and only lesser ones logged",
    go(
      'if err := run(*name); err != nil { fmt.Printf("fatal error: %s", err); os.Exit(1) }\n'.repeat(5) +
        'if err := tidy(); err != nil { slog.Error("could not tidy") }\n'.repeat(6),
    ),
  ),
  met(
    "main returns a Result",
    [
      rust(""),
      {
        [RUST]: `use clap::Parser;\n#[derive(Parser)]\nstruct Args { #[arg(long)] name: String }
      fn main() -> anyhow::Result<()> { std::fs::read(Args::parse().name)?; Ok(()) }`,
      },
    ],
    RUST,
  ),
  met(
    "logging writes to stderr by default",
    python('try:\n    sort()\nexcept OSError:\n    logging.exception("cannot sort")\n    raise SystemExit(1)'),
    PYTHON,
  ),
  met("commander's error()", node('if (!options.name) program.error("no name");'), NODE),
  met("fwrite to STDERR", php('fwrite(STDERR, "error: no name");\nexit(1);'), PHP),
  met(
    "exitProcess",
    kotlin(
      'import kotlin.system.exitProcess\nif (name == null) { System.err.println("error: no name"); exitProcess(1) }',
    ),
    KOTLIN,
  ),
  met(
    "a thrown ValidationError",
    swift('guard !name.isEmpty else { throw ValidationError("The name is empty") }'),
    SWIFT,
  ),
  unmet("printf for errors", c('if (opt < 0) { printf("error: no name\\n"); exit(1); }')),
  unmet(
    "Console.WriteLine for errors",
    csharp(
      'try { Sorter.Run(); } catch (Exception e) { Console.WriteLine($"Error: {e.Message}"); Environment.Exit(1); }',
    ),
  ),
  unmet(
    "main returns after reporting the error",
    go("if err := run(*name); err != nil { fmt.Fprintln(os.Stderr, err); return }"),
  ),
]);

rung("observability.cli.2", [
  met(
    "a parser that shares its name with a namespace",
    {
      "package.json": '{ "name": "tool", "bin": "cli.ts" }',
      "cli.ts":
        'import minimist from "minimist";\nconst parse = minimist;\nnamespace parse { export interface Options {} }\nconst argv = parse(process.argv.slice(2), { boolean: ["verbose"] });\nif (argv.verbose) console.error("starting");\n',
    },
    "cli.ts",
  ),
  met(
    "a parser behind a proxy",
    {
      "package.json": '{ "name": "tool", "bin": "cli.js" }',
      "cli.js":
        'import minimist from "minimist";\nconst parse = new Proxy(minimist, {});\nconst argv = parse(process.argv.slice(2), { boolean: ["verbose"] });\nif (argv.verbose) console.error("starting");\n',
    },
    "cli.js",
  ),
  met("a counted -v", python("", 'parser.add_argument("-v", action="count", help="increase verbosity")'), PYTHON),
  met("--log-level", go("", 'flag.String("log-level", "info", "debug, info or warn")'), GO),
  met("--silent", node("", '.option("-s, --silent", "print no progress")'), NODE),
  met("--[no-]verbose", ruby("", 'opts.on("-v", "--[no-]verbose", "Run verbosely")'), RUBY),
  met(
    "clap-verbosity-flag",
    rust("use clap_verbosity_flag::Verbosity;", "#[command(flatten)]\nverbose: Verbosity,"),
    RUST,
  ),
  met(
    "a documented RUST_LOG",
    [
      rust('use env_logger;\nenv_logger::init();\nlog::debug!("start");'),
      readme("Set `RUST_LOG=debug` for more logs."),
    ],
    [RUST, "README.md"],
  ),
  met(
    "a documented DEBUG of the debug package",
    [node('import debug from "debug";\ndebug("tool")("start");'), readme("Run with `DEBUG=tool` for debug logs.")],
    [NODE, "README.md"],
  ),
  met("Symfony's own -v", php("if ($output->isVerbose()) { $output->writeln('start'); }\nreturn 0;"), "bin/tool"),
  unmet("-v prints the version", go("", 'flag.Bool("v", false, "print the version")')),
  unmet("a hidden --debug", python("", 'parser.add_argument("--debug", action="store_true", help=argparse.SUPPRESS)')),
  unmet(
    "--quiet is passed to git",
    rust('std::process::Command::new("git").args(["fetch", "--quiet"]).status().unwrap();'),
  ),
  unmet(
    "--level is for compression",
    java("", '@Option(names = "--level", description = "Compression level") int level;'),
  ),
]);

rung("observability.cli.3", [
  met(
    "an option exports the run's timings",
    go("", 'flag.String("export-json", "", "write the timing summary to this file")'),
    GO,
  ),
  unmet("an option exports data", go("", 'flag.String("export-json", "", "write the sorted names to this file")')),
  met("slog's JSON handler", go('slog.New(slog.NewJSONHandler(os.Stderr, nil)).Info("sorted", "count", 3)'), GO),
  met(
    "tracing_subscriber's json()",
    rust('use tracing_subscriber::fmt;\nfmt().json().init();\ntracing::info!(count = 3, "sorted");'),
    RUST,
  ),
  met("structlog", python('import structlog\nstructlog.get_logger().info("sorted", count=3)'), PYTHON),
  met("pino", node('import pino from "pino";\npino().info({ count: 3 }, "sorted");'), NODE),
  met(
    "Serilog's compact JSON",
    csharp(
      "using Serilog;\nusing Serilog.Formatting.Compact;\nLog.Logger = new LoggerConfiguration().WriteTo.Console(new CompactJsonFormatter()).CreateLogger();",
    ),
    CSHARP,
  ),
  met(
    "counts and timings as JSON",
    python(
      'print(json.dumps({"total": total, "failed": failed, "duration_ms": elapsed}))',
      'parser.add_argument("--json", action="store_true", help="print JSON")',
    ),
    PYTHON,
  ),
  met(
    "logrus's JSON formatter",
    go('import "github.com/sirupsen/logrus"\nlogrus.SetFormatter(&logrus.JSONFormatter{})\nlogrus.Info("sorted")'),
    GO,
  ),
  met(
    "Monolog's JsonFormatter",
    php("use Monolog\\Formatter\\JsonFormatter;\n$handler->setFormatter(new JsonFormatter());\nreturn 0;"),
    PHP,
  ),
  unmet("a summary in prose", go('fmt.Printf("%d files in %s\\n", total, time.Since(start))')),
  unmet("plain logging", python('logging.basicConfig(format="%(levelname)s %(message)s")\nlogging.info("sorted")')),
]);

rung("observability.cli.4", [
  met(
    "an OTLP exporter in Go",
    go(`import "go.opentelemetry.io/otel"
      import "go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
      import sdktrace "go.opentelemetry.io/otel/sdk/trace"
      exporter, _ := otlptracegrpc.New(ctx)
      otel.SetTracerProvider(sdktrace.NewTracerProvider(sdktrace.WithBatcher(exporter)))
      _, span := otel.Tracer("tool").Start(ctx, "sort")`),
    GO,
  ),
  met(
    "OpenTelemetry spans in Python",
    python('from opentelemetry import trace\nwith trace.get_tracer("tool").start_as_current_span("sort"):\n    sort()'),
    PYTHON,
  ),
  met(
    "GlobalOpenTelemetry",
    java(
      'import io.opentelemetry.api.GlobalOpenTelemetry;\nGlobalOpenTelemetry.getTracer("tool").spanBuilder("sort").startSpan();',
    ),
    JAVA,
  ),
  unmet(
    "tracing spans that only reach the log",
    rust('use tracing::info_span;\nlet _span = info_span!("sort").entered();'),
  ),
  unmet("Go's execution tracer", go('import "runtime/trace"\ntrace.Start(os.Stderr)')),
]);

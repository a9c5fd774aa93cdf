import { describe, expect, test } from "vitest";
import {
  c,
  GO,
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
  rung,
  scanFiles,
  unmet,
} from "../support-cli.mjs";

/** One test for each row: the rung is met, and its first cited line holds the row's words. */
function firstLine(id, rows) {
  describe(`the first line of ${id}`, () => {
    test.each(rows)("%s", async (_name, files, words) => {
      const { ladders } = await scanFiles(files, id.split(".")[0]);
      const rungs = ladders.flatMap(({ surfaces }) => surfaces).flatMap((climb) => climb.rungs);
      const found = rungs.find((candidate) => candidate.id === id);
      expect(found.verdict, found.reason).toBe("met");
      expect(found.evidence[0].excerpt).toContain(words);
    });
  });
}

const GO_WATCH = 'flag.Bool("watch", false, "rebuild on changes")';
const PYTHON_SERVE = 'parser.add_argument("--serve", action="store_true", help="serve the site")';

firstLine("events.cli.1", [
  [
    "an event comes before the start-up lines",
    go(
      'log.Println("Starting up")\nlog.Println("Watching the sources")\nfor path := range changes { log.Printf("%s has changed", path) }',
      GO_WATCH,
    ),
    "has changed",
  ],
  [
    "being ready comes before shutting down and before settings",
    python(
      'logging.info("SSL accepted protocols: %s", protocols)\nlogging.info("Shutting down")\nlogging.info("Listening on %s", address)',
      PYTHON_SERVE,
    ),
    "Listening on",
  ],
  [
    "a channel of the program's own comes before a code that clears the screen",
    go('for range changes {\nfmt.Print("\\033[2J")\nengine.watcherLog("rebuilding %s", *name)\n}', GO_WATCH),
    "rebuilding",
  ],
  [
    "news on stderr is no error, and the version is no news",
    c(
      'while (opt != -1) { printf("tool 1.0\\n"); }\nfprintf(stderr, "server listening on %d\\n", port);',
      "{\"daemon\", no_argument, 0, 'd'}, ",
    ),
    "server listening",
  ],
  [
    "the log comes before a question in a loop",
    go('for _, key := range keys { fmt.Printf("Value for %s: ", key) }\nslog.Info("job done")', GO_WATCH),
    "job done",
  ],
]);

rung("events.cli.1", [
  unmet("news that only goes to a debug channel", go('engine.debugLog("rebuilding %s", *name)', GO_WATCH)),
]);

firstLine("observability.cli.1", [
  [
    "the error that ends a run comes before one that is passed over",
    [
      node('import { close } from "../lib/index.js";\nimport { quit } from "./quit.js";\nclose();\nquit(options);'),
      {
        "lib/index.js": 'export function close() { console.error("Error closing the connection"); }\n',
        "bin/quit.js": "export function quit(text) {\nconsole.error(text);\nprocess.exit(1);\n}\n",
      },
    ],
    "console.error(text)",
  ],
  [
    "the error that main logs as it gives up comes before a print elsewhere",
    [
      go("if err := run(); err != nil {\nlog.Fatal(err)\n}"),
      {
        "run.go":
          'package main\nimport "fmt"\nimport "os"\nfunc run() error {\nfmt.Fprintln(os.Stderr, "Error: skipping a file")\nreturn nil\n}\n',
      },
    ],
    "log.Fatal(err)",
  ],
]);

const throughClick = (setting) =>
  python(
    "import click\ntry:\n    sort()\nexcept ValueError as error:\n    print_error(str(error))\n    sys.exit(2)",
    "",
    `def print_error(message, **kwargs):\n    ${setting}\n    click.secho(message, **kwargs)`,
  );
const defaultingTo = (stream) =>
  python(
    "try:\n    sort()\nexcept ValueError as error:\n    tool_echo(str(error))\n    sys.exit(1)",
    "",
    `def tool_echo(message, file=None):\n    print(message, file=file or sys.${stream})`,
  );
const launched = (report) => [
  php("return 0;"),
  {
    "bin/tool":
      '#!/usr/bin/env php\n<?php\nif (PHP_VERSION_ID < 80200) {\nfwrite(STDERR, "PHP 8.2 is required");\nexit(1);\n}\nTool\\Runner::run();\n',
    "src/Runner.php": `<?php\nnamespace Tool;\nuse Symfony\\Component\\Console\\Application;\nclass Runner {
public static function run() {\ntry {\n$app = new Application('tool');\n$app->add(new SortCommand());\n$app->run();\n} catch (\\Throwable $exception) {\n${report};\nexit(1);\n}\n}\n}\n`,
  },
];
const catching = (report) => {
  const command = (name) =>
    `program.command("${name}").description("Does it").action(async () => {\ntry { await api.${name}(); } catch (error) { printError(error); }\n});`;
  const files = node("if (!options.name) throw new Error();");
  const commands = ["list", "create", "rename"].map(command).join("\n");
  const reporter = `function printError(error) { ${report} }`;
  return { ...files, [NODE]: files[NODE].replace("program.parse", `${reporter}\n${commands}\nprogram.parse`) };
};
const throwing = java('if (name == null) throw new IllegalStateException("no name");');
const dropping = {
  ...throwing,
  [JAVA]: throwing[JAVA].replace(/System\.exit\((.*)\); \}/, "$1; }"),
};

rung("observability.cli.1", [
  met("Click is told to use stderr through its keywords", throughClick('kwargs.setdefault("err", True)'), PYTHON),
  met("the keyword is assigned", throughClick('kwargs["err"] = True'), PYTHON),
  unmet("another keyword is set", throughClick('kwargs.setdefault("fg", "red")')),
  met("a helper's stream is stderr by default", defaultingTo("stderr"), PYTHON),
  unmet("a helper's stream is stdout by default", defaultingTo("stdout")),
  met("the class that a launcher runs reports to stderr", launched("fwrite(STDERR, $exception)"), "src/Runner.php"),
  unmet("only the launcher's own checks go to stderr", launched("$output->writeln($exception->getMessage())")),
  unmet("each command ends in a catch that only reports", catching("console.error(error);")),
  met("the reporter sets the status", catching("console.error(error); process.exitCode = 1;"), NODE),
  met("picocli's status is the process's", throwing, JAVA),
  unmet("picocli's status is dropped", dropping),
]);

const readingByte = (name) => go(`${name}()`, "", `func ${name}() { bufio.NewReader(os.Stdin).ReadByte() }`);

rung("ergonomics.cli.1", [
  unmet("it waits for a key", readingByte("waitForKeyPress"), GO),
  met("it reads a byte of piped data", readingByte("skipMarker"), GO),
]);

const withLevel = (command) =>
  python(
    "sort()",
    `sub = parser.add_subparsers()\none = sub.add_parser("${command}", help="Does it")\none.add_argument("--level", help="The log level to use")`,
  );

rung("observability.cli.2", [
  unmet("the level of a command that shows a log", withLevel("logs")),
  met("the level of a command that does the work", withLevel("sort"), PYTHON),
  met(
    "a documented LOGGER_LEVEL",
    [python('level = os.getenv("LOGGER_LEVEL")'), readme("Set `LOGGER_LEVEL`.")],
    PYTHON,
  ),
]);

const withLibrary = (setUp) => {
  const { [GO]: main, ...rest } = go(`import "github.com/acme/tool"\n${setUp}\ntool.Sort(nil)`);
  return [
    rest,
    readme('```go\nimport "github.com/acme/tool"\n```'),
    {
      "go.mod": "module github.com/acme/tool\n\ngo 1.22\n",
      "cmd/tool/main.go": main,
      "sort.go":
        'package tool\nimport "log/slog"\nfunc Sort(logger *slog.Logger) {\nif logger != nil { logger.Info("sorted", "count", 1) }\n}\n',
    },
  ];
};

rung("observability.cli.3", [
  unmet("its library can use slog, which the command never turns on", withLibrary("")),
  met("the command turns slog on", withLibrary("slog.SetDefault(slog.New(handler))"), "cmd/tool/main.go"),
]);

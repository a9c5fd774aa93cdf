import {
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
  rung,
  unknown,
  unmet,
} from "../support-cli.mjs";

const STRAYS = `func run() error {
  if err := load(); err != nil { fmt.Fprintln(os.Stderr, "error: no settings", err) }
  if err := save(); err != nil { fmt.Fprintln(os.Stderr, "error: not saved", err) }
  if err := send(); err != nil { fmt.Fprintln(os.Stderr, "error: not sent", err) }
  return nil
}`;
const endsWith = (print) => go(`if err := run(); err != nil {\n${print}\nos.Exit(1)\n}`, "", STRAYS);

const JVM_MAIN = "src/main/java/acme/Tool.java";
const LOGBACK = "src/main/resources/logback.xml";
const slf4j = (target) => ({
  "build.gradle":
    "plugins { id 'application' }\ndependencies { implementation 'info.picocli:picocli:4.7.6' }\napplication { mainClass = 'acme.Tool' }\n",
  [LOGBACK]: `<configuration>\n<appender name="A" class="ch.qos.logback.core.ConsoleAppender">\n${target}\n</appender>\n</configuration>\n`,
  [JVM_MAIN]: `package acme;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
@Command(name = "tool", description = "Sorts things")
public class Tool {
  private static final Logger LOG = LoggerFactory.getLogger(Tool.class);
  public static void main(String[] args) {
    try { sort(args); } catch (Exception e) { LOG.error("Sorting failed", e); System.exit(1); }
  }
}
`,
});
const serilog = (settings) =>
  csharp(`using Serilog;
      Log.Logger = new LoggerConfiguration().WriteTo.Console(${settings}).CreateLogger();
      try { Sort(); } catch (Exception e) { Log.Error(e, "Sorting failed"); Environment.Exit(1); }`);

const slogTo = (stream) =>
  go(`logger := slog.New(slog.NewTextHandler(os.${stream}, nil))
      if err := run(); err != nil {
        logger.Error("sorting failed", "err", err)
        os.Exit(1)
      }`);
const OTHER_STRAYS = { "run.go": `package main\nimport ("fmt"; "os")\n${STRAYS}\n` };

const checks = (ending) =>
  node(
    ["name", "group", "key"]
      .map((field) => `if (!options.${field}) { console.error("The ${field} is missing"); ${ending} }`)
      .join("\n"),
  );
const catches = (ending) =>
  node(
    ["load", "sort", "save"].map((step) => `${step}().catch((err) => { console.error(err); ${ending} });`).join("\n"),
  );
const onlyLogs = go('if err := serve(); err != nil { slog.Error("stopped", "err", err) }\nstore.Open()');
const PANICS_IN_STORE = {
  "open.go": 'package main\nimport _ "github.com/acme/tool/store"\n',
  "store/store.go": 'package store\nfunc Open() { panic("unreachable") }\n',
};
const EXITS_ELSEWHERE = { "bin/version.js": "export const check = () => process.exit(1);\n" };

for (const id of ["observability.cli.1", "ergonomics.cli.2"])
  rung(id, [
    unmet("main prints the last error to stdout", endsWith("fmt.Println(err)"), GO),
    met("main prints the last error to stderr", endsWith("fmt.Fprintln(os.Stderr, err)"), GO),
    met(
      "only an error of main's set-up goes to stdout",
      go(
        "if err := prepare(); err != nil {\nfmt.Println(err)\nos.Exit(1)\n}\nif run() != nil { os.Exit(1) }",
        "",
        STRAYS,
      ),
      GO,
    ),
    unmet("Logback's console is stdout by default", slf4j(""), LOGBACK),
    met("Logback's console is given stderr", slf4j("<target>System.err</target>"), JVM_MAIN),
    unmet("Serilog's console is stdout by default", serilog(""), CSHARP),
    met("Serilog sends errors to stderr", serilog("standardErrorFromLevel: LogEventLevel.Warning"), CSHARP),
    unmet("main logs the last error to a handler on stdout", [slogTo("Stdout"), OTHER_STRAYS], GO),
    met("main logs the last error to a handler on stderr", slogTo("Stderr"), GO),
    unmet("the command reports errors and returns", [checks("return;"), EXITS_ELSEWHERE], NODE),
    met("the command sets the status and returns", checks("process.exitCode = 1; return;"), NODE),
    unmet("each rejection is printed and forgotten", [catches(""), EXITS_ELSEWHERE], NODE),
    met("each rejection is printed and fails the run", catches("process.exit(1);"), NODE),
    unmet("main only logs, and a package panics on a bug", [onlyLogs, PANICS_IN_STORE]),
    unmet(
      "only the pages that it serves use console.error",
      [
        node('import "../public/page.js";\nconsole.log("error: no input");\nprocess.exit(1);'),
        {
          "public/page.js":
            'console.error("error: one");\nconsole.error("error: two");\nconsole.error("error: three");\n',
        },
      ],
      NODE,
    ),
    met("Cleo's error line", python('io.write_error_line("error: no input")\nsys.exit(1)'), PYTHON),
  ]);

const reader = (print) => `var stdinReader = bufio.NewReader(os.Stdin)
func GetInput(prompt string) string {
  ${print}
  text, _ := stdinReader.ReadString('\\n')
  return text
}`;
const ensures = (otherwise) => `def ensure_terminal():\n    if not sys.stdin.isatty():\n        ${otherwise}`;
const READS = "line, _ := bufio.NewReader(os.Stdin).ReadString(10)";
const ASKS = 'ensure_terminal()\nname = input("Name: ")';

rung("ergonomics.cli.1", [
  unmet(
    "a helper prints the prompt that it is given",
    go('GetInput("Overwrite?")', "", reader("fmt.Print(prompt)")),
    GO,
  ),
  met("a line of data is read", go(`${READS}\nfmt.Println(line)`), GO),
  unmet("the line is compared with yes", go(`${READS}\nif line == "yes" { wipe() }`), GO),
  unmet("the question goes through a helper", go(`show("Wipe it [y/N]")\n${READS}\nwipe(line)`), GO),
  unmet("a line is read with echo off", c("tcsetattr(0, TCSANOW, &quiet);\nfgets(word, 80, stdin);"), C),
  met("code that doesn't parse only names a prompt", [c(""), { "main.h": "@@ ]] promptColour [[ @@\n" }], C),
  unknown("code that doesn't parse reads stdin", [c(""), { "main.h": "@@ ]] fgets(a, 1, stdin) [[ @@\n" }]),
  met("a line is read as data", c("fgets(word, 80, stdin);"), C),
  met("a helper raises without a terminal", python(ASKS, "", ensures('raise OSError("no terminal")')), PYTHON),
  unmet("the helper only returns", python(ASKS, "", ensures("return")), PYTHON),
]);

const REPORTER = "tool/formatters/json_report.py";
const reports = (parameter) => [
  python("print(args.format)", 'parser.add_argument("--format", choices=["text", "json"], help="the output format")'),
  {
    [REPORTER]: `import json\n# Gives stats or names.\ndef render(${parameter}):\n    return json.dumps(${parameter})\n`,
  },
];

rung("observability.cli.3", [
  met("a JSON reporter is handed the run's statistics", reports("stats"), REPORTER),
  unmet("a JSON reporter is handed only names", reports("names")),
]);

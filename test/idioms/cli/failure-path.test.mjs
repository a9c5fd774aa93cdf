import { C, CSHARP, c, csharp, GO, go, met, NODE, node, PYTHON, python, rung, unmet } from "../support-cli.mjs";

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

const checks = (ending) =>
  node(
    ["name", "group", "key"]
      .map((field) => `if (!options.${field}) { console.error("The ${field} is missing"); ${ending} }`)
      .join("\n"),
  );
const EXITS_ELSEWHERE = { "bin/version.js": "export const check = () => process.exit(1);\n" };

for (const id of ["observability.cli.1", "ergonomics.cli.2"])
  rung(id, [
    unmet("main prints the last error to stdout", endsWith("fmt.Println(err)"), GO),
    met("main prints the last error to stderr", endsWith("fmt.Fprintln(os.Stderr, err)"), GO),
    unmet("Logback's console is stdout by default", slf4j(""), LOGBACK),
    met("Logback's console is given stderr", slf4j("<target>System.err</target>"), JVM_MAIN),
    unmet("Serilog's console is stdout by default", serilog(""), CSHARP),
    met("Serilog sends errors to stderr", serilog("standardErrorFromLevel: LogEventLevel.Warning"), CSHARP),
    unmet("the command reports errors and returns", [checks("return;"), EXITS_ELSEWHERE], NODE),
    met("the command sets the status and returns", checks("process.exitCode = 1; return;"), NODE),
    met("Cleo's error line", python('io.write_error_line("error: no input")\nsys.exit(1)'), PYTHON),
  ]);

const reader = (print) => `var stdinReader = bufio.NewReader(os.Stdin)
func GetInput(prompt string) string {
  ${print}
  text, _ := stdinReader.ReadString('\\n')
  return text
}`;
const ensures = (otherwise) => `def ensure_terminal():\n    if not sys.stdin.isatty():\n        ${otherwise}`;
const ASKS = 'ensure_terminal()\nname = input("Name: ")';

rung("ergonomics.cli.1", [
  unmet(
    "a helper prints the prompt that it is given",
    go('GetInput("Overwrite?")', "", reader("fmt.Print(prompt)")),
    GO,
  ),
  met("a helper reads a line of data", go('GetInput("")', "", reader("")), GO),
  unmet("a line is read with echo off", c("tcsetattr(0, TCSANOW, &quiet);\nfgets(word, 80, stdin);"), C),
  met("a line is read as data", c("fgets(word, 80, stdin);"), C),
  met("a helper raises without a terminal", python(ASKS, "", ensures('raise OSError("no terminal")')), PYTHON),
  unmet("the helper only returns", python(ASKS, "", ensures("return")), PYTHON),
]);

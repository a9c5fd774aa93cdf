import { go, met, node, python, rung, unmet } from "../support-cli.mjs";

const clack = (report) =>
  node(`import { log } from "@clack/prompts";
      if (!options.name) { ${report}("A name is needed"); process.exit(1); }
      try { sort(); } catch (err) { ${report}(err.stack); process.exit(1); }`);
const ownError = (destination) =>
  python(
    `try:
          sort()
      except RuntimeError as err:
          traceback.print_exception(err)
          return 2
      except SortError as problem:
          message = problem.args[0]
          print(message${destination})
          return 1`,
    "",
    "import traceback\nclass SortError(Exception):\n    pass",
  );
const toldWhere = (stream) =>
  go(
    `import "github.com/fatih/color"\nif err := run(); err != nil {\nprintError(${stream}, err)\nos.Exit(1)\n}`,
    "",
    "func printError(w io.Writer, problem error) { fmt.Fprintln(w, problem) }",
  );
const delegating = (print) => ({
  "go.mod": "module github.com/acme/tool\n\ngo 1.22\n",
  "main.go": 'package main\nimport "github.com/acme/tool/cmd"\nfunc main() { cmd.Execute() }\n',
  "cmd/root.go": `package cmd
import ("flag"; "fmt"; "os")
func Execute() {
flag.String("name", "", "who to greet")
flag.Parse()
if err := run(); err != nil {\n${print}\nos.Exit(1)\n}
}
func run() error {
fmt.Fprintln(os.Stderr, "Failed to read the cache")
fmt.Fprintln(os.Stderr, "Failed to write the cache")
return nil
}
`,
});

rung("observability.cli.1", [
  unmet("Clack's log is on stdout", clack("log.error")),
  met("the console's error beside Clack", clack("console.error"), "bin/tool.js"),
  unmet("its own errors on stdout, crashes on stderr", ownError("")),
  met("its own errors on stderr", ownError(", file=sys.stderr"), "tool/cli.py"),
  met("a helper that is given stderr", toldWhere("color.Error"), "main.go"),
  unmet("a helper that is given stdout", toldWhere("os.Stdout")),
  unmet("main's delegate ends on stdout", delegating("fmt.Println(err)")),
  met("main's delegate ends on stderr", delegating("fmt.Fprintln(os.Stderr, err)"), "cmd/root.go"),
]);

rung("observability.cli.2", [
  met("a one-letter flag for verbose output", go("", 'flag.Bool("v", false, "Enable verbose output")'), "main.go"),
  unmet("a one-letter flag for the version", go("", 'flag.Bool("v", false, "Print the version")')),
]);

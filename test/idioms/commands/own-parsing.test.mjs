import { go, met, rung, unknown, unmet } from "../support-cli.mjs";
import { CMAKE, CSPROJ, GO_MODULE, inventories, NPM, PYPROJECT } from "./support.mjs";

const described = (manifest, rows) => inventories(manifest, rows, { marksHelp: true });
const MAIN = "int main(int argc, char **argv) { return run(argc, argv); }";

described(CMAKE, [
  [
    "a usage text in macros, where the parsing is by numbered keys",
    {
      "main.cpp": `#define TEXT_DIR _(" -d, --dir=DIR      Where to save files.")
      #define TEXT_SPLIT _(" --split=N          How many connections.\\n" \\
          "                    --max-tries is not changed by it.")
      #define TEXT_COLOR _(" --[no-]color       Paints the output.")
      // usage
      ${MAIN}`,
    },
    ["--color --dir/-d --no-color --split"],
  ],
  [
    "another program's arguments are no usage text",
    {
      "main.cpp": `const char *usage = "git log"
        " --oneline"
        " --graph"
        " --all";
      int main(int argc, char **argv) { if (!strcmp(argv[1], "--fast")) go(); }`,
    },
    ["--fast?"],
  ],
  [
    "subcommands take their help from the usage text, and those it leaves out are hidden",
    {
      "main.cpp": `int main(int argc, char **argv) {
        if (!strcmp(argv[1], "start")) start();
        else if (!strcmp(argv[1], "stop")) stop();
        else if (!strcmp(argv[1], "selftest")) check();
        else if (!strcmp(argv[1], "--port")) port();
        else puts("Usage: tool [start|stop]\\n  start   Starts it\\n --port : Where to listen\\n");
      }`,
    },
    ["--port", "start", "stop?", "(selftest)"],
  ],
  [
    "constants of the program's own option types",
    {
      "main.cpp": `const BoolOption QUIET {"quiet", 'q', "Says less"};
      const IntOption PORT {"port", "Where to listen"};
      const StringOption PROFILE {"profile", "Which settings"};
      const Color RED {"red", 'r'};
      ${MAIN}`,
    },
    ["--port --profile --quiet/-q"],
  ],
]);

described(PYPROJECT, [
  [
    "docopt: the module's docstring",
    {
      "tool.py": `"""Usage: tool [options] <file>

      Options:
        -o FILE --out=FILE  Where to write.
        --speed=<kn>
                  How fast to go.
        --moored
      """
      from docopt import docopt
      def main(): docopt(__doc__)`,
    },
    ["--moored? --out/-o --speed"],
  ],
]);

described(CSPROJ, [
  [
    "Mono.Options",
    {
      "Program.cs": `class Program { static void Main(string[] args) {
        var options = new OptionSet { { "o|out=", "Where to write", v => path = v }, { "trace", v => trace = true } };
        options.Add("q|quiet", "Says less", v => quiet = true);
        names.Add("first", "Ada");
      } }`,
    },
    ["--out/-o --quiet/-q --trace?"],
  ],
]);

described(GO_MODULE, [
  [
    "a table of the program's own command type",
    {
      "main.go": `package main
      import ("os"; "os/exec")
      var allow = &Cmd{Name: "allow", Desc: "Trusts a file", Action: wrap(runAllow)}
      var dump = &Cmd{Name: "dump", Private: true, Action: runDump}
      var shell = exec.Cmd{Path: "sh"}
      func main() { dispatch(os.Args) }`,
    },
    ["allow", "(dump)"],
  ],
]);

described(NPM, [
  [
    "a table of definitions, as command-line-args takes it, beside a list of choices",
    {
      "cli.js": `const optionDefinitions = [{ name: "port", alias: "p", description: "Where to listen" }, { name: "dev", type: Boolean }];
      const themeOptions = [{ name: "dark", description: "For the night" }];
      commandLineArgs(optionDefinitions);`,
    },
    ["--dev? --port/-p"],
  ],
  [
    "util.parseArgs, with the help in a table of its own",
    {
      "cli.js": `import { parseArgs } from "node:util";
      const help = [{ flag: "quiet", description: "Says less" }];
      parseArgs({ options: { quiet: { type: "boolean" } } });`,
    },
    ["--quiet"],
  ],
]);

described({ "CMakeLists.txt": "add_executable(tool main.cpp Add.cpp)\ninstall(TARGETS tool)\n" }, [
  [
    "Qt: a class for each subcommand",
    {
      "main.cpp": `int main(int argc, char **argv) { QCommandLineParser parser; parser.addOption({"debug", "Says more"}); }`,
      "Add.cpp": `const QCommandLineOption Add::Url = QCommandLineOption("url", "Where it is");
      Add::Add() { name = QString("add"); description = QObject::tr("Adds an entry"); }`,
    },
    ["--debug", "add --url"],
  ],
]);

const twoReleases = (row) => ({ ...row, releases: { "v1.0.0": {}, "v1.1.0": {} } });
const comparing = (usage) => ({
  ...CMAKE,
  "README.md": `# tool\n\n\`\`\`sh\ntool ${usage}\n\`\`\`\n`,
  "main.cpp": `int main(int argc, char **argv) {
    if (!strcmp(argv[1], "--all") || !strcmp(argv[1], "--bare") || !strcmp(argv[1], "--color")) run();
  }`,
});

rung("stability.all.4", [
  twoReleases(met("the options that the docs use were compared", comparing("--all --bare --color"), "main.cpp")),
  twoReleases(unknown("most options that the docs use were not found", comparing("--all --depth --edit --force"))),
]);

rung("stability.all.3", [
  met(
    "a diagnostic about a setting",
    go('problems = append(problems, "log-file is deprecated since 2.0, please drop it")'),
    "main.go",
  ),
  unmet("another program's notice is filtered", go('strings.Contains(line, "--old is deprecated, use --new")')),
  unmet("a notice about something else", go('problems = append(problems, "this package is deprecated, use another")')),
]);

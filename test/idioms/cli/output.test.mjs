import {
  AGENT_DOCS,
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

const STATUSES = readme(`## Exit status

      | Code | Meaning |
      |---|---|
      | 0 | Success |
      | 1 | A file is unsorted |
      | 2 | Bad usage |`);
const PYTHON_JSON = 'parser.add_argument("--json", action="store_true", help="print JSON")';
const GO_JSON = 'asJSON := flag.Bool("json", false, "print JSON")';
const printsJson = python("if args.json:\n    print(json.dumps(sort(args.name)))", PYTHON_JSON);
const SCHEMA = '{ "$schema": "https://json-schema.org/draft/2020-12/schema", "type": "object", "properties": {} }';

rung("automation.cli.2", [
  met("doc comments are clap's help", rust("", "/// Reverse the order\n#[arg(short, long)]\nreverse: bool,"), RUST),
  met(
    "positional arguments are left out",
    python("", 'parser.add_argument("source")\nparser.add_argument("target")'),
    PYTHON,
  ),
  met("a hidden option needs none", java("", '@Option(names = "--trace", hidden = true) boolean trace;'), JAVA),
  met(
    "help held in a constant",
    go("", 'flag.Bool("reverse", false, reverseHelp)', 'const reverseHelp = "reverse it"'),
    GO,
  ),
  met("Swift's ArgumentHelp", swift("", '@Flag(help: ArgumentHelp("Reverse the order")) var reverse = false'), SWIFT),
  met("a usage text beside getopt_long", c('puts("Usage: tool\\n  -n, --name NAME  who to greet\\n");'), C),
  unmet("a plain comment is not clap's help", rust("", "// Reverse the order\n#[arg(long)]\nreverse: bool,")),
  unmet("empty usage strings", go("", 'flag.Bool("reverse", false, "")')),
  unmet("a metavar is no help", python("", 'parser.add_argument("--out", metavar="FILE")')),
  unmet(
    "a bare row in OptionParser's table",
    ruby("", '[["--all", "-A", "Show all"], ["--bare", "-b"]].each { |row| opts.on(*row) }'),
  ),
  met(
    "a described table for OptionParser",
    ruby("", '[["--all", "-A", "Show all", lambda { |on| on }]].each { |row| opts.on(*row) }'),
    "exe/tool",
  ),
  unmet("OptionParser's type is no help", ruby("", 'opts.on("-c", "--count N", Integer)')),
  unmet("a bare Clikt flag", kotlin("", 'val reverse by option("-r", "--reverse").flag()')),
  unmet("a bare System.CommandLine option", csharp("", 'root.AddOption(new Option<bool>("--reverse"));')),
]);

rung("automation.cli.3", [
  met(
    "an encoder on stdout",
    [STATUSES, go("if *asJSON { json.NewEncoder(os.Stdout).Encode(sorted(*name)) }", GO_JSON)],
    GO,
  ),
  met(
    "a ValueEnum of formats",
    [
      STATUSES,
      rust(
        `match args.format { Format::Json => println!("{}", serde_json::to_string(&rows).unwrap()), Format::Text => show(&rows) }`,
        "/// How to print\n#[arg(long, value_enum)]\nformat: Format,",
        "#[derive(Clone, clap::ValueEnum)]\nenum Format { Text, Json }",
      ),
    ],
    RUST,
  ),
  met("CSV by default", [STATUSES, python("csv.writer(sys.stdout).writerows(sort(args.name))")], PYTHON),
  met(
    "Ruby's to_json",
    [STATUSES, ruby("puts rows.to_json if options[:json]", 'opts.on("--json", "Print JSON")')],
    RUBY,
  ),
  met(
    "a --format that names JSON in its help",
    [
      STATUSES,
      php(
        "if ($input->getOption('format') === 'json') { $output->writeln(json_encode($rows)); }\nreturn 0;",
        "->addOption('format', null, InputOption::VALUE_REQUIRED, 'The output format (text or json)', 'text')",
      ),
    ],
    PHP,
  ),
  met(
    "JsonSerializer by default",
    [STATUSES, csharp("using System.Text.Json;\nConsole.WriteLine(JsonSerializer.Serialize(Sorter.Rows()));")],
    CSHARP,
  ),
  met(
    "statuses in a man page",
    [
      printsJson,
      { "man/tool.1": '.TH TOOL 1\n.SH "EXIT STATUS"\n.TP\n.B 0\nSuccess.\n.TP\n.B 1\nA file is unsorted.\n' },
    ],
    PYTHON,
  ),
  met(
    "statuses in a sentence",
    [printsJson, readme("It exits with status 0 when all is sorted, 1 when not, and 2 on an error.")],
    PYTHON,
  ),
  met(
    "statuses in reStructuredText",
    [printsJson, { "docs/usage.rst": "Return codes\n============\n\n``0``\n  Success.\n\n``1``\n  Unsorted.\n" }],
    PYTHON,
  ),
  met(
    "an enum of formats in Clikt",
    [STATUSES, kotlin("echo(render(format))", 'val format by option(help = "How to print").choice("text", "json")')],
    KOTLIN,
  ),
  met(
    "a Swift --json flag",
    [
      STATUSES,
      swift("if json { print(try JSONEncoder().encode(rows)) }", '@Flag(help: "Print JSON") var json = false'),
    ],
    SWIFT,
  ),
  met(
    "statuses in the help's epilogue",
    node(
      "console.log(options.json ? JSON.stringify(rows) : rows);",
      '.option("--json", "print JSON").addHelpText("after", "Exit codes:\\n  0  sorted\\n  1  unsorted\\n  2  bad usage")',
    ),
    NODE,
  ),
  unmet("HTTP statuses are not exit statuses", [printsJson, readme("## Status codes\n\n- 200: found\n- 404: missing")]),
  unmet("--json names the input", [
    STATUSES,
    python(
      "print(len(json.load(open(args.json))))",
      'parser.add_argument("--json", help="read the input from this JSON file")',
    ),
  ]),
  unmet("JSON goes only to the settings file", [
    STATUSES,
    node(`import fs from "node:fs";
      fs.writeFileSync(".toolrc", JSON.stringify(options));
      console.log("Saved");`),
  ]),
  unmet("--format chooses an image type", [
    STATUSES,
    go("render(*format)", 'format := flag.String("format", "png", "output format: png or jpeg")'),
  ]),
  unmet("a numbered list that says exit", [
    printsJson,
    readme("If git fails, check its output.\n\n1. Install\n2. Run\n3. Exit the editor"),
  ]),
]);

rung("automation.cli.4", [
  met(
    "a JSON Schema of the report",
    [printsJson, { "schemas/report.schema.json": SCHEMA }],
    "schemas/report.schema.json",
  ),
  met(
    "an XSD of the XML output",
    [
      java("", '@Option(names = "--xml", description = "Print the report as XML") boolean xml;'),
      {
        "src/main/resources/report.xsd":
          '<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:element name="report"/></xs:schema>',
      },
    ],
    "src/main/resources/report.xsd",
  ),
  met(
    "an MCP mode",
    node(
      `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
      const server = new McpServer({ name: "tool", version: "1" });
      if (options.mcp) server.registerTool("sort", { inputSchema: {} }, sort);`,
      '.option("--mcp", "serve MCP on stdio")',
    ),
    NODE,
  ),
  unmet("the schema of the settings file", [printsJson, { "schemas/config.schema.json": SCHEMA }]),
  unmet("a schema among test data", [printsJson, { "tests/data/output.schema.json": SCHEMA }]),
  unmet(
    "an MCP client",
    node(`import { Client } from "@modelcontextprotocol/sdk/client/index.js";
      await new Client({ name: "tool" }).listTools();`),
  ),
]);

const JSON_ERROR = 'if args.json and failed():\n    print(json.dumps({"error": "unsorted"}))\n    sys.exit(1)\n';
const goJsonError = (imports, rest) =>
  go(
    `${imports}
      if err := run(*name); err != nil && *asJSON {
        json.NewEncoder(os.Stdout).Encode(map[string]string{"error": err.Error()})
      }
      ${rest}`,
    GO_JSON,
  );

rung("ergonomics.cli.3", [
  met("JSON errors, and no colour at all", [STATUSES, python(JSON_ERROR, PYTHON_JSON)], "README.md"),
  met(
    "fatih/color checks the terminal itself",
    [STATUSES, goJsonError('import "github.com/fatih/color"', 'color.Green("done")')],
    "README.md",
  ),
  met(
    "chalk checks the terminal itself",
    [
      STATUSES,
      node(
        `import chalk from "chalk";
      try { sort(); } catch (error) {
        console.error(options.json ? JSON.stringify({ error: error.message }) : chalk.red(error.message));
      }`,
        '.option("--json", "print JSON")',
      ),
    ],
    "README.md",
  ),
  met(
    "serde_json's json! with an error",
    [
      STATUSES,
      rust(
        `use serde_json::json;
      if let Err(e) = run() { if args.json { eprintln!("{}", json!({ "error": e.to_string() })); } }`,
        "/// Print JSON\n#[arg(long)]\njson: bool,",
      ),
    ],
    "README.md",
  ),
  met(
    "escapes behind isatty",
    [STATUSES, python(`${JSON_ERROR}if sys.stdout.isatty():\n    print("\\033[32mdone\\033[0m")`, PYTHON_JSON)],
    "README.md",
  ),
  unmet("escapes that are always written", [STATUSES, goJsonError("", 'fmt.Println("\\x1b[32mdone\\x1b[0m")')]),
  unmet("colorama's constants without init", [
    STATUSES,
    python(`from colorama import Fore\n${JSON_ERROR}print(Fore.GREEN + "done")`, PYTHON_JSON),
  ]),
  unmet("only one failure status", [
    readme("## Exit status\n\n- 0: success\n- 1: failure"),
    python(JSON_ERROR, PYTHON_JSON),
  ]),
  unmet("errors stay prose in JSON mode", [
    STATUSES,
    go("if err := json.NewEncoder(os.Stdout).Encode(rows); err != nil { log.Fatal(err) }", GO_JSON),
  ]),
  unmet("chalk forced to a level", [
    STATUSES,
    node(
      'import { Chalk } from "chalk";\nconst chalk = new Chalk({ level: 3 });\ntry { sort(); } catch (error) { console.error(options.json ? JSON.stringify({ error: error.message }) : chalk.red(error.message)); }',
      '.option("--json", "print JSON")',
    ),
  ]),
]);

const GO_TIMEOUT = 'flag.Duration("timeout", time.Minute, "give up after this long")';

rung("ergonomics.cli.4", [
  met(
    "--dry-run and --timeout",
    [
      AGENT_DOCS,
      go("if !*dry { os.RemoveAll(*name) }", `dry := flag.Bool("dry-run", false, "only show")\n${GO_TIMEOUT}`),
    ],
    GO,
  ),
  met(
    "nothing is changed, and --max-count limits",
    [AGENT_DOCS, c('puts("a");', "{\"max-count\", required_argument, 0, 'm'}, ")],
    C,
  ),
  met(
    "--noop and --limit, with Copilot's instructions",
    [
      { ".github/copilot-instructions.md": AGENT_DOCS["AGENTS.md"] },
      ruby(
        "File.delete(options[:name]) unless options[:noop]",
        'opts.on("--noop", "Show what would be removed")\nopts.on("--limit N", "At most N files")',
      ),
    ],
    RUBY,
  ),
  met(
    "--what-if, with a Cursor rule",
    [
      { ".cursor/rules/project.mdc": AGENT_DOCS["AGENTS.md"] },
      csharp(
        'using System.IO;\nFile.Delete("out");',
        'root.AddOption(new Option<bool>("--what-if", "Show what would happen"));\nroot.AddOption(new Option<int>("--timeout", "Seconds to wait"));',
      ),
    ],
    CSHARP,
  ),
  unmet("removes a tree with no dry run", [
    AGENT_DOCS,
    python("shutil.rmtree(args.name)", 'parser.add_argument("--timeout", help="seconds")'),
  ]),
  unmet("--dry-run is only passed to git", [
    AGENT_DOCS,
    go('exec.Command("git", "clean", "--dry-run").Run()\nos.RemoveAll(*name)', GO_TIMEOUT),
  ]),
  unmet("sends a DELETE with no dry run", [
    AGENT_DOCS,
    node(
      'await fetch(`https://example.org/items/${options.name}`, { method: "DELETE" });',
      '.option("--timeout <ms>", "wait this long")',
    ),
  ]),
  unmet("the timeout is fixed in the code", [
    AGENT_DOCS,
    python("import requests\nprint(requests.get(args.name, timeout=10).text)"),
  ]),
  unmet("fs::remove_dir_all", [
    AGENT_DOCS,
    rust("std::fs::remove_dir_all(&args.name).unwrap();", "/// Seconds to wait\n#[arg(long)]\ntimeout: u64,"),
  ]),
  unmet("Files.delete", [
    AGENT_DOCS,
    java(
      "import java.nio.file.Files;\nFiles.delete(Path.of(name));",
      '@Option(names = "--timeout", description = "Seconds") int timeout;',
    ),
  ]),
  unmet("FileManager's removeItem", [
    AGENT_DOCS,
    swift("try FileManager.default.removeItem(atPath: name)", '@Option(help: "Seconds") var timeout: Int'),
  ]),
  unmet("PHP's unlink", [
    AGENT_DOCS,
    php(
      "unlink($input->getOption('name'));\nreturn 0;",
      "->addOption('timeout', null, InputOption::VALUE_REQUIRED, 'Seconds')",
    ),
  ]),
  unmet("pathlib's unlink", [
    AGENT_DOCS,
    python("from pathlib import Path\nPath(args.name).unlink()", 'parser.add_argument("--timeout", help="seconds")'),
  ]),
]);

// Skeletons of command-line programs. Each gives its files, and a row names the one to cite.
import { cargo, goMod, versions } from "./manifests.mjs";

export { rung, scanFiles } from "./rows.mjs";

export const met = (name, files, cited) => ({ name, files, cited, verdict: "met" });
export const unmet = (name, files, cited) => ({ name, files, cited, verdict: "unmet" });
export const unknown = (name, files) => ({ name, files, verdict: "unknown" });
export const inapplicable = (name, files) => ({ name, files, verdict: "n/a" });
export const tagged = (tags, row) => ({ ...row, releases: Object.fromEntries(tags.map((tag) => [tag, {}])) });

const MARGIN = " ".repeat(6);

/** Text without the margin that its later lines have in a test file, when all of them have it. */
export function text(written) {
  const [, ...rest] = written.split("\n");
  const hasMargin = rest.every((line) => line === "" || line.startsWith(MARGIN));
  return `${hasMargin ? written.replaceAll(`\n${MARGIN}`, "\n") : written}\n`;
}

const IMPORT = /^(?:import |from \S+ import |use |using [\w.]+;|require ["']|#include )/;

/** A snippet's import lines, and its other lines. */
export function hoisted(snippet) {
  const lines = text(snippet).split("\n");
  return [lines.filter((line) => IMPORT.test(line)).join("\n"), lines.filter((line) => !IMPORT.test(line)).join("\n")];
}

const GO_STANDARD =
  "bufio context encoding/csv encoding/json errors flag fmt log log/slog net/http os os/exec strings time";
const PYTHON_STANDARD = "argparse csv getpass json logging os shutil subprocess sys time warnings";
const usedIn = (source, modules) =>
  modules.split(" ").filter((module) => new RegExp(`(?<![\\w.])${module.split("/").at(-1)}\\.`).test(source));

export const readme = (body) => ({ "README.md": `# tool\n\nSorts things.\n\n${text(body)}` });
export const shellBlock = (commands) => readme(`## Install\n\n\`\`\`sh\n${commands}\n\`\`\``);
export const workflow = (...steps) => ({
  ".github/workflows/ci.yml": `on: push\njobs:\n  main:\n    runs-on: ubuntu-latest\n    steps:\n${steps
    .map((step) => `      - ${step.replaceAll("\n", "\n        ")}\n`)
    .join("")}`,
});
export const CI = ".github/workflows/ci.yml";
export const AGENT_DOCS = {
  "AGENTS.md": "# Working on tool\n\nRun the tests before each commit. Keep modules small.\n",
};

// Each function below makes a command named `tool` with a `--name` option, in the file named by the constant beside
// it. It takes the body of the main function, further option declarations, and top-level code.

export const GO = "main.go";
export function go(body, options = "", top = "") {
  const [imports, rest] = hoisted(body);
  const code = `${top}\nfunc main() {\nname := flag.String("name", "", "who to greet")\n${options}\nflag.Parse()\n${rest}}\n`;
  const standard = usedIn(code, GO_STANDARD).map((path) => `import "${path}"\n`);
  const required = [...imports.matchAll(/"(\w+\.[^"]+)"/g)].map(([, path]) => path);
  return {
    "go.mod": goMod("tool", required),
    [GO]: `package main\n${standard.join("")}${imports}\n${code}`,
  };
}

export const RUST = "src/main.rs";
export function rust(body, options = "", top = "") {
  const [imports, rest] = hoisted(body);
  const crates = new Set(["clap", ...[...imports.matchAll(/^use (?!std|crate)(\w+)/gm)].map(([, name]) => name)]);
  return {
    "Cargo.toml": cargo("tool", [...crates]),
    [RUST]: `use clap::Parser;\n${imports}\n/// Sorts things\n#[derive(Parser)]\nstruct Args {\n/// Who to greet\n#[arg(long)]\nname: String,\n${options}\n}\n${top}\nfn main() {\nlet args = Args::parse();\n${rest}}\n`,
  };
}

export const PYTHON = "tool/cli.py";
export function python(body, options = "", top = "") {
  const [imports, rest] = hoisted(body);
  const main = [
    'parser = argparse.ArgumentParser(description="Sorts things")',
    'parser.add_argument("--name", help="who to greet")',
    `${options}\nargs = parser.parse_args()\n${rest}`,
  ].join("\n");
  const standard = usedIn(main + top, PYTHON_STANDARD).map((name) => `import ${name}\n`);
  return {
    "pyproject.toml": '[project]\nname = "tool"\nversion = "1.0.0"\n\n[project.scripts]\ntool = "tool.cli:main"\n',
    "tool/__init__.py": "",
    [PYTHON]: `${standard.join("")}${imports}\n${text(top)}\ndef main():\n${main.replace(/^(?=.)/gm, "    ")}`,
  };
}

export const NODE = "bin/tool.js";
export function node(body, options = "", manifest = {}) {
  const [imports, rest] = hoisted(body);
  const names = ["commander", ...[...imports.matchAll(/"(?!node:|\.)([^"]+)"/g)].map(([, name]) => name)];
  const basics = { name: "tool", version: "1.0.0", type: "module", bin: { tool: NODE }, dependencies: versions(names) };
  return {
    "package.json": JSON.stringify({ ...basics, ...manifest }, null, 2),
    [NODE]: `#!/usr/bin/env node\nimport { program } from "commander";\n${imports}\nprogram.description("Sorts things").option("--name <name>", "who to greet")${options}.action(async (options) => {\n${rest}});\nprogram.parse();\n`,
  };
}

export const RUBY = "exe/tool";
export function ruby(body, options = "") {
  return {
    "tool.gemspec":
      'Gem::Specification.new do |s|\n  s.name = "tool"\n  s.bindir = "exe"\n  s.executables = ["tool"]\nend\n',
    [RUBY]: `#!/usr/bin/env ruby\nrequire "optparse"\noptions = {}\nOptionParser.new do |opts|\nopts.on("--name NAME", "Who to greet")\n${options}\nend.parse!(into: options)\n${text(body)}`,
  };
}

export const PHP = "src/SortCommand.php";
export function php(body, options = "") {
  const [imports, rest] = hoisted(body);
  const used = ["Command\\Command", "Input\\InputInterface", "Input\\InputOption", "Output\\OutputInterface"];
  const manifest = { name: "acme/tool", bin: ["bin/tool"], require: { "symfony/console": "^7" } };
  return {
    "composer.json": JSON.stringify({ ...manifest, autoload: { "psr-4": { "Tool\\": "src/" } } }, null, 2),
    "bin/tool":
      "#!/usr/bin/env php\n<?php\nuse Symfony\\Component\\Console\\Application;\n$app = new Application('tool');\n$app->add(new Tool\\SortCommand());\n$app->run();\n",
    [PHP]: `<?php\nnamespace Tool;\n${used.map((name) => `use Symfony\\Component\\Console\\${name};\n`).join("")}${imports}
class SortCommand extends Command {
protected function configure(): void { $this->setName('sort')->setDescription('Sorts things')->addOption('name', null, InputOption::VALUE_REQUIRED, 'Who to greet')${options}; }
protected function execute(InputInterface $input, OutputInterface $output): int {\n${rest}}\n}\n`,
  };
}

export const JAVA = "src/main/java/acme/Tool.java";
export function java(body, options = "") {
  const [imports, rest] = hoisted(body);
  return {
    "build.gradle":
      "plugins { id 'application' }\ndependencies { implementation 'info.picocli:picocli:4.7.6' }\napplication { mainClass = 'acme.Tool' }\n",
    [JAVA]: `package acme;\nimport java.util.concurrent.Callable;\nimport picocli.CommandLine;\nimport picocli.CommandLine.Command;\nimport picocli.CommandLine.Option;\n${imports}
@Command(name = "tool", description = "Sorts things")
public class Tool implements Callable<Integer> {
@Option(names = "--name", description = "Who to greet") String name;\n${options}
public Integer call() throws Exception {\n${rest}return 0;\n}
public static void main(String[] args) { System.exit(new CommandLine(new Tool()).execute(args)); }\n}\n`,
  };
}

export const KOTLIN = "src/main/kotlin/Main.kt";
export function kotlin(body, options = "") {
  const [imports, rest] = hoisted(body);
  return {
    "build.gradle.kts":
      'plugins { application }\ndependencies { implementation("com.github.ajalt.clikt:clikt:4.4.0") }\napplication { mainClass.set("MainKt") }\n',
    [KOTLIN]: `import com.github.ajalt.clikt.core.CliktCommand\nimport com.github.ajalt.clikt.parameters.options.*\n${imports}
class Tool : CliktCommand(help = "Sorts things") {
val name by option(help = "Who to greet")\n${options}
override fun run() {\n${rest}}\n}
fun main(args: Array<String>) = Tool().main(args)\n`,
  };
}

export const CSHARP = "Program.cs";
export function csharp(body, options = "", properties = "") {
  const [imports, rest] = hoisted(body);
  return {
    "tool.csproj": `<Project Sdk="Microsoft.NET.Sdk">\n<PropertyGroup><OutputType>Exe</OutputType>${properties}</PropertyGroup>\n<ItemGroup><PackageReference Include="System.CommandLine" Version="2.0.0" /></ItemGroup>\n</Project>\n`,
    [CSHARP]: `using System;\nusing System.CommandLine;\n${imports}\nvar root = new RootCommand("Sorts things");\nroot.AddOption(new Option<string>("--name", "Who to greet"));\n${options}\nroot.SetHandler(() => {\n${rest}});\nreturn root.Invoke(args);\n`,
  };
}

export const SWIFT = "Sources/tool/Tool.swift";
export function swift(body, options = "") {
  const [imports, rest] = hoisted(body);
  return {
    "Package.swift":
      'import PackageDescription\nlet package = Package(name: "tool", targets: [.executableTarget(name: "tool")])\n',
    [SWIFT]: `import ArgumentParser\nimport Foundation\n${imports}\n@main\nstruct Tool: ParsableCommand {\nstatic let configuration = CommandConfiguration(abstract: "Sorts things")\n@Option(help: "Who to greet") var name: String\n${options}\nfunc run() throws {\n${rest}}\n}\n`,
  };
}

export const C = "main.c";
export function c(body, options = "") {
  const [imports, rest] = hoisted(body);
  return {
    "CMakeLists.txt": "project(tool C)\nadd_executable(tool main.c)\ninstall(TARGETS tool)\n",
    [C]: `#include <getopt.h>\n#include <stdio.h>\n${imports}\nstatic struct option options[] = {{"name", required_argument, 0, 'n'}, ${options}{0, 0, 0, 0}};\nint main(int argc, char **argv) {\nint opt = getopt_long(argc, argv, "n:", options, NULL);\n${rest}return 0;\n}\n`,
  };
}

import { expect, test } from "vitest";
import { scan } from "../../dist/index.js";
import { makeRepository } from "../support/repository.mjs";

process.env.LADDERSCAN_DEBUG = "1";

const inC = (source) => ({ "CMakeLists.txt": "add_executable(tool main.c)\ninstall(TARGETS tool)", "main.c": source });
const inRust = (source) => ({ "Cargo.toml": '[package]\nname = "tool"', "src/main.rs": source });
const inRuby = (executable, source) => ({
  "tool.gemspec": 'Gem::Specification.new { |s| s.name = "tool"; s.bindir = "exe"; s.executables = ["tool"] }',
  "exe/tool": `#!/usr/bin/env ruby\nrequire "tool"\n${executable}`,
  "lib/tool.rb": source,
});
const onJvm = (main, path, source) => ({
  "build.gradle.kts": `plugins { application }\napplication { mainClass.set("${main}") }`,
  [path]: source,
});

/** Each command's options as `--long/-s`, with hidden ones in brackets and `?` after those without help. */
const programs = {
  "comparisons with literals, where the help text decides what is hidden": [
    inC(`int main(int argc, char **argv) {
      if (!strcmp(argv[1], "-q") || strcmp(argv[1], "--quiet") == 0) quiet = 1;
      else if (!strcmp(argv[1], "--color")) color = 1;
      else if (!strcmp(argv[1], "--dump")) dump = 1;
      else puts("Usage: tool\\n  -q, --quiet  say less\\n  --color  paint\\n");
      execlp("git", "git", "--no-pager", NULL); }`),
    { "": "--quiet/-q --color (--dump?)" },
  ],
  "a matching function with a long and a short name": [
    inC(`static int is_option(char *arg, char short_name, char *long_name) { return !strcmp(arg + 2, long_name); }
      int main(int argc, char **argv) { if (is_option(argv[1], 's', "slurp") || is_option(argv[1], 0, "tab")) run(); }`),
    { "": "--slurp/-s? --tab?" },
  ],
  "a type for each option": [
    inRust(`struct Count;
      impl Flag for Count {
        fn name_long(&self) -> &'static str { "count" }
        fn name_short(&self) -> Option<u8> { Some(b'c') }
        fn name_negated(&self) -> Option<&'static str> { Some("no-count") }
        fn doc_short(&self) -> &'static str { "Count matches." }
      }
      fn main() { parse(std::env::args()); }`),
    { "": "--count/-c (--no-count)" },
  ],
  "a switch on the first argument": [
    {
      "go.mod": "module example.org/tool",
      "main.go": `package main
        import "os"
        func main() { switch os.Args[1] { case "add": add()
          case "list", "ls": list() } }
        func add() { if os.Args[2] == "--force" { force() } }`,
    },
    { "": "", add: "--force?", list: "" },
  ],
  getopt_long: [
    inC(`static struct option options[] = { {"output", required_argument, 0, 'o'}, {"tree", no_argument, 0, 't'}, {0, 0, 0, 0} };
      int main(int argc, char **argv) { getopt_long(argc, argv, "o:x", options, NULL); }`),
    { "": "--output/-o? --tree? /-x?" },
  ],
  QCommandLineParser: [
    {
      "CMakeLists.txt": "add_executable(tool main.cpp)\ninstall(TARGETS tool)",
      "main.cpp": `int main() { QCommandLineParser parser;
        QCommandLineOption force(QStringList() << "f" << "force", QObject::tr("Overwrite."));
        parser.addOptions({{"dir", "Where to write.", "path"}}); }`,
    },
    { "": "--force/-f --dir" },
  ],
  "swift-argument-parser": [
    {
      "Package.swift": 'let package = Package(name: "tool", targets: [.executableTarget(name: "tool")])',
      "Sources/tool/Tool.swift": `import ArgumentParser
        @main struct Tool: ParsableCommand {
          static let configuration = CommandConfiguration(subcommands: [CleanUp.self])
        }
        struct Shared: ParsableArguments { @Flag(inversion: .prefixedNo, help: "Paint.") var color = true }
        struct CleanUp: ParsableCommand {
          @OptionGroup var shared: Shared
          @Option(name: [.short, .customLong("out")], help: "Where.") var outputPath: String
          @Flag(help: .hidden) var dumpState = false
        }`,
    },
    { "": "", "clean-up": "--out/-o (--dump-state?) --color --no-color" },
  ],
  picocli: [
    onJvm(
      "Tool",
      "src/main/java/Tool.java",
      `import picocli.CommandLine;
      @Command(name = "tool", subcommands = {Tool.Add.class}) class Tool {
        @Option(names = {"-v", "--verbose"}, description = "Say more.") boolean verbose;
        @Command(name = "add") static class Add { @Mixin Shared shared; }
        @Command void list(@Option(names = "--all", hidden = true) boolean all) {}
        public static void main(String[] args) { new CommandLine(new Tool()).execute(args); } }
      class Shared { @Option(names = "--cache", negatable = true, description = "Reuse.") boolean cache; }`,
    ),
    { "": "--verbose/-v", add: "--cache --no-cache", list: "(--all?)" },
  ],
  Clikt: [
    onJvm(
      "MainKt",
      "src/main/kotlin/Main.kt",
      `import com.github.ajalt.clikt.core.CliktCommand
      class Tool : CliktCommand() {
        val dryRun by option(help = "Change nothing.").flag()
      }
      class AddCommand : CliktCommand(help = "Adds.") {
        val count by option("-n", "--count").int().help("How many.")
      }
      fun main(args: Array<String>) = Tool().subcommands(AddCommand()).main(args)`,
    ),
    { "": "--dry-run", add: "--count/-n" },
  ],
  "System.CommandLine": [
    {
      "tool.csproj":
        '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><OutputType>Exe</OutputType></PropertyGroup></Project>',
      "Program.cs": `using System.CommandLine;
        var force = new Option<bool>("--force", "-f") { Description = "Overwrite." };
        var root = new RootCommand("A tool") { new Command("add", "Adds.") { force } };
        root.Subcommands.Add(new ListCommand());
        return root.Parse(args).Invoke();
        class ListCommand : Command {
          public ListCommand() : base("list", "Lists.") { AddOption(new Option<int>("--depth", "How deep.") { IsHidden = true }); }
        }`,
    },
    { "": "", add: "--force/-f", list: "(--depth)" },
  ],
  Thor: [
    inRuby(
      "Tool::Cli::Main.start(ARGV)",
      `module Tool::Cli
        class Base < Thor
        end
      end
      class Tool::Cli::Remote < Tool::Cli::Base
        desc "add NAME", "Adds"
        option :dry_run, type: :boolean, aliases: "-n", desc: "Change nothing"
        def add(name); end
        def helper; end
      end
      class Tool::Cli::Main < Tool::Cli::Base
        class_option :config, desc: "File"
        desc "remote", "Manages remotes"
        subcommand "remote", Tool::Cli::Remote
      end`,
    ),
    { "": "--config", remote: "", "remote add": "--dry-run/-n --no-dry-run" },
  ],
  OptionParser: [
    inRuby(
      "Tool.new.run",
      `class Tool
        def run
          OptionParser.new { |o| o.on("-p", "--port PORT", "Where"); o.on("--[no-]color") }.parse!
          socket.on("close") { stop }
        end
      end`,
    ),
    { "": "--port/-p --color? --no-color?" },
  ],
  "Symfony Console": [
    {
      "composer.json": '{ "name": "a/tool", "bin": ["bin/tool"], "autoload": { "psr-4": { "": "src/" } } }',
      "bin/tool": "#!/usr/bin/env php\n<?php use Symfony\\Component\\Console\\Application; (new Application())->run();",
      "src/Clear.php": `<?php use Symfony\\Component\\Console\\Command\\Command;
        #[AsCommand(name: 'cache:clear')] class Clear extends Command {
          function configure() { $this->addOption('all', 'a', InputOption::VALUE_NONE, 'Everything'); } }`,
    },
    { "": "", "cache:clear": "--all/-a" },
  ],
};

async function commandsOf(files) {
  const unindented = Object.entries(files).map(([path, text]) => [path, text.replace(/^ +/gm, "")]);
  const { clis } = await scan(makeRepository(Object.fromEntries(unindented)), { only: ["portability"], cache: false });
  return clis[0]?.commands ?? [];
}

function spelled({ long, short, help, hidden }) {
  const text = `${long ?? ""}${short ? `/${short}` : ""}${help ? "" : "?"}`;
  return hidden ? `(${text})` : text;
}

test.each(Object.entries(programs))("reads %s", async (_, [files, expected]) => {
  const commands = (await commandsOf(files)).map(({ path, options }) => [
    path.join(" "),
    options.map(spelled).join(" "),
  ]);
  expect(Object.fromEntries(commands)).toEqual(expected);
});

test("options that are only passed to another program are not a program's own", async () => {
  const files = inRust('fn main() { Command::new("git").args(["--no-pager", "--bare"]).args(std::env::args()); }');
  expect((await commandsOf(files)).flatMap(({ options }) => options)).toEqual([]);
});

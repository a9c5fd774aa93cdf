import { CSPROJ, GO_MODULE, GRADLE, inventories, NPM } from "./support.mjs";

const JAVA_MAIN = "src/main/java/acme/Tool.java";
const MAIN = "public static void main(String[] args) { run(args); }";

inventories(GRADLE, [
  [
    "JCommander: a delegate, a base class, and commands named by annotation or when they are added",
    {
      [JAVA_MAIN]: `package acme;
      import com.beust.jcommander.JCommander;
      public class Tool { public static void main(String[] args) {
        JCommander.newBuilder().addObject(new Settings()).addCommand("rm", new Remove()).addCommand(new Add()).build().parse(args);
      } }`,
      "src/main/java/acme/Settings.java": `package acme;
      import com.beust.jcommander.*;
      class Common { @Parameter(names = "--debug", hidden = true) boolean debug; }
      class Network { @Parameter(names = {"-p", "--port"}, description = "Where to listen") int port; }
      public class Settings extends Common {
        @Parameter(description = "files") List<String> files;
        @ParametersDelegate Network network = new Network();
        String notAnOption;
      }
      @Parameters(commandNames = "add", commandDescription = "Adds") class Add { @Parameter(names = "--all") boolean all; }
      @Parameters(commandDescription = "Lists") class Show { public String name() { return "ls"; } }
      @Parameters(commandDescription = "Removes") class Remove { @Parameter(names = "--force") boolean force; }`,
    },
    ["(--debug) --port/-p", "add --all", "ls", "rm --force"],
  ],
  [
    "args4j: aliases, and a neighbour with a main of its own",
    {
      [JAVA_MAIN]: `package acme;
      import org.kohsuke.args4j.Option;
      public class Tool { @Option(name = "--out", aliases = {"-o"}, usage = "Where to write") File out; @Argument String input; ${MAIN} }`,
      "src/main/java/acme/Bench.java": `package acme;
      import org.kohsuke.args4j.Option;
      public class Bench { @Option(name = "--rounds") int rounds; @Option(name = "--warm") int warm; ${MAIN} }`,
    },
    ["--out/-o"],
  ],
  [
    "Airline: a class for each command",
    {
      [JAVA_MAIN]: `package acme;
      import io.airlift.airline.Command;
      public class Tool { ${MAIN}
        @Command(name = "add", description = "Adds") static class Add { @Option(name = {"-i", "--interactive"}) boolean ask; }
        @Command(name = "gc", hidden = true) static class Collect {}
      }`,
    },
    ["add --interactive/-i", "(gc)"],
  ],
  [
    "Aesh: group commands and a mixin",
    {
      [JAVA_MAIN]: `package acme;
      import org.aesh.command.CommandDefinition;
      @CommandDefinition(name = "tool", groupCommands = { Tool.Run.class })
      public class Tool { ${MAIN}
        static class Shared { @Option(shortName = 'o') boolean offline; }
        @CommandDefinition(name = "run") static class Run { @Mixin Shared shared; @Argument String script; }
      }`,
    },
    ["run --offline/-o"],
  ],
  [
    "kotlinx-cli: locals and a subcommand",
    {
      "src/main/kotlin/acme/Tool.kt": `package acme
      import kotlinx.cli.*
      class Sum : Subcommand("sum", "Adds up") {
        val invert by option(ArgType.Boolean, "negate", "n", "Negates the result").default(false)
      }
      fun main(args: Array<String>) {
        val parser = ArgParser("tool")
        val output by parser.option(ArgType.String, shortName = "o", description = "Where to write")
        parser.parse(args)
      }`,
    },
    ["--output/-o", "sum --negate/-n"],
  ],
]);

inventories(CSPROJ, [
  [
    "CommandLineParser: verbs with shared options, and a name taken from the property",
    {
      "Program.cs": `using CommandLine;
      class Shared { [Option('v', "verbose", HelpText = "Says more")] public bool Verbose { get; set; } }
      [Verb("add", HelpText = "Adds")] class Add : Shared {
        [Option(Hidden = true)] public bool DryRun { get; set; }
        [Value(0)] public string Path { get; set; }
      }
      [Verb("list")] class List {}
      class Program { static void Main(string[] args) { Parser.Default.ParseArguments<Add, List>(args); } }`,
    },
    ["add (--dryrun) --verbose/-v", "list"],
  ],
  [
    "Spectre.Console.Cli: settings classes and branches",
    {
      "Program.cs": `using Spectre.Console.Cli;
      var app = new CommandApp();
      app.Configure(config => {
        config.AddBranch("package", package => { package.AddCommand<AddPackage>("add").WithDescription("Adds one"); });
        config.AddCommand<Dump>("dump").IsHidden();
      });
      app.Run(args);
      class AddSettings : CommandSettings {
        [CommandOption("-s|--source <URL>")] [Description("Where from")] public string Source { get; set; }
        [CommandArgument(0, "<NAME>")] public string Name { get; set; }
      }
      class AddPackage : AsyncCommand<AddSettings> {}
      class Dump : Command {}`,
    },
    ["package", "package add --source/-s", "(dump)"],
  ],
  [
    "CommandLineUtils: subcommands by attribute",
    {
      "Program.cs": `using McMaster.Extensions.CommandLineUtils;
      [Command(Name = "other-name")] [Subcommand(typeof(PushCommand))]
      class Program {
        [Option("-C <DIR>", "Where to run", CommandOptionType.SingleValue)] public string Folder { get; }
        static int Main(string[] args) => CommandLineApplication.Execute<Program>(args);
      }
      class PushCommand { [Option(Description = "Sends nothing")] public bool DryRun { get; } }`,
    },
    ["-C", "push --dry-run"],
  ],
  [
    "CliFx: a command of two words, declared before its group",
    {
      "Program.cs": `using CliFx.Attributes;
      [Command("book add")] class Add : ICommand { [CommandOption("title", 't')] public string Title { get; init; } }
      [Command("book", Description = "Shows books")] class Book : ICommand { [CommandOption("all")] public bool All { get; init; } }
      class Program { static void Main() { new CliApplicationBuilder().Build().RunAsync(); } }`,
    },
    ["book --all", "book add --title/-t"],
  ],
]);

const tag = (text) => `\`${text}\``;

inventories(GO_MODULE, [
  [
    "go-flags: an unnamed struct with a group and commands",
    {
      "main.go": `package main
      import "github.com/jessevdk/go-flags"
      type Serve struct { Port int ${tag('long:"port" description:"Where to listen"')} }
      type Purge struct { All bool ${tag('long:"all"')} }
      var opts struct {
        Verbose bool ${tag('short:"v" long:"verbose"')}
        Log struct { File string ${tag('long:"log-file" hidden:"true"')} } ${tag('group:"Logging"')}
        Serve Serve ${tag('command:"serve"')}
        Cache string ${tag('json:"cache"')}
      }
      func main() {
        parser := flags.NewParser(&opts, flags.Default)
        parser.AddCommand("purge", "Purges", "", &Purge{})
        parser.Parse()
      }`,
    },
    ["(--log-file) --verbose/-v", "serve --port", "purge --all"],
  ],
  [
    "go-arg: derived names, positionals and a subcommand",
    {
      "main.go": `package main
      import "github.com/alexflint/go-arg"
      type Push struct { Force bool ${tag('arg:"-f" help:"Overwrites"')}; Remote string ${tag('arg:"positional"')} }
      type Args struct { Push *Push ${tag('arg:"subcommand:push"')}; Jobs int ${tag('arg:"--workers,env:JOBS"')}; Skip int ${tag('arg:"-"')} }
      func main() { var args Args; arg.MustParse(&args) }`,
    },
    ["--workers", "push --force/-f"],
  ],
]);

inventories({ "Cargo.toml": '[package]\nname = "tool"\n' }, [
  [
    "argh: an enum of subcommands",
    {
      "src/main.rs": `use argh::FromArgs;
      #[derive(FromArgs)]
      struct Top { /** says more */ #[argh(switch, short = 'v')] verbose: bool, #[argh(subcommand)] command: Option<Commands> }
      #[derive(FromArgs)] #[argh(subcommand)] enum Commands { Fetch(FetchArgs) }
      #[derive(FromArgs)] #[argh(subcommand, name = "get")]
      struct FetchArgs { #[argh(option)] max_depth: u8, #[argh(positional)] url: String }
      fn main() { let top: Top = argh::from_env(); }`,
    },
    ["--verbose/-v", "get --max-depth"],
  ],
]);

inventories(NPM, [
  [
    "clipanion: paths, and a command without a usage",
    {
      "cli.js": `import { Command, Option, runExit } from "clipanion";
      class Add extends Command {
        static paths = [["plugin", "add"]];
        static usage = Command.Usage({ description: "Adds a plugin" });
        force = Option.Boolean("-f,--force", { description: "Overwrites" });
        name = Option.String();
      }
      class Probe extends Command { static paths = [["probe"]]; }
      runExit([Add, Probe]);`,
    },
    ["plugin", "plugin add --force/-f", "(probe)"],
  ],
  [
    "nest-commander: decorated methods",
    {
      "cli.js": `import { Command, CommandRunner, Option } from "nest-commander";
      @Command({ name: "seed", description: "Fills the database" })
      class Seed extends CommandRunner {
        @Option({ flags: "-n, --count [count]", description: "How many" }) parseCount(value) { return Number(value); }
        run() {}
      }`,
    },
    ["seed --count/-n"],
  ],
]);

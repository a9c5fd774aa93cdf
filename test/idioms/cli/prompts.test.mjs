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
  ruby,
  rung,
  rust,
  SWIFT,
  swift,
  unmet,
} from "../support-cli.mjs";

const SPECTRE = csharp('using Spectre.Console;\nvar city = AnsiConsole.Ask<string>("City?");');

rung("automation.cli.1", [
  met(
    "a filter that reads piped lines",
    go(`lines := bufio.NewScanner(os.Stdin)
      for lines.Scan() { fmt.Println(strings.ToUpper(lines.Text())) }`),
    GO,
  ),
  met(
    "a --yes flag skips the question",
    python(
      `if not args.yes and input("Continue? [y/N] ") != "y":
          return`,
      'parser.add_argument("-y", "--yes", action="store_true", help="do not ask")',
    ),
    PYTHON,
  ),
  met(
    "the option answers the question",
    node(`import { input } from "@inquirer/prompts";
      const name = options.name ?? (await input({ message: "Name?" }));`),
    NODE,
  ),
  met(
    "a variable gets past the question",
    ruby(`unless ENV["CI"]
        print "Continue? [y/N] "
        exit 1 unless $stdin.gets.chomp == "y"
      end`),
    RUBY,
  ),
  met(
    "Symfony's --no-interaction covers its questions",
    php(`use Symfony\\Component\\Console\\Style\\SymfonyStyle;
      $io = new SymfonyStyle($input, $output);
      return $io->confirm('Continue?') ? 0 : 1;`),
    [PHP, "bin/tool"],
  ),
  met(
    "click's option answers its own prompt",
    [
      python(""),
      {
        [PYTHON]:
          'import click\n@click.command()\n@click.option("--name", prompt="Your name")\ndef main(name):\n    click.echo(name)\n',
      },
    ],
    PYTHON,
  ),
  unmet(
    "a survey that always runs",
    go(`import "github.com/AlecAivazis/survey/v2"
      var colour string
      survey.AskOne(&survey.Input{Message: "Colour?"}, &colour)`),
    GO,
  ),
  unmet(
    "a flag that has nothing to do with the question",
    python(
      `if args.loud:
          print("Starting")
      city = input("City: ")`,
      'parser.add_argument("--loud", action="store_true", help="shout")',
    ),
    PYTHON,
  ),
  unmet("a prompt that fails without a terminal", SPECTRE, CSHARP),
  unmet("press any key", csharp('Console.WriteLine("Press any key to exit");\nConsole.ReadKey();'), CSHARP),
  unmet(
    "a Scanner after a question",
    java(`import java.util.Scanner;
      System.out.print("Your city: ");
      String city = new Scanner(System.in).nextLine();`),
    JAVA,
  ),
  unmet(
    "dialoguer with no way past it",
    rust('use dialoguer::Input;\nlet city: String = Input::new().with_prompt("City").interact_text().unwrap();'),
    RUST,
  ),
]);

rung("ergonomics.cli.1", [
  unmet(
    "--force skips one question, and not the next",
    python(
      'if exists() and not args.force:\n    if input("Overwrite? ") != "y":\n        return\nport = input("Port: ")',
      'parser.add_argument("--force", action="store_true", help="overwrite")',
    ),
  ),
  met("--configure asks for the questions", python('if args.run_configure:\n    key = input("Access key: ")'), PYTHON),
  met(
    "a dash for the password asks for the prompt",
    python('if args.password == "-":\n    args.password = getpass.getpass()'),
    PYTHON,
  ),
  unmet(
    "any other password prompts",
    python('if args.password != "-":\n    args.password = getpass.getpass()'),
    PYTHON,
  ),
  met(
    "term.IsTerminal ends the run first",
    go(`import "golang.org/x/term"
      if !term.IsTerminal(int(os.Stdin.Fd())) { log.Fatal("no terminal") }
      fmt.Print("Continue? [y/N] ")
      answer, _ := bufio.NewReader(os.Stdin).ReadString('\\n')`),
    GO,
  ),
  met(
    "Rust's IsTerminal",
    rust(`use dialoguer::Confirm;
      use std::io::IsTerminal;
      if std::io::stdin().is_terminal() { Confirm::new().with_prompt("Continue?").interact().unwrap(); }`),
    RUST,
  ),
  met(
    "a terminal check kept in a variable",
    python(`interactive = sys.stdin.isatty()
      city = input("City: ") if interactive else "Oslo"`),
    PYTHON,
  ),
  met(
    "process.stdin.isTTY",
    node(`import prompts from "prompts";
      if (!process.stdin.isTTY) throw new Error("no terminal");
      await prompts({ type: "confirm", name: "go", message: "Continue?" });`),
    NODE,
  ),
  met(
    "Ruby's tty?",
    ruby(`require "tty-prompt"
      TTY::Prompt.new.yes?("Continue?") if $stdin.tty?`),
    RUBY,
  ),
  met(
    "System.console() is null without a terminal",
    java(`if (System.console() != null) { String city = System.console().readLine("City: "); }`),
    JAVA,
  ),
  met(
    "Console.IsInputRedirected",
    csharp(`if (Console.IsInputRedirected) return;
      Console.Write("Continue? [y/N] ");
      var answer = Console.ReadLine();`),
    CSHARP,
  ),
  met(
    "isatty in a Swift guard",
    swift(`guard isatty(STDIN_FILENO) != 0 else { throw ValidationError("no terminal") }
      print("Continue? [y/N]")
      let answer = readLine()`),
    SWIFT,
  ),
  met(
    "isatty in C",
    c(`char answer[8];
      if (isatty(0)) { printf("Continue? [y/N] "); fgets(answer, sizeof answer, stdin); }`),
    C,
  ),
  met(
    "a prompt that the caller asked for",
    rust(
      `use inquire::Text;
      if args.interactive { Text::new("City?").prompt().unwrap(); }`,
      "/// Ask\n#[arg(long)]\ninteractive: bool,",
    ),
    RUST,
  ),
  met(
    "go-isatty",
    go(
      'import "github.com/mattn/go-isatty"\nimport "github.com/charmbracelet/huh"\nif isatty.IsTerminal(os.Stdin.Fd()) { huh.NewConfirm().Title("Continue?").Run() }',
    ),
    GO,
  ),
  met(
    "a character device",
    go('info, _ := os.Stdin.Stat()\nif info.Mode()&os.ModeCharDevice != 0 { fmt.Print("City? "); fmt.Scanln(name) }'),
    GO,
  ),
  met("stream_isatty", php("if (stream_isatty(STDIN)) { $city = readline('City: '); }\nreturn 0;"), PHP),
  unmet(
    "a terminal check that only picks the colour",
    python(`colour = sys.stdout.isatty()
      print("\\033[1mtool\\033[0m" if colour else "tool")
      city = input("City: ")`),
    PYTHON,
  ),
  unmet(
    "readline's question",
    node(`import readline from "node:readline/promises";
      const lines = readline.createInterface({ input: process.stdin, output: process.stdout });
      await lines.question("City? ");`),
    NODE,
  ),
  unmet(
    "fmt.Scanln",
    go(`var answer string
      fmt.Print("Continue? ")
      fmt.Scanln(&answer)`),
    GO,
  ),
  unmet(
    "read_line after a question",
    rust(`print!("Continue? [y/N] ");
      let mut answer = String::new();
      std::io::stdin().read_line(&mut answer).unwrap();`),
    RUST,
  ),
  unmet(
    "Kotlin's readln",
    kotlin(`print("Continue? [y/N] ")
      val answer = readln()`),
    KOTLIN,
  ),
  unmet("Clikt's prompt option", kotlin("echo(city)", 'val city by option(help = "City").prompt()'), KOTLIN),
  met("Spectre.Console refuses to ask without a terminal", SPECTRE, CSHARP),
  unmet("getpass in C", c('char *phrase = getpass("Passphrase: ");'), C),
  unmet(
    "HighLine",
    ruby(`require "highline"
      city = HighLine.new.ask("City?")`),
    RUBY,
  ),
  unmet("PHP's readline", php("$city = readline('City: ');\nreturn 0;"), PHP),
  unmet("rich's Confirm", python('from rich.prompt import Confirm\nConfirm.ask("Continue?")'), PYTHON),
  unmet("clack", node('import * as p from "@clack/prompts";\nawait p.text({ message: "City?" });'), NODE),
  unmet("fgets of STDIN after an echo", php('echo "Continue? [y/N] ";\n$answer = fgets(STDIN);\nreturn 0;'), PHP),
  unmet(
    "a BufferedReader on System.in",
    java(
      'System.out.print("Continue? ");\nString answer = new BufferedReader(new InputStreamReader(System.in)).readLine();',
    ),
    JAVA,
  ),
]);

import { c, csharp, go, java, kotlin, node, php, python, ruby, rust, swift } from "../support-cli.mjs";
import { faulty, harmless, signal, sound } from "./support.mjs";

signal("LRN-1", [
  faulty("a clap field under a plain comment", rust("", "// Go faster\n#[arg(long)]\nfast: bool,")),
  faulty("a Go flag with an empty usage", go("", 'flag.Bool("fast", false, "")')),
  faulty("a bare Swift flag", swift("", "@Flag var fast = false")),
  sound("a suppressed argparse option", python("", 'parser.add_argument("--fast", help=argparse.SUPPRESS)')),
  sound(
    "help that goes through gettext",
    python("from gettext import gettext as _", 'parser.add_argument("--fast", help=_("go faster"))'),
  ),
  sound(
    "a C# Description property",
    csharp("", 'root.Options.Add(new Option<bool>("--fast") { Description = "Go faster" });'),
  ),
]);

signal("LRN-2", [
  sound("an argparse epilog", python("", 'parser.epilog = "examples:\\n  tool --name Ada"')),
  sound("Symfony's setHelp", php("", "->setHelp('Example: <info>php %command.full_name% --name=Ada</info>')")),
  sound("OptionParser's separators", ruby("", 'opts.separator "Examples:"\nopts.separator "  tool --name Ada"')),
  faulty("an address at example.com", python("", 'parser.epilog = "Report bugs at https://example.com/bugs"')),
]);

signal("LRN-6", [
  faulty(
    "camel case among dashes",
    go(
      "",
      'flag.Bool("dry-run", false, "do nothing")\nflag.Bool("keep-all", false, "keep")\nflag.Int("maxSize", 0, "limit")',
    ),
  ),
  sound(
    "Kotlin properties, which Clikt writes with dashes",
    kotlin("", 'val dryRun by option(help = "Do nothing").flag()\nval size by option("--max-size", help = "Limit")'),
  ),
]);

signal("EFF-2", [
  sound(
    "a clap option with a variable",
    rust("", '/// The region\n#[arg(long, env = "TOOL_REGION")]\nregion: String,'),
  ),
  sound("cosmiconfig", node('import { cosmiconfig } from "cosmiconfig";\nawait cosmiconfig("tool").search();')),
  sound(
    "configparser",
    python('import configparser\nconfigparser.ConfigParser().read(os.path.expanduser("~/.toolrc"))'),
  ),
  faulty("only the terminal's variables", go('fmt.Println(os.Getenv("TERM"), os.Getenv("NO_COLOR"))')),
]);

signal("EFF-4", [
  sound(
    "C's sysexits",
    c(
      "#include <sysexits.h>\nif (opt == '?') { fprintf(stderr, \"usage: tool\\n\"); exit(EX_USAGE); }\nif (!load()) exit(EX_IOERR);",
    ),
  ),
  sound(
    "argparse's 2 and a failure's 1",
    python("try:\n    sort()\nexcept OSError as error:\n    print(error, file=sys.stderr)\n    sys.exit(1)"),
  ),
  faulty(
    "a failure that exits 2, as clap's misuse does",
    rust('if let Err(error) = sort() { eprintln!("{error}"); std::process::exit(2); }'),
  ),
  faulty(
    "Go misuse and failure that both exit 1",
    go('if *name == "" { flag.Usage(); os.Exit(1) }\nif err := sort(); err != nil { log.Fatal(err) }'),
  ),
]);

signal("EFF-5", [
  faulty("Go's Printf of an error", go('if err := sort(); err != nil { fmt.Printf("Error: %v\\n", err); os.Exit(1) }')),
  faulty(
    "Java's System.out in a catch",
    java('try { sort(); } catch (Exception e) { System.out.println("Failed to sort: " + e.getMessage()); return 1; }'),
  ),
  faulty("Ruby's puts of a warning", ruby('puts "Warning: #{options[:name]} is empty"')),
  faulty("Swift's print of an error", swift('do { try sort() } catch { print("Error: \\(error)") }')),
  sound("C's fprintf to stderr", c('if (!load()) fprintf(stderr, "error: cannot load\\n");\nprintf("%d\\n", total);')),
  sound(
    "a rich console on stderr",
    python(
      'from rich.console import Console\nerrors = Console(stderr=True)\nerrors.print("Error: no name")\nprint(args.name)',
    ),
  ),
  harmless("a count of errors in a summary", rust('println!("Errors found: {}", count);')),
]);

signal("ERR-2", [
  faulty("Python's input", python('if input("Go on? [y/N] ") != "y":\n    return')),
  faulty(
    "dialoguer's Confirm",
    rust('use dialoguer::Confirm;\nConfirm::new().with_prompt("Go on?").interact().unwrap();'),
  ),
  sound(
    "a Go prompt behind -yes",
    go(
      'if !*yes {\nfmt.Print("Go on? [y/N] ")\nfmt.Scanln(&answer)\n}',
      'yes := flag.Bool("yes", false, "do not ask")',
    ),
  ),
  harmless(
    "lines of data from stdin",
    go("lines := bufio.NewScanner(os.Stdin)\nfor lines.Scan() { fmt.Println(lines.Text()) }"),
  ),
]);

signal("PLS-2", [
  faulty(
    "two prefixes in Rust",
    rust('eprintln!("error: no name");\neprintln!("error: no file");\neprintln!("[ERROR] no disk");'),
  ),
  sound("warnings beside errors", ruby('warn "error: no name"\nwarn "error: no file"\nwarn "warning: old format"')),
]);

signal("ACC-1", [
  faulty("C's escape codes", c('printf("\\033[1;31m%s\\033[0m\\n", optarg);')),
  faulty("Ruby's escape codes", ruby('puts "\\e[32m#{options[:name]}\\e[0m"')),
  sound("fatih/color, which honours NO_COLOR", go('import "github.com/fatih/color"\ncolor.Red(*name)')),
  sound(
    "Python's check of NO_COLOR",
    python('print(args.name if os.environ.get("NO_COLOR") else f"\\033[31m{args.name}\\033[0m")'),
  ),
  harmless("an escape code that clears the line", node('process.stderr.write("\\x1b[2K");')),
]);

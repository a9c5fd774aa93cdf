import { C, c, GO, go, met, PYTHON, python, readme, rung, swift, unmet } from "../support-cli.mjs";

const tea = (name, call = `${name}()`) =>
  go(
    `import tea "github.com/charmbracelet/bubbletea"\n${call}`,
    "",
    `func ${name}() { tea.NewProgram(model{}).Run() }`,
  );
const field = (settings) =>
  go(`import tea "github.com/charmbracelet/bubbletea"
      import "github.com/charmbracelet/bubbles/textinput"
      tea.NewProgram(model{box: textinput.New()}${settings}).Run()`);
const fzf = (name, flag = "--ansi") => go(`${name}()`, "", `func ${name}() { exec.Command("fzf", "${flag}").Run() }`);
const password = (condition) =>
  python(
    `if ${condition}:\n    secret = getpass.getpass()`,
    'parser.add_argument("--password", action="store_true", help="ask for a password")',
  );

rung("ergonomics.cli.1", [
  unmet("a Bubble Tea picker", tea("selectVersion")),
  met("a Bubble Tea spinner", tea("showProgress"), GO),
  met(
    "a Bubble Tea picker behind a no-input flag",
    tea("selectVersion", 'noInput := flag.Bool("no-input", false, "never ask")\nif !*noInput { selectVersion() }'),
    GO,
  ),
  unmet("a Bubble Tea text field", field("")),
  met("a search box on a whole screen", field(", tea.WithAltScreen()"), GO),
  unmet("fzf as a process", fzf("chooseBranch")),
  met("fzf in an interactive mode", fzf("runInteractive"), GO),
  met("fzf as a filter", fzf("matchBranch", "--filter=main"), GO),
  met("fzf is only looked for", go('exec.Command("which", "fzf").Run()'), GO),
  unmet(
    "a fuzzy finder from a library",
    go('import fuzzyfinder "github.com/ktr0731/go-fuzzyfinder"\nfuzzyfinder.Find(branches, label)'),
  ),
  unmet("fzf from Python", python('subprocess.run(["fzf", "--multi"], input=names)')),
  unmet("a Python menu", python('from pick import pick\nchoice = pick(["a", "b"], "Branch")')),
  unmet(
    "a terminal menu",
    python('from simple_term_menu import TerminalMenu\nchoice = TerminalMenu(["a", "b"]).show()'),
  ),
  unmet("SwiftCLI's input", swift('import SwiftCLI\nlet city = Input.readLine(prompt: "City")')),
  unmet(
    "a code to paste from the browser",
    go('var code string\nfmt.Printf("Open this link, then paste the code\\n%v\\n", *name)\nfmt.Scan(&code)'),
  ),
  met("a number read after a heading", go('var count int\nfmt.Println("Totals")\nfmt.Scan(&count)'), GO),
  met("a switch that asks for the password prompt", password("args.password"), PYTHON),
  met(
    "a question on a terminal, piped data otherwise",
    go(`import "golang.org/x/term"
      if term.IsTerminal(0) {
      fmt.Print("Password: ")
      term.ReadPassword(0)
      } else {
      bufio.NewReader(os.Stdin).ReadString(10)
      }`),
    GO,
  ),
  unmet(
    "the text of a second question is no switch",
    python('check("Again: ")', "", "def check(verify_prompt):\n    if verify_prompt:\n        input(verify_prompt)"),
  ),
  unmet("a password prompt when none was given", password("not args.password")),
]);

const curses = c("#include <ncursesw/curses.h>\ninitscr();");

rung("automation.cli.1", [
  unmet("a text-mode interface", [curses, readme("It is a text-mode interface for mail.")]),
  met("curses for colours alone", [curses, readme("It prints sorted lines.")], C),
]);

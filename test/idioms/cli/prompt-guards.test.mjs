import { GO, go, met, NODE, node, PYTHON, python, rung, unknown, unmet } from "../support-cli.mjs";

const ASK = 'city = input("City: ")';
const only = (condition, top = "") => python(`if ${condition}:\n    ${ASK}`, "", top);
const flag = (name) => `parser.add_argument("${name}", action="store_true", help="change how it runs")`;
const asksWhen = (type, condition) =>
  go("wipe(given)", "", `func wipe(prompt ${type}) {\nif ${condition} { fmt.Print("Sure? "); fmt.Scanln(&answer) }\n}`);
const helper = (...calls) => python(calls.join("\n"), "", `def load_city():\n    ${ASK}`);
const ON_TERMINAL = "if sys.stdin.isatty():\n    load_city()";
const afterQuestion = (question) => python(`if not args.force:\n    if not ${question}():\n        return\n${ASK}`);
const INQUIRER = 'import inquirer from "inquirer";\nrunWizard(inquirer);';

rung("ergonomics.cli.1", [
  met("a guided mode asks", only("args.guided"), PYTHON),
  unmet("every mode but the guided one asks", only("not args.guided")),
  met("a switch named for its prompt", only("args.city_prompt"), PYTHON),
  met("going on unless already confirmed", only("not confirmed"), PYTHON),
  unmet("going on once an earlier answer confirmed", only("confirmed")),
  met("a boolean parameter turns the question off", asksWhen("bool", "prompt"), GO),
  unmet("a parameter holds the question's text", asksWhen("string", 'prompt != ""')),
  met(
    "a small helper checks the terminal",
    only("attended()", "def attended():\n    return sys.stdin.isatty()"),
    PYTHON,
  ),
  unmet("a small helper checks something else", only("is_new()", 'def is_new():\n    return os.path.exists("new")')),
  met("the only caller checks the terminal", helper(ON_TERMINAL), PYTHON),
  unmet("one of two callers checks the terminal", helper(ON_TERMINAL, "load_city()")),
  unmet("--force skips a helper's question, and not the next", afterQuestion("confirm_overwrite")),
  met("the program has a no-input switch", python(ASK, flag("--non-interactive")), PYTHON),
  unmet("the program has another switch", python(ASK, flag("--no-colour"))),
  unknown("a prompt library whose use can't be followed", node(INQUIRER)),
  met("such a library and a no-input switch", node(INQUIRER, '.option("--no-input", "never ask")'), NODE),
]);

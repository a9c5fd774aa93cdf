// Menus that wait for a choice: fuzzy finders, and Bubble Tea programs that are run in order to ask.
import { type CallNode, codeOf, dotted, enclosing, nameOf, type Project, within, wordsOf } from "../kit/index.ts";
import { callList } from "./call-table.ts";

const finders = callList({
  go: "go-fuzzyfinder.{Find,FindMulti} go-fzf.Find",
  python: "iterfzf.iterfzf pyfzf.prompt pick.pick simple_term_menu.show",
  rust: "skim.run_with",
});
const makesTeaProgram = callList({ go: "bubbletea.NewProgram" });

const STARTS_PROCESS =
  /^(?:exec\.Command(?:Context)?|subprocess\.(?:run|Popen|check_output)|Command\.new|spawn(?:Sync)?)$/;
const ASKS = /\b(?:prompt|ask|confirm|select|selector|selection|choose|pick|picker)\b/;
const ASKS_NOTHING = /^(?:--version|--filter|-f$)/;

export const PICKER_WORDS = ["fzf", "fuzzyfinder", "NewProgram", "import pick", "TerminalMenu", "Skim::"];

function startsFinder(call: CallNode): boolean {
  const words = within(call.args.slice(0, 3), "string").map(({ value }) => value);
  return words[0] === "fzf" && !words.some((word) => ASKS_NOTHING.test(word));
}

/** Bubble Tea also draws spinners and whole screens. */
function isRunToAsk(project: Project, call: CallNode): boolean {
  const { path } = codeOf(call);
  const hasField = project.mentions(path, ["textinput.New("]) && !project.mentions(path, ["AltScreen"]);
  return hasField || ASKS.test(wordsOf(enclosing(call, "function")?.name ?? ""));
}

export function isPicker(project: Project, call: CallNode): boolean {
  const isTea = makesTeaProgram(project, call);
  const mayStart = call.args.length > 0 && /^(?:Command|run|Popen|check_|new|spawn)/.test(nameOf(call));
  const isFinder =
    finders(project, call) || (mayStart && STARTS_PROCESS.test(dotted(call.callee)) && startsFinder(call));
  return Boolean(isFinder) || (isTea !== undefined && isRunToAsk(project, call));
}

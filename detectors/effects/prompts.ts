import {
  ancestorsOf,
  type CallNode,
  codeOf,
  dotted,
  enclosing,
  fieldOf,
  heldBy,
  type Node,
  nameOf,
  type Project,
  parentOf,
  receiverOf,
  within,
  wordsOf,
} from "../kit/index.ts";
import { callList, callTable } from "./call-table.ts";
import { defineEffect } from "./effect.ts";
import { isPicker, PICKER_WORDS } from "./pickers.ts";
import { prints } from "./prints.ts";

export interface Prompt {
  asks: "confirmation" | "secret" | "input";
  /** Its library refuses to ask, or takes the default, when there is no terminal. */
  guardsItself: boolean;
}

const promptCalls = callTable<"waits" | "guardsItself">([
  [
    "waits",
    {
      go: `survey.{Ask,AskOne} promptui.Run huh.{Run,RunWithContext} gopass.{GetPasswd,GetPasswdMasked,GetPasswdPrompt}
        speakeasy.Ask promptkit.RunPrompt go-prompt.Choose liner.{Prompt,PasswordPrompt} go-prompt.Input go-input.{Ask,Select} pterm.DefaultInteractiveConfirm.Show
        pterm.DefaultInteractiveSelect.Show pterm.DefaultInteractiveTextInput.Show
        prompter.{Input,Select,MultiSelect,Password,Confirm,YN,YesNo,Prompt,Choose}`,
      python: `input raw_input getpass.getpass click.{prompt,confirm,confirmation_option,password_option} typer.{prompt,confirm}
        rich.{ask,input} questionary.{ask,unsafe_ask,prompt} inquirer.{prompt,confirm,text,list_input,password,checkbox,editor,render}
        InquirerPy.{prompt,execute} prompt_toolkit.{prompt,confirm} pwinput.pwinput beaupy.{prompt,confirm,select} pyinputplus.{inputStr,inputYesNo,inputMenu}
        rich_click.{prompt,confirm} asyncclick.{prompt,confirm} stdiomask.getpass`,
      javascript: `inquirer.prompt enquirer.{prompt,run} prompts prompts.prompt consola.prompt @oclif/core.{prompt,confirm}
        @inquirer/prompts.{input,confirm,select,checkbox,password,search,editor,number,rawlist,expand}
        @clack/prompts.{text,confirm,select,multiselect,password,groupMultiselect,autocomplete}
        readline.question readline-sync.{question,keyInYN,keyInYNStrict,keyInSelect} cli-ux.{prompt,confirm}
        promptly.{prompt,confirm,password,choose} read.read`,
      rust: "rpassword.{prompt_password,read_password,prompt_password_stdout,prompt_password_stderr} requestty.{prompt,prompt_one} promptly.{prompt,prompt_default,prompt_opt} rustyline.readline_with_initial rprompt.{prompt_reply,prompt_reply_stdout,prompt_reply_stderr}",
      java: "System.console.{readLine,readPassword} Console.{readLine,readPassword} jline.readLine",
      kotlin: "clikt.{prompt,confirm} mordant.{prompt,ask}",
      csharp:
        "Sharprompt.{Input,Confirm,Select,Password} Prompt.{Input,Confirm,Select,Password,GetYesNo,GetString,GetPassword}",
      swift: "getpass readpassphrase ConsoleKit.{ask,confirm,choose}",
      ruby: "ask yes? no? agree *.{getpass,noecho} TTY.Prompt.{ask,yes?,no?,select,multi_select,mask} HighLine.{ask,agree,choose}",
      php: "readline",
      c: "getpass readpassphrase",
    },
  ],
  [
    "guardsItself",
    {
      go: "term.ReadPassword terminal.ReadPassword",
      rust: "dialoguer.{interact,interact_text,interact_opt,interact_on,interact_on_opt} inquire.{prompt,prompt_skippable} cliclack.interact",
      csharp: "AnsiConsole.{Ask,Prompt,Confirm} Console.ReadKey",
      php: "Symfony.{ask,askHidden,confirm,choice,askQuestion} Laravel.Prompts.{text,password,confirm,select,multiselect}",
    },
  ],
]);

const lineReaders = callList({
  go: "fmt.{Scan,Scanln,Scanf}",
  kotlin: "readLine readln readlnOrNull",
  csharp: "Console.ReadLine",
  swift: "readLine",
  ruby: "gets",
  c: "scanf getchar",
});

const READ_METHOD =
  /^(?:read_?line|ReadString|ReadRune|ReadBytes?|Scan|Fscan(?:ln|f)?|next(?:Line)?|f?gets|getline|getch)$/i;
const STANDARD_INPUT = /\b(?:stdin|cin|system in|(?:io|ios|streams) in)\b/;
const QUESTION =
  /(?:[?:>\])] ?|\? ?\n|\by\/n\b.{0,10})$|\b(?:enter|press|confirm|continue|choose|select|pick|paste|type (?:the|in|your))\b/i;
const CONFIRMATION = /confirm|\byes|\by\/n\b|are you sure|\bagree\b|\bproceed\b/i;
const SECRET = /passw|passphrase|getpass|secret|hidden|hide_input|noecho|\btoken\b|api key/i;
const QUESTION_NAME = /^(?:prompt|question)(?:_?(?:text|msg|message|str))?$/i;
const ASKING_NAME =
  /prompt|confirm|^ask|yes_?(?:or_?)?no|^wait_?for_?(?:any_?)?(?:key|enter)|^press_?(?:any|enter|key)/i;
const OFFERS_YES = /\by(?:es)?\/no?\b/i;
const IS_YES = /^(?:y|yes)$/i;
const QUESTION_LINES = 12;

const textsIn = (node: Node | Node[]) => within(node, "string").map(({ value }) => value.slice(-200));

function readsStandardInput(project: Project, call: CallNode): boolean {
  if (lineReaders(project, call)) return true;
  if (!READ_METHOD.test(nameOf(call))) return false;
  const receiver = receiverOf(call);
  const sources = [...call.args, ...(receiver ? [receiver, heldBy(project, receiver)] : [])];
  const inner = sources.flatMap((source) => within(source, "call").flatMap(({ args }) => args));
  return [...sources, ...inner].some((source) => STANDARD_INPUT.test(wordsOf(dotted(source))));
}

/** What was printed just before a read of standard input, when it is a question. Otherwise the read is of data. */
function questionBefore(project: Project, read: CallNode): string | undefined {
  const parent = parentOf(read);
  if (parent?.kind === "loop" && parent.condition === read) return undefined;
  const owner = enclosing(read, "function");
  const branches = [read, ...ancestorsOf(read)].flatMap((step) => {
    const holder = parentOf(step);
    return holder?.kind === "if" && holder.otherwise.includes(step) ? holder.body : [];
  });
  const isInOtherBranch = (print: Node) => [print, ...ancestorsOf(print)].some((step) => branches.includes(step));
  // The question may go to a writer that is passed in.
  const written = within(owner ?? [], "call").filter((call) => /^F?print(?:ln|f)?$|^write(?:ln)?$/i.test(nameOf(call)));
  const asked = [...written.map((node) => ({ node, values: node.args })), ...prints.in(project, owner ?? [])].filter(
    ({ node }) => node.line <= read.line && read.line - node.line <= QUESTION_LINES && !isInOtherBranch(node),
  );
  const question = asked.flatMap(({ values }) => textsIn(values)).findLast((text) => QUESTION.test(text));
  const isGivenOne = owner?.parameters.some(({ name }) => QUESTION_NAME.test(name));
  // However the question was shown, the answer is a yes or a no.
  const yesOrNo = within(owner ?? [], "string").find(
    ({ line, value }) =>
      Math.abs(line - read.line) <= QUESTION_LINES && (line < read.line ? OFFERS_YES : IS_YES).test(value.slice(-200)),
  );
  if (yesOrNo) return question ?? "confirm";
  const hidesTyping = within(owner ?? [], "call").some((call) => /^(?:tcsetattr|SetConsoleMode)$/.test(nameOf(call)));
  const isForAsking =
    isGivenOne || ASKING_NAME.test(owner?.name ?? "") || (hidesTyping && /gets|line/i.test(nameOf(read)));
  return question ?? (isForAsking ? owner?.name : undefined);
}

function asking(words: string, guardsItself: boolean): Prompt {
  if (CONFIRMATION.test(words)) return { asks: "confirmation", guardsItself };
  return { asks: SECRET.test(words) ? "secret" : "input", guardsItself };
}

const PROMPTER_METHOD =
  /^(?:ask|prompt|confirm|select|multi_?select|input|password|choice|secret|auth_?token|markdown_?editor)/i;
const CLIKT_OPTION = /^option\(\)\./;
const PROMPTER = /\b(?:prompter|question helper)$/;

/** A JavaScript prompt library that is loaded lazily or injected is known by its form: `select({ message })`. */
function isInjectedPrompt(project: Project, call: CallNode): boolean {
  const [settings] = call.args;
  if (settings?.kind !== "object" || !/^(?:confirm|select|multiselect|text|input|password|prompt)$/.test(nameOf(call)))
    return false;
  return (
    fieldOf(settings, "message") !== undefined &&
    project.mentions(codeOf(call).path, ["prompts", "inquirer", "enquirer"])
  );
}

/** Projects extend SwiftCLI's `Input`, so its name leads to them and not to the library. */
const isSwiftCliInput = (call: CallNode) =>
  codeOf(call).language === "swift" && /^Input\.read(?:Line|Int|Double|Bool|Object)$/.test(dotted(call.callee));

function directPrompt(project: Project, call: CallNode): Prompt | undefined {
  const words = () =>
    [dotted(call), ...within(call.args, "object").map(({ type }) => type), ...textsIn(call.args)].join(" ");
  const kind = promptCalls(project, call)?.value;
  if (kind) return asking(words(), kind === "guardsItself");
  if (isInjectedPrompt(project, call) || isSwiftCliInput(call) || isPicker(project, call))
    return asking(words(), false);
  const name = nameOf(call);
  if (/^[Oo]ption$/.test(name)) {
    const question = fieldOf(call, "prompt", "interactive");
    return question && !(question.kind === "literal" && !question.value) ? asking(words(), false) : undefined;
  }
  if (name === "prompt" && CLIKT_OPTION.test(dotted(call))) return asking(words(), false);
  // A prompter is usually injected behind an interface, where no definition can be followed.
  const receiver = receiverOf(call);
  if (receiver && PROMPTER_METHOD.test(name) && PROMPTER.test(wordsOf(dotted(receiver)))) return asking(words(), false);
  const question = readsStandardInput(project, call) ? questionBefore(project, call) : undefined;
  return question === undefined ? undefined : asking(`${question} ${enclosing(call, "function")?.name}`, false);
}

/** `ask("password", getpass.getpass)` */
function passedPrompt({ args }: CallNode): Prompt | undefined {
  return args.some((argument) => argument.kind === "member" && dotted(argument) === "getpass.getpass")
    ? { asks: "secret", guardsItself: false }
    : undefined;
}

/** Asking the person at the terminal. Reading piped data is no prompt. */
export const prompts = defineEffect<Prompt>({
  triggers: [
    ...["prompt", "input(", "getpass", "confirm", "survey", "huh.", "inquire", "enquirer", "question", "dialoguer"],
    ...[
      "stdin",
      "readline",
      "getinput",
      "readln",
      "ReadKey",
      "ReadPassword",
      "Scanln",
      "scanf",
      "fmt.Scan",
      "getchar",
      "cliclack",
    ],
    ...PICKER_WORDS,
    "Input.read",
    ...["ask(", "ask ", "Ask<", "yes?", "gets", "cin", "System.in", "readpassphrase", "password_option", "speakeasy"],
  ],
  pattern:
    /\binput\(|_input\(|[gG]etInput\(|getpass|[pP]rompt|[cC]onfirm\w{0,20}\(|survey\.|huh\.|[ie]nquire|questionary|\.question\(|dialoguer|cliclack|[sS]tdin\b|STDIN|[rR]ead_?[lL](?:ine|n)|ReadKey|[rR]eadPassword|fmt\.Scan|\bscanf|getchar|\b[aA]sk(?:\w{0,30}[(<]| ["'])|\byes\?|\bgets\b|\bcin\b|System\.in|readpassphrase|password_option|speakeasy|Input\.read|fzf|fuzzyfinder|\.NewProgram|import pick\b|TerminalMenu|Skim::/,
  direct: (project, node) => (node.kind === "call" ? (directPrompt(project, node) ?? passedPrompt(node)) : undefined),
  wrapperName: /prompt|confirm|^ask|yes_?(?:or_?)?no|^(?:get|read)_?(?:user_?)?(?:input|answer|password|passphrase)$/i,
  wrapped: (_project, call, [first]) =>
    first && (CONFIRMATION.test(nameOf(call)) ? { asks: "confirmation", guardsItself: first.guardsItself } : first),
});

/** One simple command of a script. */
export interface ShellCommand {
  /** Without quotes, redirections, keywords and leading assignments. Variables and substitutions stay as written. */
  words: string[];
  /** The `NAME=value` words before it. A plain assignment is a command without words. */
  assigns: [name: string, value: string][];
  /** 0-based, within the script. */
  offset: number;
}

const KEYWORDS = new Set(["if", "then", "elif", "else", "do", "while", "until", "!", "{", "}", "fi", "done", "esac"]);
const DECLARATIONS = new Set(["export", "local", "readonly", "declare"]);
const ASSIGNMENT = /^([A-Za-z_]\w{0,80})=/;
const HEREDOC = /<<-?[ \t]{0,4}(["']?)([A-Za-z_]\w{0,40})\1/y;
/** Characters that mean nothing to the shell, in quotes or out of them. */
const PLAIN_RUN = /[\w./:=@,+-]+/y;
const WINDOWS_PATH_PART = /[\w.]/;
const NESTED_SUBSTITUTIONS = 3;

/**
 * The simple commands of a POSIX shell, PowerShell or batch script, in order, whatever conditions they stand under.
 * It never fails: documentation and templates are full of half-written shell.
 */
export function splitShell(script: string, depth = 0): ShellCommand[] {
  const commands: ShellCommand[] = [];
  let words: string[] = [];
  let word: string | undefined;
  let quote = "";
  let line = 0;
  let firstLine = 0;
  let isRedirected = false;
  let heredoc: string | undefined;

  const add = (text: string) => {
    if (word === undefined && words.length === 0) firstLine = line;
    word = (word ?? "") + text;
  };
  const endWord = () => {
    if (word === undefined) return;
    if (!isRedirected) words.push(word);
    word = undefined;
    isRedirected = false;
  };
  const endCommand = () => {
    endWord();
    const command = commandOf(words, firstLine);
    if (command) commands.push(command);
    words = [];
    isRedirected = false;
  };

  for (let at = 0; at < script.length; at++) {
    const character = script[at] as string;
    const next = script[at + 1] ?? "";
    PLAIN_RUN.lastIndex = at;
    if (PLAIN_RUN.test(script)) {
      add(script.slice(at, PLAIN_RUN.lastIndex));
      at = PLAIN_RUN.lastIndex - 1;
    } else if (character === "$" && (next === "(" || next === "{") && (quote !== "'" || script[at + 2] === "{")) {
      const whole = script.slice(at, closingOf(script, at + 1) + 1);
      if (next === "(" && depth < NESTED_SUBSTITUTIONS) {
        for (const inner of splitShell(whole.slice(2, -1), depth + 1)) {
          commands.push({ ...inner, offset: inner.offset + line });
        }
      }
      add(whole);
      line += whole.split("\n").length - 1;
      at += whole.length - 1;
    } else if (next === "\n" && quote !== "'" && (character === "\\" || (character === "`" && word === undefined))) {
      line++;
      at++;
    } else if (character === "\\" && quote !== "'") {
      if (WINDOWS_PATH_PART.test(next)) add("/");
      else add(script[++at] ?? "");
    } else if (quote) {
      if (character === quote) quote = "";
      else add(character);
      if (character === "\n") line++;
    } else if (character === '"' || character === "'") {
      add("");
      // An apostrophe in a message must not swallow the rest of the script.
      if (script.includes(character, at + 1)) quote = character;
    } else if (character === "#" && word === undefined) {
      at = lineEndOf(script, at) - 1;
    } else if (character === "\n") {
      endCommand();
      line++;
      while (heredoc !== undefined && at < script.length) {
        const end = lineEndOf(script, at + 1);
        if (script.slice(at + 1, end).trim() === heredoc) heredoc = undefined;
        at = end;
        line++;
      }
    } else if (character === "<" || character === ">") {
      HEREDOC.lastIndex = at;
      if (script[at - 1] !== "<") heredoc = HEREDOC.exec(script)?.[2] ?? heredoc;
      if (word?.length === 1 && "12&*".includes(word)) word = undefined;
      endWord();
      isRedirected = true;
      if (next === "&") at++;
    } else if (";|&()".includes(character)) {
      // `name()` defines a function, and `pattern)` starts an arm of a `case`.
      if (character === "(" && next === ")") [words, word] = [[], undefined];
      endCommand();
    } else if (character === " " || character === "\t" || character === "\r") endWord();
    else add(character);
  }
  endCommand();
  return commands;
}

function commandOf(written: string[], offset: number): ShellCommand | undefined {
  const assigns: ShellCommand["assigns"] = [];
  let start = 0;
  for (const word of written) {
    const name = ASSIGNMENT.exec(word)?.[1];
    if (name) assigns.push([name, word.slice(name.length + 1)]);
    else if (!KEYWORDS.has(word) && !DECLARATIONS.has(word)) break;
    start++;
  }
  return start < written.length || assigns.length > 0 ? { words: written.slice(start), assigns, offset } : undefined;
}

function lineEndOf(script: string, from: number): number {
  const end = script.indexOf("\n", from);
  return end === -1 ? script.length : end;
}

/** Where the bracket at `start` closes, or the script's last place. */
export function closingOf(script: string, start: number): number {
  const open = script[start];
  const close = open === "(" ? ")" : "}";
  let depth = 0;
  for (let at = start; at < script.length; at++) {
    if (script[at] === open) depth++;
    else if (script[at] === close && --depth === 0) return at;
  }
  return script.length - 1;
}

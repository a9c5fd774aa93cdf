import { foundIn, type Model, memo, type Project } from "../kit/index.ts";
import { splitShell } from "../shell/split.ts";
import { isManPage } from "./files.ts";
import { type CodeBlock, type Heading, type Outline, outlineOf, withoutRoffEscapes } from "./markup.ts";

export interface Section extends Heading {
  /** The last line before the next heading that is as high or higher. */
  endLine: number;
}

export interface DocCommand {
  /** Without the prompt and `sudo`. */
  words: string[];
  /** The words, joined by spaces. */
  text: string;
  line: number;
  /** It stands in a sentence as a code span, not in a block. */
  isInline: boolean;
}

const SHELL_LANGUAGE =
  /^(?:|sh|bash|zsh|fish|shell|shell-?session|shell-?script|sh-session|console|terminal|text|txt|plain(?:text)?|none|powershell|pwsh|ps1?|posh|cmd|bat|batch|dos|doscon|commandline|cli|nu)$/;
const PROMPT =
  /^(?:\([\w.-]{1,30}\) )?(?:[$%>❯➜λ]|(?:\w{1,10} ?)?\$>|PS[^>]{0,60}>|PM>|[A-Z]:\\[^>]{0,60}>|[\w.-]{1,30}@[\w.:~/-]{1,60}[$#]) +/;
const CODE_SPAN = /`([^`]{3,300})`|<code>([^<]{3,300})<\/code>/g;

/** Runs a search that depends on one page alone, unless it is known to find nothing there. */
type KeptSearch = <Hit>(question: string, find: () => Hit[]) => Hit[];

const ANY_COMMAND = /./;

/** One page, or one piece of help text. Its text, outline and commands are worked out when first asked for. */
export class Doc {
  readonly #commands = new Map<string, DocCommand[]>();
  #lines: string[] | undefined;
  #outline: Outline | undefined;

  constructor(
    readonly path: string,
    private readonly read: () => string,
    readonly found: KeptSearch = (_, find) => find(),
  ) {}

  get text(): string {
    return this.read();
  }

  /** Line `n` is `lines[n - 1]`. A man page's font escapes are removed. */
  get lines(): string[] {
    this.#lines ??= isManPage(this.path) ? this.text.split("\n").map(withoutRoffEscapes) : this.text.split("\n");
    return this.#lines;
  }

  get headings(): Heading[] {
    this.#outline ??= outlineOf(this.path, this.lines);
    return this.#outline.headings;
  }

  get blocks(): CodeBlock[] {
    this.#outline ??= outlineOf(this.path, this.lines);
    return this.#outline.blocks;
  }

  /** The shell commands in code blocks and code spans. Prose holds none. */
  get commands(): DocCommand[] {
    return this.commandsMatching(ANY_COMMAND);
  }

  /** At least the commands whose text matches. Splitting is dear, so other lines and spans are passed over. */
  commandsMatching(pattern: RegExp): DocCommand[] {
    const find = () => {
      const inBlocks = this.blocks.flatMap((block) => commandsOfBlock(block, pattern));
      return [...inBlocks, ...this.#inlineCommands(pattern)].sort((a, b) => a.line - b.line);
    };
    const all = this.#commands.get(String(ANY_COMMAND));
    return all ?? memo(this.#commands, String(pattern), () => this.found(`commands ${pattern}`, find));
  }

  /** The sections whose title matches, each with its subsections. */
  sections(title: RegExp): Section[] {
    return this.found(`sections ${title}`, () =>
      this.headings.flatMap((heading, index, headings) => {
        if (heading.title.search(title) === -1) return [];
        let next = index + 1;
        while ((headings[next]?.level ?? 0) > heading.level) next++;
        return [{ ...heading, endLine: (headings[next]?.line ?? this.lines.length + 1) - 1 }];
      }),
    );
  }

  /** The nearest heading at or above a line. */
  headingAt(line: number): Heading | undefined {
    return this.headings.findLast((heading) => heading.line <= line);
  }

  blockAt(line: number): CodeBlock | undefined {
    return this.blocks.find((block) => line >= block.line && line < block.line + block.lines.length);
  }

  /** The numbers of the lines that match. */
  linesMatching(pattern: RegExp): number[] {
    return this.found(`lines ${pattern}`, () => {
      const { lines } = this;
      const numbers: number[] = [];
      for (let index = 0; index < lines.length; index++) {
        if ((lines[index] as string).search(pattern) !== -1) numbers.push(index + 1);
      }
      return numbers;
    });
  }

  #inlineCommands(pattern: RegExp): DocCommand[] {
    const inBlocks = new Set(this.blocks.flatMap((block) => block.lines.map((_, index) => block.line + index)));
    return this.lines.flatMap((text, index) => {
      const hasSpan = text.includes("`") || text.includes("<code>");
      if (!hasSpan || inBlocks.has(index + 1)) return [];
      return [...text.matchAll(CODE_SPAN)]
        .map((span) => (span[1] ?? span[2] ?? "").replace(PROMPT, ""))
        .filter((code) => code.includes(" ") && !code.startsWith(" ") && pattern.test(code))
        .flatMap((code) => commandsOf(code, index + 1, true));
    });
  }
}

function commandsOfBlock({ language, line, lines }: CodeBlock, pattern: RegExp): DocCommand[] {
  if (!SHELL_LANGUAGE.test(language) || !lines.some((text) => pattern.test(text))) return [];
  const trimmed = lines.map((text) => text.trim());
  // Where some lines have a `$` prompt, the others are output.
  const isSession = trimmed.some((text) => text.startsWith("$ "));
  const commands: DocCommand[] = [];
  for (let index = 0; index < trimmed.length; index++) {
    const start = index;
    while (trimmed[index]?.endsWith("\\")) index++;
    if (!lines.slice(start, index + 1).some((text) => pattern.test(text))) continue;
    const text = trimmed.slice(start, index + 1).join("\n");
    if (!isSession || PROMPT.test(text)) commands.push(...commandsOf(text.replace(PROMPT, ""), line + start, false));
  }
  return commands;
}

function commandsOf(script: string, line: number, isInline: boolean): DocCommand[] {
  return splitShell(script).flatMap((command) => {
    const words = /^(?:sudo|doas)$/.test(command.words[0] ?? "") ? command.words.slice(1) : command.words;
    return words.length === 0 ? [] : [{ words, text: words.join(" "), line: line + command.offset, isInline }];
  });
}

const opened: Model<Map<string, Doc | undefined>> = () => new Map();

/** Nothing for a file that is absent or was skipped. */
export function docOf(project: Project, path: string): Doc | undefined {
  return memo(project.get(opened), path, () => {
    if (!project.isReadable(path)) return undefined;
    const read = () => project.text(path) ?? "";
    return new Doc(path, read, (question, find) => foundIn(project, path, question, find));
  });
}

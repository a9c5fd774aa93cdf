import { isManPage } from "./files.ts";

export interface Heading {
  title: string;
  /** Smaller is higher. */
  level: number;
  line: number;
}

export interface CodeBlock {
  /** In lower case, and empty when the block names none. */
  language: string;
  /** The line of its first line of code. */
  line: number;
  lines: string[];
}

export interface Outline {
  headings: Heading[];
  blocks: CodeBlock[];
}

const FENCE = /^[\s>]{0,24}(?:[-*] |\d{1,2}\. )?(`{3,12}|~{3,12})[ {.]{0,3}([\w+#-]{0,30})([^`]*)$/;
const UNDERLINE = /^([=\-~^"#*+`'])\1{2,}\s*$/;
const LIST_ITEM = /^\s{0,12}(?:[-*+]|\d{1,3}[.)])\s/;
const CODE_DIRECTIVE = /^\s*\.\. (?:code-block|code|sourcecode|prompt|parsed-literal|doctest|testcode)::\s*([\w+#-]*)/;
const SOURCE_ATTRIBUTE = /^\[(?:source)?(?:%\w{1,20})?, ?([\w+#-]{1,30})/;
const LISTING = /^(?:-{4,}|\.{4,})\s*$/;

/** The headings and code blocks of a page, in the markup that its name suggests. */
export function outlineOf(path: string, lines: string[]): Outline {
  if (/\.(?:rst|rest)$/i.test(path)) return restructuredText(lines);
  if (/\.(?:adoc|asciidoc|asc)$/i.test(path)) return asciiDoc(lines);
  if (isManPage(path) && lines.some((line) => /^\.S[Hh] /.test(line))) return roff(lines);
  if (/\.txt$/i.test(path) && lines.some((line) => line.startsWith(".. "))) return restructuredText(lines);
  return markdown(lines, !/\.(?:md|mdx|markdown)$/i.test(path));
}

/** Also reads plain text, RDoc, Org, HTML and the Markdown inside a YAML manual. */
function markdown(lines: string[], isLoose: boolean): Outline {
  const outline: Outline = { headings: [], blocks: [] };
  let isInList = false;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as string;
    const fence = FENCE.exec(line);
    const heading = /^(#{1,6}) +(\S.*)/.exec(line) ?? (isLoose ? /^(={1,6}) +(\S.*)/.exec(line) : null);
    const tagged = /^\s{0,12}<h([1-6])\b[^>]{0,200}>(.{1,300})/i.exec(line);
    if (fence) {
      const mark = fence[1] as string;
      index = takeBlock(outline, lines, index + 1, fence[2] ?? "", (next) => unquoted(next).startsWith(mark));
    } else if (/^\s{0,12}#\+begin_(?:src|example)/i.test(line)) {
      index = takeBlock(outline, lines, index + 1, line.trim().split(" ")[1] ?? "", (next) => /#\+end_/i.test(next));
    } else if (/<pre\b/i.test(line)) {
      let end = index;
      while (end < lines.length - 1 && !/<\/pre>/i.test(lines[end] as string)) end++;
      outline.blocks.push({ language: "", line: index + 1, lines: lines.slice(index, end + 1).map(withoutTags) });
      index = end;
    } else if (line.trimStart().startsWith("<!--")) {
      while (index < lines.length && !lines[index]?.includes("-->")) index++;
    } else if (heading) {
      outline.headings.push({ title: heading[2] as string, level: heading[1]?.length ?? 1, line: index + 1 });
    } else if (tagged) {
      outline.headings.push({ title: withoutTags(tagged[2] as string), level: Number(tagged[1]), line: index + 1 });
    } else if (/^\w/.test(line) && UNDERLINE.test(lines[index + 1] ?? "") && !/^[`~]/.test(lines[index + 1] ?? "")) {
      outline.headings.push({ title: line.trim(), level: lines[index + 1]?.[0] === "=" ? 1 : 2, line: ++index });
    } else if (isLoose && /^[A-Z][A-Z ]{3,40}:?$/.test(line)) {
      outline.headings.push({ title: line.trim(), level: 2, line: index + 1 });
    } else if (line.trim() && !lines[index - 1]?.trim() && !LIST_ITEM.test(line)) {
      const least = (isLoose ? 2 : 4) + (isInList ? 2 : 0);
      const isCode = (next: string) => indentOf(next) >= least && !FENCE.test(next);
      if (isCode(line)) index = takeBlock(outline, lines, index, "", (next) => !isCode(next)) - 1;
    }
    if (LIST_ITEM.test(line)) isInList = true;
    else if (/^\S/.test(line)) isInList = false;
  }
  return outline;
}

function restructuredText(lines: string[]): Outline {
  const outline: Outline = { headings: [], blocks: [] };
  const styles: string[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as string;
    const directive = CODE_DIRECTIVE.exec(line);
    const underline = line.trim() && !UNDERLINE.test(line) ? UNDERLINE.exec(lines[index + 1] ?? "") : null;
    if (directive || (line.trimEnd().endsWith("::") && !line.trimStart().startsWith(".."))) {
      let start = index + 1;
      while (start < lines.length && /^\s*(?::[\w-]{1,30}:.*)?$/.test(lines[start] as string)) start++;
      const ends = (next: string) => indentOf(next) <= indentOf(line);
      index = takeBlock(outline, lines, start, directive?.[1] ?? "", ends) - 1;
    } else if (underline) {
      const style = `${underline[1]}${UNDERLINE.test(lines[index - 1] ?? "")}`;
      if (!styles.includes(style)) styles.push(style);
      outline.headings.push({ title: line.trim(), level: styles.indexOf(style) + 1, line: ++index });
    }
  }
  return outline;
}

function asciiDoc(lines: string[]): Outline {
  const outline: Outline = { headings: [], blocks: [] };
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as string;
    const previous = lines[index - 1] ?? "";
    const heading = /^(={1,6}|#{1,6}) +(\S.*)/.exec(line);
    const language = SOURCE_ATTRIBUTE.exec(previous)?.[1] ?? FENCE.exec(line)?.[2];
    if (heading) {
      outline.headings.push({ title: heading[2] as string, level: heading[1]?.length ?? 1, line: index + 1 });
    } else if (/^\w/.test(previous) && UNDERLINE.test(line) && line.trim().length === previous.trim().length) {
      outline.headings.push({ title: previous.trim(), level: line.startsWith("=") ? 1 : 2, line: index });
    } else if (LISTING.test(line) || line.startsWith("```")) {
      index = takeBlock(outline, lines, index + 1, language ?? "", (next) => next.startsWith(line.slice(0, 3)));
    } else if (line.trim() && (language || (/^\s/.test(line) && !previous.trim() && !LIST_ITEM.test(line)))) {
      index = takeBlock(outline, lines, index, language ?? "", (next) => !next.trim());
    }
  }
  return outline;
}

function roff(lines: string[]): Outline {
  const outline: Outline = { headings: [], blocks: [] };
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as string;
    const heading = /^\.S([HhSs]) +(.+)/.exec(line);
    if (heading) {
      const level = /h/i.test(heading[1] as string) ? 1 : 2;
      outline.headings.push({ title: (heading[2] as string).replaceAll('"', ""), level, line: index + 1 });
    } else if (/^\.(?:nf|EX|Bd)\b/.test(line)) {
      index = takeBlock(outline, lines, index + 1, "", (next) => /^\.(?:fi|EE|Ed)\b/.test(next));
    }
  }
  return outline;
}

/** A line of a man page as it is shown. */
export function withoutRoffEscapes(line: string): string {
  return line.replace(/\\f(?:[A-Z]|\([A-Z]{2}|\[[A-Z]{0,2}\])|\\&/g, "").replace(/\\([-.'])/g, "$1");
}

/** Adds the block from `start` up to the line that ends it, and gives that line's index. */
function takeBlock(
  outline: Outline,
  lines: string[],
  start: number,
  language: string,
  ends: (line: string) => boolean,
) {
  let end = start;
  while (end < lines.length && !ends(lines[end] as string)) end++;
  if (end > start)
    outline.blocks.push({ language: language.toLowerCase(), line: start + 1, lines: lines.slice(start, end) });
  return end;
}

/** A blank line is as deep as any. */
function indentOf(line: string): number {
  const first = line.search(/\S/);
  return first === -1 ? Infinity : line.slice(0, first).replaceAll("\t", "    ").length;
}

function unquoted(line: string): string {
  return line.replace(/^[\s>]+/, "");
}

function withoutTags(line: string): string {
  return line.replace(/<\/?\w[^<>]{0,200}>/g, "");
}

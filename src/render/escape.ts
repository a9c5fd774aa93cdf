// A scanned repository's text must stay text wherever a report is pasted or opened.
import { printable } from "../safety/text.ts";

// With the marks that would start a list, a bare link or an emoji.
const MARKDOWN_MARK = /[\\`*_[\]<>|~&$!#]|^[-+=]|(?<=^\d{1,9})[.)]|(?<=\bwww)\.|:(?=[\w/+-])/gi;
// Forges link these after rendering, so a backslash doesn't stop them.
const MENTION = /[@#](?=\w)/g;
const ZERO_WIDTH_SPACE = "&#8203;";

/** One line of Markdown that shows the text as it is, in a table cell too: no markup, link or mention. */
export function markdownText(text: string): string {
  return printable(text).trim().replace(MARKDOWN_MARK, "\\$&").replace(MENTION, `$&${ZERO_WIDTH_SPACE}`);
}

/** An inline code span. Give `inTable` for a table cell, where a bar would end the cell even inside the span. */
export function markdownCode(text: string, { inTable = false } = {}): string {
  const line = printable(text).trim();
  if (line === "") return "";
  const fence = fenceAround(line, 1);
  const pad = fence.length > 1 ? " " : "";
  // Renderers disagree about a backslash before an escaped bar, so the two are kept apart.
  const content = inTable ? line.replaceAll("\\|", "\\\u200b|").replaceAll("|", "\\|") : line;
  return fence + pad + content + pad + fence;
}

/** A fenced block, which shows the text letter for letter. */
export function markdownBlock(text: string, language: string): string {
  const fence = fenceAround(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** Longer than any run of backticks in the text, so that none can close it. */
function fenceAround(text: string, shortest: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), shortest));
}

/** Markup that is safe to insert as it is. Only `html` should make one from text that varies. */
export class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }
}

type HtmlPart = Html | string | number | false | null | undefined | readonly HtmlPart[];

/** Safe between tags and inside a quoted attribute. */
function htmlText(text: string): string {
  return printable(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** A template whose values are escaped, except `Html`. Lists are joined; `false`, `null` and `undefined` vanish. */
export function html(literals: TemplateStringsArray, ...parts: HtmlPart[]): Html {
  return new Html(literals.map((literal, index) => literal + markupOf(parts[index])).join(""));
}

function markupOf(part: HtmlPart): string {
  if (part instanceof Html) return part.markup;
  if (part === false || part === null || part === undefined) return "";
  return typeof part === "object" ? part.map(markupOf).join("") : htmlText(String(part));
}

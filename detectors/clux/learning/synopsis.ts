// Reads the text of a usage line: `run [--fast <n>] FILE | stop`.

const OPENERS = "[<({";
const CLOSERS = "]>)}";
const PLACEHOLDER = /^(?:\[[^\]]|<[\w-][^>]{0,80}>|\([^)]{0,80}\|)/;
const ARGUMENT = /^(?:--?[A-Za-z]|[A-Z][A-Z_\d]{1,40}\b|\.{2,3}|…|--$|\{[^}]{0,80}\}|["'<[]|[\w-]{1,40}[|=][^ ])/;
const WORD = /^[a-z][\w:.-]{0,40}$/;
const PROSE =
  /^(?:needs?|requires?|expects?|expected|takes?|wants?|must|missing|invalid|unknown|cannot|failed|is|are|not|no|an?|the|with|without|only|for|to|in|of|try|use|see)$/;
const MOST_COMMAND_WORDS = 4;

/** The words of a line. What stands in brackets is one word. */
function tokensOf(text: string): string[] {
  const tokens = [""];
  let depth = 0;
  for (const character of text.trim()) {
    if (OPENERS.includes(character)) depth++;
    else if (CLOSERS.includes(character)) depth = Math.max(0, depth - 1);
    if (depth === 0 && /\s/.test(character)) tokens.push("");
    else tokens[tokens.length - 1] += character;
  }
  return tokens.filter(Boolean);
}

/** A line's words, split where a `|` or an `or` stands outside any bracket. */
export function alternativesOf(text: string): { separator: string; words: string[] }[] {
  const alternatives = [{ separator: "", words: [] as string[] }];
  for (const token of tokensOf(text)) {
    if (token === "|" || token === "or" || token === "or:") alternatives.push({ separator: token, words: [] });
    else alternatives.at(-1)?.words.push(token);
  }
  return alternatives;
}

/** Whether a text names options or placeholders, as no sentence about disk usage does. */
export function hasArguments(text: string): boolean {
  return tokensOf(text).some(
    (token) => PLACEHOLDER.test(token) || /^--?[a-z]|^[A-Z]{3,40}(?:\.{3})?$|^[a-z]{2,40}\|[a-z]/.test(token),
  );
}

/** Command words and then arguments, with a bracket and without a word of a sentence. */
export function isBareSynopsis(text: string): boolean {
  const alternatives = alternativesOf(text);
  const isSynopsis = ({ words }: { words: string[] }) => {
    const count = [...words, ""].findIndex((word) => !WORD.test(word) || word.endsWith(":"));
    const rest = words.slice(count);
    // A plain word may follow an option as its value.
    const isArgument = (word: string, index: number) =>
      PLACEHOLDER.test(word) || ARGUMENT.test(word) || (WORD.test(word) && /^[-<]/.test(rest[index - 1] ?? ""));
    return count <= MOST_COMMAND_WORDS && !words.slice(1).some((word) => PROSE.test(word)) && rest.every(isArgument);
  };
  const words = alternatives.flatMap((alternative) => alternative.words);
  return WORD.test(words[0] ?? "") && words.some((word) => PLACEHOLDER.test(word)) && alternatives.every(isSynopsis);
}

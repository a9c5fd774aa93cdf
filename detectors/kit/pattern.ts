/** A repository's text as part of a regular expression, where it matches only itself. */
export function literally(text: string): string {
  return text.replace(/\W/g, "\\$&");
}

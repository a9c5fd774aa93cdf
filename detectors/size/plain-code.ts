/** Such a file holds types, and nothing that runs. */
export const ONLY_DECLARATIONS = /\.(?:d\.[cm]?ts|pyi)$/;

const PYTHON =
  /#.*|"""[\s\S]*?(?:"""|$(?![\s\S]))|'''[\s\S]*?(?:'''|$(?![\s\S]))|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?/g;
const C_LIKE = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?/g;

/**
 * The text without its comments and strings, line for line. Measures over every file of a product read this
 * instead of a syntax tree, which costs twenty times as much.
 */
export function plainCode(text: string, language: string): string {
  return text.replace(language === "python" ? PYTHON : C_LIKE, (skipped) =>
    skipped.includes("\n") ? skipped.replace(/[^\n]+/g, "") : "",
  );
}

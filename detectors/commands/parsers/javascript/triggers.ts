export const SCRIPT_LANGUAGES = ["javascript", "typescript"];

export const quoted = (...modules: string[]): string[] => modules.flatMap((module) => [`"${module}"`, `'${module}'`]);

/** The words with which a script imports a package whose name alone is too common a string. */
export const imported = (...modules: string[]): string[] =>
  modules.flatMap((name) => [`from '${name}'`, `from "${name}"`, `require('${name}')`, `require("${name}")`]);

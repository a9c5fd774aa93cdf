import { createRequire } from "node:module";
import { precompiled } from "../precompiled.ts";
import { limits } from "../safety/limits.ts";
import { asLimitError, LimitError, tooDeep } from "../syntax/limit-error.ts";
import type { DataFormat } from "./api.ts";

// Each parser is loaded when its first file is read.
const load = createRequire(import.meta.url);

const ENDINGS: [RegExp, DataFormat][] = [
  [/\.(?:jsonc?|json5|webmanifest)$/i, "json"],
  [/\.ya?ml$/i, "yaml"],
  [/\.toml$/i, "toml"],
];

export function formatOf(path: string): DataFormat {
  return ENDINGS.find(([ending]) => ending.test(path))?.[1] ?? "xml";
}

const YAML_MARK = /[\n,[{]|- /g;

/** A file's documents: one, except in YAML. Throws when it doesn't parse, and a `LimitError` past a limit. */
export function parseData(format: DataFormat, text: string): unknown[] {
  try {
    const documents = parsers[format](text);
    checkSize(documents);
    return documents;
  } catch (error) {
    throw asLimitError(error);
  }
}

/** Aliases can make a value far larger than its text, or hold itself. What passes is safe to walk. */
function checkSize(documents: unknown[]): void {
  let values = 0;
  const visit = (value: unknown, depth: number) => {
    if (++values > limits.dataValues) throw new LimitError(`has over ${limits.dataValues} values`);
    if (typeof value !== "object" || value === null) return;
    if (depth > limits.nesting) throw tooDeep();
    for (const inner of Array.isArray(value) ? value : Object.values(value)) visit(inner, depth + 1);
  };
  visit(documents, 0);
}

function checkYamlMarks(text: string): void {
  let marks = 0;
  for (const _mark of text.length > limits.yamlMarks ? text.matchAll(YAML_MARK) : []) {
    if (++marks > limits.yamlMarks) throw new LimitError(`has over ${limits.yamlMarks} lines and items`);
  }
}

const parsers: Record<DataFormat, (text: string) => unknown[]> = {
  json(text) {
    const jsonc: typeof import("jsonc-parser") = load("jsonc-parser");
    const errors: import("jsonc-parser").ParseError[] = [];
    const value = jsonc.parse(text, errors, { allowTrailingComma: true });
    const [error] = errors;
    if (!error) return [value];
    const line = text.slice(0, error.offset).split("\n").length;
    throw new Error(`${jsonc.printParseErrorCode(error.error)} at line ${line}`);
  },
  yaml(text) {
    checkYamlMarks(text);
    const yaml = precompiled<typeof import("yaml")>("yaml");
    let references = 0;
    // The library looks for an alias's anchor among all that come before it.
    const countReference = (_key: unknown, node: import("yaml").Node) => {
      if ((yaml.isAlias(node) || node.anchor) && ++references > limits.yamlAliases)
        throw new LimitError(`has over ${limits.yamlAliases} anchors and aliases`);
    };
    return yaml.parseAllDocuments(text, { merge: true, uniqueKeys: false, logLevel: "silent" }).map((document) => {
      if (document.errors[0]) throw document.errors[0];
      if (text.includes("&")) yaml.visit(document, { Node: countReference });
      return document.toJS({ maxAliasCount: limits.yamlAliases });
    });
  },
  toml(text) {
    const toml: typeof import("smol-toml") = load("smol-toml");
    // The copy has ordinary objects, as one from the cache does.
    return [structuredClone(toml.parse(text))];
  },
  xml(text) {
    const { XMLParser }: typeof import("fast-xml-parser") = load("fast-xml-parser");
    const options = { ignoreAttributes: false, attributeNamePrefix: "@", parseTagValue: false, processEntities: false };
    return [new XMLParser(options).parse(text, true)];
  },
};

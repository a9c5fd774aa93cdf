import { createRequire } from "node:module";
import { limits } from "../safety/limits.ts";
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

/** A file's documents: one, except in YAML. Throws when it doesn't parse. */
export const parsers: Record<DataFormat, (text: string) => unknown[]> = {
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
    const yaml: typeof import("yaml") = load("yaml");
    return yaml.parseAllDocuments(text, { merge: true, uniqueKeys: false, logLevel: "silent" }).map((document) => {
      if (document.errors[0]) throw document.errors[0];
      return document.toJS({ maxAliasCount: limits.yamlAliases });
    });
  },
  toml(text) {
    const toml: typeof import("smol-toml") = load("smol-toml");
    return [toml.parse(text)];
  },
  xml(text) {
    const { XMLParser }: typeof import("fast-xml-parser") = load("fast-xml-parser");
    const options = { ignoreAttributes: false, attributeNamePrefix: "@", parseTagValue: false, processEntities: false };
    return [new XMLParser(options).parse(text, true)];
  },
};

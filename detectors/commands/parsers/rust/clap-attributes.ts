import { type ClassNode, type Declared, memo, type Node, nameOf, wordsOf } from "../../../kit/index.ts";
import { kebabCase } from "../../resolver/reading.ts";

const ATTRIBUTES = new Set(["arg", "clap", "command", "structopt", "value"]);

/** Each setting in an item's attributes. One without a value, such as `long`, has none here. */
export type Settings = [name: string, value: Node | undefined][];

/** The attributes themselves, and those inside `cfg_attr`. */
const attributesOf = ({ annotations = [] }: Declared) =>
  annotations.flatMap((attribute) =>
    nameOf(attribute) === "cfg_attr" ? attribute.args.slice(1).filter((inner) => inner.kind === "call") : [attribute],
  );

/** A struct is read again for each command that flattens it, and for each release that shares its file. */
const knownSettings = new WeakMap<Declared, Settings>();

export const settingsOf = (item: Declared): Settings =>
  memo(knownSettings, item, () =>
    attributesOf(item)
      .flatMap((attribute) => (ATTRIBUTES.has(nameOf(attribute)) ? attribute.args : []))
      .map((entry): Settings[0] => [
        nameOf(entry),
        entry.kind === "field" ? entry.value : entry.kind === "call" ? entry.args[0] : undefined,
      ]),
  );

export const has = (settings: Settings, ...names: string[]): boolean => settings.some(([name]) => names.includes(name));

export function derives(type: ClassNode, ...traits: string[]): boolean {
  return attributesOf(type).some(
    (attribute) => nameOf(attribute) === "derive" && attribute.args.some((trait) => traits.includes(nameOf(trait))),
  );
}

const STYLES = new Map<string, (name: string) => string>([
  ["verbatim", (name) => name],
  ["snake", (name) => wordsOf(name).replaceAll(" ", "_")],
  ["screaming snake", (name) => wordsOf(name).replaceAll(" ", "_").toUpperCase()],
  ["lower", (name) => wordsOf(name).replaceAll(" ", "")],
  ["upper", (name) => wordsOf(name).replaceAll(" ", "").toUpperCase()],
  ["camel", (name) => wordsOf(name).replace(/ (.)/g, (_, letter: string) => letter.toUpperCase())],
]);

/** An identifier in the style that `rename_all` names. */
export function renamed(identifier: string, style: string | undefined): string {
  const rename = (style && STYLES.get(wordsOf(style).replace(/ ?case$/, ""))) || kebabCase;
  return rename(identifier.replace(/^r#/, ""));
}

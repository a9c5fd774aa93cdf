import { citeAll } from "../cli/fact.ts";
import { nameOfOption, visibleOptions } from "../cli/options.ts";
import type { Cli, Option } from "../commands/inventory.ts";
import type { Doc } from "../docs/doc.ts";
import { docFiles } from "../docs/files.ts";
import { helpTexts } from "../docs/help.ts";
import { searchDocs } from "../docs/search.ts";
import {
  absent,
  enclosing,
  type Fact,
  fileNameOf,
  firstOf,
  literally,
  memo,
  type Node,
  nameOf,
  type Project,
  presentIf,
  type Surface,
  wordsOf,
} from "../kit/index.ts";
import { PIPED, type SecretKind, secretKindOf, wordsOfKey } from "./names.ts";
import { keysInDocs } from "./settings-in-docs.ts";
import type { Source } from "./source.ts";

const MOST_NAMES = 60;
const SECRET_ENDINGS = ["_TOKEN", "_PASSWORD", "_PASSPHRASE", "_API_KEY", "_SECRET"];
const SECRET_VARIABLE = /\b[A-Z][A-Z\d_]{0,60}_(?:TOKEN|PASSWORD|PASSPHRASE|API_KEY|SECRET)(?![A-Z_])/;
const SETS_A_VARIABLE = /\bexport |environment variable/;
const SETTINGS_OPTION = /^(?:config|conf|cfg|configuration|settings|rc)(?:-?(?:file|path))?$/;
const SETTINGS_FILE = /\b(?:config|configuration|settings|options) file/i;
const ABOUT_A_CREDENTIAL =
  /\b(?:passwords?|credentials|api keys?|(?:access|api|auth|oauth) tokens?|authenticat(?:e|ion))\b/i;
const WARNS_OFF = /\b(?:never|don't|do not|not be|cannot|can't|except)\b/i;

/** Other names that docs give to the same place. */
const ALSO_CALLED = new Map([
  ["SSH_AUTH_SOCK", ["ssh-agent", "SSH agent", "SSH agents"]],
  ["AWS_ACCESS_KEY_ID", [".aws/credentials", "AWS_PROFILE"]],
  ["GOOGLE_APPLICATION_CREDENTIALS", ["Application Default Credentials"]],
  ["kubeconfig", [".kube/config"]],
  ["GH_TOKEN", ["gh auth login"]],
]);

/** A settings key is an everyday word, so it counts only where it is written as a key, or ends a variable's name. */
function keyMention(name: string): string {
  const key = `(?:${literally(name)}|${wordsOfKey(name).join("[_-]?")})`;
  // `ADMIN_PASSWORD` and `cli.api_key` are no everyday words.
  const whole = /^[A-Z\d_]+$|\w\.\w/.test(name) && /[_.]/.test(name) ? `${literally(name)}\\b|` : "";
  return `${whole}(?:^|\\n)[ \\t#[-]{0,40}["']?${key}["']? ?[:=]|\`${key}\`|[A-Z]_${wordsOf(name).replaceAll(" ", "_")}=`;
}

function mentionOf({ way, name }: Source): string {
  if (way === "keyring") return String.raw`\b(?:system|OS|macOS|the|your|a|and|or) key(?:ring|chain)\b`;
  return way === "settings" ? keyMention(name) : `${literally(name)}\\b`;
}

function namedInDocs(project: Project, sources: Source[], helpIn: readonly string[] | undefined): Fact {
  const aliases = sources.flatMap((source) =>
    (ALSO_CALLED.get(source.name) ?? []).map((name) => ({ ...source, name })),
  );
  const wanted = [...new Map([...sources, ...aliases].map((source) => [source.name, source])).values()].slice(
    0,
    MOST_NAMES,
  );
  if (wanted.length === 0) return absent();
  const triggerOf = ({ way, name }: Source) => (way === "settings" ? (wordsOfKey(name).at(-1) ?? name) : name);
  // `TOKEN` is a variable, and "token" a word.
  const flags = wanted.some(({ way }) => way === "environment") ? "" : "i";
  return searchDocs(project, {
    triggers: [...wanted.map(triggerOf), "keychain"],
    pattern: new RegExp(wanted.map(mentionOf).join("|"), flags),
    helpIn,
  });
}

/** A variable that is read by a name put together at run time: it has the program's prefix, or the code spells it. */
function variablesInDocs(project: Project, { name, files }: Surface, readsAnyName: boolean): Fact {
  const prefix = `${wordsOf(name).replaceAll(" ", "_").toUpperCase()}_`;
  const spelled = new Map<string, boolean>();
  const isOwn = (variable: string) =>
    memo(spelled, variable, () => {
      const quoted = [`"${variable}"`, `'${variable}'`];
      return variable.startsWith(prefix) || files.some((path) => project.mentions(path, quoted));
    });
  const find = (doc: Doc) =>
    doc.linesMatching(SECRET_VARIABLE).filter((line) => {
      const text = doc.lines[line - 1] ?? "";
      const [variable = ""] = SECRET_VARIABLE.exec(text) ?? [];
      return secretKindOf(variable) && (isOwn(variable) || (readsAnyName && SETS_A_VARIABLE.test(text)));
    });
  return searchDocs(project, { triggers: SECRET_ENDINGS, find });
}

/** The docs say in a sentence that the settings file holds credentials. */
function settingsInProse(project: Project): Fact {
  const find = (doc: Doc) =>
    doc.linesMatching(SETTINGS_FILE).filter((line) => {
      const sentence = doc.lines.slice(line - 1, line + 1).join(" ");
      return ABOUT_A_CREDENTIAL.test(sentence) && !WARNS_OFF.test(sentence);
    });
  return searchDocs(project, { triggers: ["config", "settings file", "options file"], pattern: SETTINGS_FILE, find });
}

const settingsOptionOf = (cli: Cli) => visibleOptions(cli).find((option) => SETTINGS_OPTION.test(nameOfOption(option)));

/** The option that names a settings file, when that file can give another option its value. */
export function settingsFileFor(project: Project, cli: Cli, option: Option): Node | undefined {
  const file = settingsOptionOf(cli);
  if (!file) return undefined;
  const derived = enclosing(option.node, "class")?.annotations?.flatMap(({ args }) => args.map(nameOf));
  if (derived?.includes("Deserialize")) return file.node;
  const asKey: Source = { way: "settings", name: nameOfOption(option), node: option.node };
  const shown = firstOf(
    () => namedInDocs(project, [asKey], undefined),
    () => settingsInProse(project),
  );
  return shown.state === "present" ? file.node : undefined;
}

/** The help that says, on one line, that a credential of some kind is read from standard input. */
export function pipedInHelp(project: Project, { program }: Cli, kind?: SecretKind): Node | undefined {
  const kinds = kind ? [kind] : ["password", "passphrase", "token", "secret"];
  const subject = new RegExp(`\\b(?:${kinds.join("|")})\\b`, "i");
  const files = program.files.filter((path) => project.mentions(path, kinds));
  for (const { text, node } of helpTexts(project, files, ["stdin", "standard input"]))
    if (text.split("\n").some((line) => PIPED.test(line) && subject.test(line) && !WARNS_OFF.test(line))) return node;
  return undefined;
}

const MOST_KEYS_CITED = 3;

/** The docs show a key of the settings that the code spells, however it comes to be read. */
function shownAsKeys(project: Project, files: readonly string[]): Fact {
  const pages = project.get(docFiles);
  // A sample file is part of the docs when they point to it.
  const isInDocs = (path: string) =>
    pages.includes(path) || pages.some((page) => project.mentions(page, [fileNameOf(path)]));
  const keys = keysInDocs(project, files)
    .filter(({ evidence }) => isInDocs(evidence.path))
    .slice(0, MOST_KEYS_CITED);
  return presentIf(
    keys.map(({ evidence }) => evidence),
    keys[0]?.name,
  );
}

/** Where the docs or the help name a place that a credential can come from. */
export function sourcesInDocs(project: Project, surface: Surface, all: Source[], cli: Cli | undefined): Fact {
  const sources = all.filter(({ name }) => name);
  const readsAnyName = all.some(({ name, way }) => !name && way === "environment");
  const helpIn = cli?.program.files;
  const named = (...ways: Source["way"][]) =>
    namedInDocs(
      project,
      sources.filter(({ way }) => ways.includes(way)),
      helpIn,
    );
  // An option's own help names it.
  const described = (cli ? visibleOptions(cli) : []).filter(
    ({ long, help }) => help && sources.some(({ name }) => name === long),
  );
  const isCommand = surface.kind === "cli";
  const readsSettings = sources.some(({ way }) => way === "settings") || (cli && settingsOptionOf(cli));
  return firstOf(
    () => named("environment"),
    () => named("standard file"),
    // A variable that a dependency reads shows only in the program's help.
    () => searchDocs(project, { files: [], triggers: SECRET_ENDINGS, pattern: SECRET_VARIABLE, helpIn }),
    () => presentIf(citeAll(project, described)),
    () => named("keyring", "settings"),
    () => (isCommand || all.length > 0 ? variablesInDocs(project, surface, readsAnyName) : absent()),
    () => (isCommand && readsSettings ? settingsInProse(project) : absent()),
    () => (isCommand ? shownAsKeys(project, surface.files) : absent()),
    () => presentIf(citeAll(project, [(cli && pipedInHelp(project, cli)) ?? []].flat())),
  );
}

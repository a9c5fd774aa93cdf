import {
  type Code,
  collectCode,
  constantOf,
  dotted,
  type Findings,
  isAssignedTo,
  type Node,
  nameOf,
  type Project,
  parentOf,
  receiverOf,
  wordsOf,
} from "../kit/index.ts";
import { filesNamingSecrets } from "./mentions.ts";
import { isPlainlySecret, namesSecret, secretKindOf } from "./names.ts";
import type { Source } from "./source.ts";

const SETTINGS =
  /\b(?:conf|config|cfg|configuration|settings|viper|prefs|preferences|profile|ini|def|definition|conn|connection|properties|props)\b/;
const GETTER = /^(?:get|fetch|value|dig)(?:_?(?:str|string|value|property))?$/i;
const SETTING_GETTER = /^(?:get|read)_?(?:option|setting|config|conf|pref|preference)(?:_?value)?$/i;
const SETTINGS_TAG = /\b(?:yaml|toml|mapstructure|ini|koanf|hcl):"([\w-]{1,60})/;
/** The text of a file that quotes such a key, reads such a field, or declares a type for its settings. */
const SETTINGS_READ =
  /["':][\w.-]{0,40}(?:assword|asswd|assphrase|oken|ecret|[kK]ey|PASSWORD|TOKEN|SECRET|_KEY)["'\],)]|(?:onfig|cfg|conf|ettings)(?:\.|->)\w{0,20}(?:assword|oken|ecret|[kK]ey)|(?:Config|Configuration|Settings)(?: struct| ?[{:(]|\r?\n)/;
const SETTINGS_WORDS = [
  ...["conf", "cfg", "settings", "viper", "pref", "profile", "prop", "conn", "def", "ini"],
  ...[':"', "get_option", "getoption"],
];
/** Every backend of a large program has such keys, and these are enough to show them. */
const ENOUGH_SETTINGS = 30;

/** `config["password"]`, `settings.get("token")`, `cfg.APIKey` and a field that a settings file fills. */
function settingsIn(project: Project, code: Code): Source[] {
  const isSettings = (holder: Node | undefined) => holder !== undefined && SETTINGS.test(wordsOf(dotted(holder)));
  const source = (holder: Node | undefined, key: string | undefined, node: Node): Source[] => {
    const kind = key && /^[\w.-]+$/.test(key) ? secretKindOf(key) : undefined;
    if (!key || !kind || isAssignedTo(node) || !namesSecret(project, key, node)) return [];
    return !holder || isSettings(holder) ? [{ way: "settings", name: key, kind, node }] : [];
  };
  const keyOf = (node: Node | undefined) => (node?.kind === "string" ? node.value : undefined);
  const constantKeyOf = (node: Node) =>
    keyOf(node) ?? (/pass|token|secret|key/i.test(nameOf(node)) ? constantOf(project, node) : undefined);
  const getters = code
    .all("call")
    .filter((call) => SETTING_GETTER.test(nameOf(call)) || (GETTER.test(nameOf(call)) && isSettings(receiverOf(call))));
  const declared = code
    .all("class")
    .filter(({ name, flavor }) => flavor !== "enum" && /(?:Config|Configuration|Settings)$/.test(name))
    .flatMap(({ members }) => members.filter((member) => member.kind === "binding"))
    .filter(({ modifiers }) => !modifiers?.includes("const"));
  const fields = code
    .all("member")
    .filter((member) => parentOf(member)?.kind !== "call" || isPlainlySecret(member.name));
  return [
    ...code.all("index").flatMap((node) => source(node.object, keyOf(node.index), node)),
    ...getters.flatMap((call) => call.args.slice(0, 2).flatMap((key) => source(undefined, constantKeyOf(key), call))),
    ...code.all("string").flatMap((node) => source(undefined, SETTINGS_TAG.exec(node.value)?.[1], node)),
    ...declared.flatMap((node) => source(undefined, node.name, node)),
    ...fields.flatMap((node) =>
      /^(?:config|cfg|conf|settings)$/i.test(nameOf(node.object)) ? source(node.object, node.name, node) : [],
    ),
  ];
}

/** The keys of the settings that some files read a credential from. */
export function credentialSettings(project: Project, files: readonly string[]): Findings<Source> {
  return collectCode(project, {
    files: filesNamingSecrets(project, files),
    triggers: SETTINGS_WORDS,
    pattern: SETTINGS_READ,
    find: (code) => settingsIn(project, code),
    limit: ENOUGH_SETTINGS,
  });
}

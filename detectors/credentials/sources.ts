import { nameOfOption } from "../cli/options.ts";
import type { Cli, Command } from "../commands/inventory.ts";
import {
  type Code,
  codeOf,
  collectCode,
  constantOf,
  dotted,
  enclosing,
  type Findings,
  familyOf,
  memo,
  type Node,
  nameOf,
  type Project,
  parentOf,
  receiverOf,
  wordsOf,
} from "../kit/index.ts";
import { filesNamingSecrets } from "./mentions.ts";
import { isPlainlySecret, namesSecret, secretKindOf } from "./names.ts";
import { tabledVariables } from "./settings-tables.ts";
import type { Source } from "./source.ts";
import { credentialStores } from "./stores.ts";
import { credentialVariables } from "./variables.ts";

const WAYS: Source["way"][] = ["environment", "standard file", "keyring", "file or stdin", "settings"];

const SETTINGS =
  /\b(?:conf|config|cfg|configuration|settings|viper|prefs|preferences|profile|ini|def|definition|conn|connection|properties|props)\b/;
const GETTER = /^(?:get|fetch|value|dig)(?:_?(?:str|string|value|property))?$/i;
const SETTING_GETTER = /^(?:get|read)_?(?:option|setting|config|conf|pref|preference)(?:_?value)?$/i;
const SETTINGS_TAG = /\b(?:yaml|toml|mapstructure|ini|koanf|hcl):"([\w-]{1,60})/;
const SETTINGS_READ =
  /["':][\w.-]{0,40}(?:assword|asswd|assphrase|oken|ecret|[kK]ey|PASSWORD|TOKEN|SECRET|_KEY)["'\],)]|(?:onfig|cfg|conf|ettings)(?:\.|->)\w{0,20}(?:assword|oken|ecret|[kK]ey)|(?:Config|Configuration|Settings)(?: struct| ?[{:(]|\r?\n)/;
const SETTINGS_WORDS = [
  "conf",
  "cfg",
  "settings",
  "viper",
  "pref",
  "profile",
  "prop",
  "conn",
  "def",
  ':"',
  "ini",
  "get_option",
  "getoption",
];
/** Every backend of a large program has such keys, and these are enough to show them. */
const ENOUGH_SETTINGS = 30;

/** `config["password"]`, `settings.get("token")`, `cfg.APIKey` and a field that a settings file fills. */
function settingsIn(project: Project, code: Code): Source[] {
  const isSettings = (holder: Node | undefined) => holder !== undefined && SETTINGS.test(wordsOf(dotted(holder)));
  const source = (holder: Node | undefined, key: string | undefined, node: Node): Source[] => {
    const kind = key && /^[\w.-]+$/.test(key) ? secretKindOf(key) : undefined;
    const parent = parentOf(node);
    if (!key || !kind || (parent?.kind === "assign" && parent.target === node) || !namesSecret(project, key, node))
      return [];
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

const known = () => new Map<readonly string[], Findings<Source>>();

/** What a dependency finds by itself says least about the product's own credentials. */
const rankOf = ({ way, node }: Source) => (node.kind === "import" ? WAYS.length : WAYS.indexOf(way));
const bestFirst = (sources: Source[]): Source[] => sources.toSorted((a, b) => rankOf(a) - rankOf(b));

/** Where some files read credentials from. */
export function sourcesIn(project: Project, files: readonly string[]): Findings<Source> {
  return memo(project.get(known), files, () => {
    const found = [
      credentialVariables(project, files),
      credentialStores(project, files),
      collectCode(project, {
        files: filesNamingSecrets(project, files),
        triggers: SETTINGS_WORDS,
        pattern: SETTINGS_READ,
        find: (code) => settingsIn(project, code),
        limit: ENOUGH_SETTINGS,
      }),
    ];
    const tabled = tabledVariables(project, files).map(
      ({ name, node }): Source => ({ way: "environment", name, kind: secretKindOf(name), node }),
    );
    return {
      hits: bestFirst([...found.flatMap(({ hits }) => hits), ...tabled]),
      gap: found.find(({ gap }) => gap)?.gap,
    };
  });
}

const INDIRECT = /^(?:with-)?(.{1,60}?)(?:-(?:from-)?(file|path|stdin|env|fd|command|cmd))?$/;

const KEY_FILE = /^(?:(?:cert|client|tls|ssl|ssh|private)-?key(?:-(?:file|path))?|(?:key|identity)-?file)$/;

/** The help of an option such as `--auth-file`. */
const HOLDS_CREDENTIALS = /^[^.]{0,30}\b(?:(?:ht)?passw(?:or)?ds?|credentials?|token|secrets) file\b/i;

const isKeyFile = (name: string, help: string) =>
  (KEY_FILE.test(name) && !/output|writ|save|generat/i.test(help) && (help !== "" || name !== "key-file")) ||
  (/^(?:identity|key)$/.test(name) && /\b(?:identity|key) file|private key|^identity\b/i.test(help));

/** The options of a command that take a credential from a variable, a file or standard input. */
export function optionSourcesOf({ options }: Command): Source[] {
  return options.flatMap((option): Source[] => {
    const { env, help = "", long = "", node } = option;
    const [, subject = "", place] = INDIRECT.exec(nameOfOption(option)) ?? [];
    const kind = secretKindOf(subject);
    if (option.type !== "boolean" && isKeyFile(nameOfOption(option), help))
      return [{ way: env ? "environment" : "file or stdin", name: env ?? long, kind: "key file", node }];
    if (!kind && option.type !== "boolean" && HOLDS_CREDENTIALS.test(help) && !/output|writ|save|generat/i.test(help))
      return [{ way: "file or stdin", name: long, node }];
    if (/^kube-?config$/.test(subject)) return [{ way: "standard file", name: "kubeconfig", node }];
    if (!kind && !(place && /^(?:credentials?|netrc)$/.test(subject))) return [];
    if (env) return [{ way: "environment", name: env, kind, node }];
    return place || /\b(?:stdin|standard input)\b/i.test(help)
      ? [{ way: "file or stdin", name: long, kind, node }]
      : [];
  });
}

const EXPORT_LIST = /(?:^|\/)(?:__init__\.py|index\.[cm]?[jt]s|lib\.rs)$/;

/** A credentials file that is read by a class which the package offers to importers, and never uses itself. */
function isOnlyForImporters(project: Project, { program }: Cli, { way, node }: Source): boolean {
  const owner = way === "standard file" ? enclosing(node, "class") : undefined;
  const code = codeOf(node);
  if (!owner || owner.annotations?.length || !project.surface("library")?.files.includes(code.path)) return false;
  const uses = (path: string) =>
    path === code.path || EXPORT_LIST.test(path)
      ? project
          .code(path)
          ?.all("name")
          .some(({ name }) => name === owner.name)
      : true;
  return !program.files.some((path) => project.mentions(path, [owner.name]) && uses(path));
}

const linked = () => new Map<Cli, readonly string[]>();

/** A C program that includes its library's headers runs the library's code too. */
function linkedFiles(project: Project, cli: Cli): readonly string[] {
  const { files } = cli.program;
  const library = project.surface("library");
  if (!library || familyOf(library.language) !== "c") return files;
  return memo(project.get(linked), cli, () => {
    const all = new Set([...files, ...library.files]);
    return all.size < files.length + library.files.length ? [...all] : files;
  });
}

/** Every source of a program's credentials. */
export function sourcesOf(project: Project, cli: Cli): Findings<Source> {
  const { hits, gap } = sourcesIn(project, linkedFiles(project, cli));
  // `TOOL_PASSWORD` is likelier the main credential than another service's token.
  const isOwn = ({ name }: Source) => Number(name.startsWith(`${cli.program.name.toUpperCase()}_`));
  const all = [
    ...cli.commands.flatMap(optionSourcesOf),
    ...hits.filter((hit) => !isOnlyForImporters(project, cli, hit)),
  ];
  return { hits: bestFirst(all.sort((a, b) => isOwn(b) - isOwn(a))), gap };
}

import { nameOfOption } from "../cli/options.ts";
import { namedFunctionOf } from "../commands/behaviour/callers.ts";
import type { Cli, Command } from "../commands/inventory.ts";
import { callList, environmentReads } from "../effects/index.ts";
import {
  ancestorsOf,
  type Code,
  codeOf,
  collectCode,
  constantOf,
  dotted,
  enclosing,
  type Findings,
  importsAny,
  memo,
  type Node,
  nameOf,
  type Project,
  parentOf,
  receiverOf,
  within,
  wordsOf,
} from "../kit/index.ts";
import { isPlainlySecret, namesSecret, SECRET_WORDS, type SecretKind, secretKindOf } from "./names.ts";
import { tabledVariables } from "./settings-tables.ts";

/** A way in for a credential that is neither a prompt nor an argument's value. */
export interface Source {
  way: "environment" | "keyring" | "standard file" | "file or stdin" | "settings";
  /** What the docs would call it: a variable, a file, an option or a key. Empty when it is chosen at run time. */
  name: string;
  /** Nothing when it can hold any kind. */
  kind?: SecretKind | "key file";
  node: Node;
}

const WAYS: Source["way"][] = ["environment", "standard file", "keyring", "file or stdin", "settings"];

const keyringCalls = callList({
  go: "keyring.{Get,Set,Open} go-keyring.{Get,Set} go-keychain.{GetGenericPassword,AddItem} wincred.GetGenericCredential docker-credential-helpers.{Get,Store}",
  python: "keyring.{get_password,set_password,get_credential}",
  javascript:
    "keytar.{getPassword,setPassword,findPassword,findCredentials} @napi-rs/keyring.Entry safeStorage.{encryptString,decryptString}",
  rust: "keyring.{get_password,set_password,new}",
  java: "Keyring.{getPassword,setPassword}",
  csharp: "ProtectedData.{Protect,Unprotect} PasswordVault CredRead CredWrite",
  swift: "SecItemCopyMatching SecItemAdd Keychain KeychainSwift",
  c: "QKeychain.{ReadPasswordJob,WritePasswordJob} secret_password_lookup_sync secret_password_store_sync SecItemCopyMatching CredReadW CredReadA",
});

const STANDARD_FILE =
  /(?:^|[/\\])([._]netrc|\.pgpass|\.my\.cnf|\.pypirc|\.git-credentials|\.vault-token|auth\.json|\.?credentials\.(?:json|toml|ya?ml|ini)|\.\w{1,20}\/credentials)$/;
const NETRC_CALL = /^(?:get_?)?netrc(?:_?auth)?$|^(?:parse|read|load)_?netrc/i;
const SETTINGS =
  /\b(?:conf|config|cfg|configuration|settings|viper|prefs|preferences|profile|ini|def|definition|conn|connection|properties|props)\b/;
const SETTINGS_TAG = /\b(?:yaml|toml|mapstructure|ini|koanf|hcl):"([\w-]{1,60})/;
const ENVIRONMENT_TAG = /\benv(?:config)?:"(\w{1,60})/;
const CONNECTION = /CONNECTION_STRING$|_CREDENTIALS$|_AUTH$|_PAT$/;
const TRIGGERS = [
  ...SECRET_WORDS,
  "netrc",
  "keyring",
  "keytar",
  "keychain",
  "SecItem",
  "ProtectedData",
  ".pgpass",
  "auth.json",
];
/** Only a file that has one of these can hold a source. */
const LIKELY =
  /[A-Z]_(?:TOKEN|PASS|SECRET|KEY|CONNECTION_STRING|CREDENTIALS|AUTH|PAT)|PASSWORD|TOKEN|APIKEY|env\(|["':][\w.-]{0,30}(?:[pP]assword|[tT]oken|[sS]ecret|_key|Key)["'\],)]|(?:onfig|cfg|ettings)\.\w{0,20}(?:assword|oken|ecret|[kK]ey)|(?:Config|Configuration|Settings)(?: struct| ?[{:(])|netrc|[kK]eyring|keytar|[kK]eychain|PasswordVault|safeStorage|SecItem|ProtectedData|CredRead|secret_password|pgpass|credentials\b|auth\.json/;

function variablesIn(project: Project, code: Code): Source[] {
  const source = (name: string, node: Node): Source[] => {
    const kind = secretKindOf(name);
    return kind || CONNECTION.test(name) ? [{ way: "environment", name, kind, node }] : [];
  };
  const read = environmentReads.in(project, code).flatMap(({ name, node }): Source[] => {
    if (name) return source(name, node);
    const holder = parentOf(node);
    const kind = secretKindOf(nameOf(holder?.kind === "assign" ? holder.target : holder));
    // The name is often in a list that is looped over, or is passed to a helper of the same file.
    const loop = ancestorsOf(node).find((outer) => outer.kind === "loop");
    const helper = nameOf(namedFunctionOf(node));
    const given = code.all("call").flatMap((call) => (helper && nameOf(call) === helper ? call.args : []));
    const listed = within([...(loop ? [loop] : []), ...given], "string");
    const named = listed.flatMap((text) => (/^[A-Z\d_]+$/.test(text.value) ? source(text.value, text) : []));
    return named.length > 0 || !kind ? named : [{ way: "environment", name: "", kind, node }];
  });
  const tagged = code.all("string").flatMap((node) => source(ENVIRONMENT_TAG.exec(node.value)?.[1] ?? "", node));
  const bound = code
    .all("call")
    .filter((call) => nameOf(call) === "BindEnv")
    .flatMap((call) => call.args.slice(1).flatMap((name) => source(constantOf(project, name) ?? "", call)));
  return [...read, ...tagged, ...bound];
}

/** `config["password"]`, `settings.get("token")`, `cfg.APIKey` and a field that a settings file fills. */
function settingsIn(project: Project, code: Code): Source[] {
  const source = (holder: Node | undefined, key: string | undefined, node: Node): Source[] => {
    const kind = key && /^[\w.-]+$/.test(key) ? secretKindOf(key) : undefined;
    const parent = parentOf(node);
    if (!key || !kind || (parent?.kind === "assign" && parent.target === node) || !namesSecret(project, key, node))
      return [];
    return !holder || SETTINGS.test(wordsOf(dotted(holder))) ? [{ way: "settings", name: key, kind, node }] : [];
  };
  const keyOf = (node: Node | undefined) => (node?.kind === "string" ? node.value : undefined);
  const getters = code
    .all("call")
    .filter((call) => /^(?:get|fetch)(?:_?str(?:ing)?|Property)?$/i.test(nameOf(call)) && receiverOf(call));
  const declared = code
    .all("class")
    .filter(({ name, flavor }) => flavor !== "enum" && /(?:Config|Configuration|Settings)$/.test(name))
    .flatMap(({ members }) => members.filter((member) => member.kind === "binding"));
  const fields = code
    .all("member")
    .filter((member) => parentOf(member)?.kind !== "call" || isPlainlySecret(member.name));
  return [
    ...code.all("index").flatMap((node) => source(node.object, keyOf(node.index), node)),
    ...getters.flatMap((call) =>
      call.args.slice(0, 2).flatMap((key) => source(receiverOf(call), constantOf(project, key), call)),
    ),
    ...code.all("string").flatMap((node) => source(undefined, SETTINGS_TAG.exec(node.value)?.[1], node)),
    ...declared.flatMap((node) => source(undefined, node.name, node)),
    ...fields.flatMap((node) =>
      /^(?:config|cfg|conf|settings)$/i.test(nameOf(node.object)) ? source(node.object, node.name, node) : [],
    ),
  ];
}

function storesIn(project: Project, code: Code): Source[] {
  const calls = code.all("call");
  const netrc =
    calls.find((call) => NETRC_CALL.test(nameOf(call))) ??
    importsAny(code, "netrc", "github.com/bgentry/go-netrc", "github.com/jdx/go-netrc");
  const files = code.all("string").flatMap((node): Source[] => {
    const name = node.value.length < 80 ? STANDARD_FILE.exec(node.value)?.[1] : undefined;
    // A list of file names is more often what a tool ignores or highlights.
    const isListed = parentOf(node)?.kind === "array" && within(parentOf(node) ?? [], "string").length > 3;
    return name && !isListed && !node.value.includes("*")
      ? [{ way: "standard file", name: name.replace(/^[._]/, ""), node }]
      : [];
  });
  return [
    ...(netrc ? [{ way: "standard file", name: "netrc", node: netrc } as const] : []),
    ...files,
    ...calls
      .filter((call) => keyringCalls(project, call))
      .map((node) => ({ way: "keyring", name: "keyring", node }) as const),
  ];
}

const known = () => new Map<readonly string[], Findings<Source>>();

const bestFirst = (sources: Source[]): Source[] =>
  sources.toSorted((a, b) => WAYS.indexOf(a.way) - WAYS.indexOf(b.way));

/** Where some files read credentials from. */
export function sourcesIn(project: Project, files: readonly string[]): Findings<Source> {
  return memo(project.get(known), files, () => {
    const find = (code: Code) => [
      ...variablesIn(project, code),
      ...storesIn(project, code),
      ...settingsIn(project, code),
    ];
    const { hits, gap } = collectCode(project, { files, triggers: TRIGGERS, pattern: LIKELY, find });
    const tabled = tabledVariables(project, files).map(
      ({ name, node }): Source => ({ way: "environment", name, kind: secretKindOf(name), node }),
    );
    return { hits: bestFirst([...hits, ...tabled]), gap };
  });
}

const INDIRECT = /^(?:with-)?(.{1,60}?)(?:-(?:from-)?(file|path|stdin|env|fd|command|cmd))?$/;

const KEY_FILE = /^(?:(?:cert|client|tls|ssl|ssh|private)-?key(?:-(?:file|path))?|(?:key|identity)-?file)$/;

const isKeyFile = (name: string, help: string) =>
  (KEY_FILE.test(name) && !/output|writ|save|generat/i.test(help) && (help !== "" || name !== "key-file")) ||
  (/^(?:identity|key)$/.test(name) && /\b(?:identity|key) file|private key/i.test(help));

/** The options of a command that take a credential from a variable, a file or standard input. */
export function optionSourcesOf({ options }: Command): Source[] {
  return options.flatMap((option): Source[] => {
    const { env, help = "", long = "", node } = option;
    const [, subject = "", place] = INDIRECT.exec(nameOfOption(option)) ?? [];
    const kind = secretKindOf(subject);
    if (option.type !== "boolean" && isKeyFile(nameOfOption(option), help))
      return [{ way: env ? "environment" : "file or stdin", name: env ?? long, kind: "key file", node }];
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

/** Every source of a program's credentials. */
export function sourcesOf(project: Project, cli: Cli): Findings<Source> {
  const { hits, gap } = sourcesIn(project, cli.program.files);
  // `TOOL_PASSWORD` is likelier the main credential than another service's token.
  const isOwn = ({ name }: Source) => Number(name.startsWith(`${cli.program.name.toUpperCase()}_`));
  const all = [
    ...cli.commands.flatMap(optionSourcesOf),
    ...hits.filter((hit) => !isOnlyForImporters(project, cli, hit)),
  ];
  return { hits: bestFirst(all.sort((a, b) => isOwn(b) - isOwn(a))), gap };
}

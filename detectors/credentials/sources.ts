import { nameOfOption } from "../cli/options.ts";
import type { Cli, Command } from "../commands/inventory.ts";
import { codeOf, enclosing, type Findings, familyOf, memo, type Project } from "../kit/index.ts";
import { PIPED, secretKindOf } from "./names.ts";
import { credentialSettings } from "./settings-keys.ts";
import { tabledVariables } from "./settings-tables.ts";
import type { Source } from "./source.ts";
import { credentialStores } from "./stores.ts";
import { credentialVariables } from "./variables.ts";

const WAYS: Source["way"][] = ["environment", "standard file", "keyring", "file or stdin", "settings"];

const knownInFiles = () => new Map<readonly string[], Findings<Source>>();
const knownOfPrograms = () => new Map<Cli, Findings<Source>>();

/** What a dependency finds by itself says least about the product's own credentials. */
const rankOf = ({ way, node }: Source) => (node.kind === "import" ? WAYS.length : WAYS.indexOf(way));
const bestFirst = (sources: Source[]): Source[] => sources.toSorted((a, b) => rankOf(a) - rankOf(b));

/** Where some files read credentials from. */
export function sourcesIn(project: Project, files: readonly string[]): Findings<Source> {
  return memo(project.get(knownInFiles), files, () => {
    const found = [credentialVariables, credentialStores, credentialSettings].map((search) => search(project, files));
    return {
      hits: bestFirst([...found.flatMap(({ hits }) => hits), ...tabledVariables(project, files)]),
      gap: found.find(({ gap }) => gap)?.gap,
    };
  });
}

/** `password-file` and `with-token`, as the subject and the place that it is read from. */
const INDIRECT = /^(?:with-)?(.{1,60}?)(?:-(?:from-)?(file|path|stdin|env|fd|command|cmd))?$/;

const KEY_FILE = /^(?:(?:cert|client|tls|ssl|ssh|private)-?key(?:-(?:file|path))?|(?:key|identity)-?file)$/;

/** The help of an option such as `--auth-file`. */
const HOLDS_CREDENTIALS = /^[^.]{0,30}\b(?:(?:ht)?passw(?:or)?ds?|credentials?|token|secrets) file\b/i;

const IS_WRITTEN = /output|writ|save|generat/i;

const isKeyFile = (name: string, help: string) =>
  (KEY_FILE.test(name) && !IS_WRITTEN.test(help) && (help !== "" || name !== "key-file")) ||
  (/^(?:identity|key)$/.test(name) && /\b(?:identity|key) file|private key|^identity\b/i.test(help));

/** The options of a command that take a credential from a variable, a file or standard input. */
export function optionSourcesOf({ options }: Command): Source[] {
  return options.flatMap((option): Source[] => {
    const { env, help = "", long = "", node } = option;
    const [, subject = "", place] = INDIRECT.exec(nameOfOption(option)) ?? [];
    const kind = secretKindOf(subject);
    if (option.type !== "boolean" && isKeyFile(nameOfOption(option), help))
      return [{ way: env ? "environment" : "file or stdin", name: env ?? long, kind: "key file", node }];
    if (!kind && option.type !== "boolean" && HOLDS_CREDENTIALS.test(help) && !IS_WRITTEN.test(help))
      return [{ way: "file or stdin", name: long, node }];
    if (/^kube-?config$/.test(subject)) return [{ way: "standard file", name: "kubeconfig", node }];
    if (!kind && !(place && /^(?:credentials?|netrc)$/.test(subject))) return [];
    if (env) return [{ way: "environment", name: env, kind, node }];
    return place || PIPED.test(help) ? [{ way: "file or stdin", name: long, kind, node }] : [];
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

/** A C program that includes its library's headers runs the library's code too. */
function linkedFiles(project: Project, cli: Cli): readonly string[] {
  const { files } = cli.program;
  const library = project.surface("library");
  if (!library || familyOf(library.language) !== "c") return files;
  const all = new Set([...files, ...library.files]);
  return all.size < files.length + library.files.length ? [...all] : files;
}

/** Every source of a program's credentials. */
export function sourcesOf(project: Project, cli: Cli): Findings<Source> {
  return memo(project.get(knownOfPrograms), cli, () => {
    const { hits, gap } = sourcesIn(project, linkedFiles(project, cli));
    // `TOOL_PASSWORD` is likelier the main credential than another service's token.
    const isOwn = ({ name }: Source) => Number(name.startsWith(`${cli.program.name.toUpperCase()}_`));
    const all = [
      ...cli.commands.flatMap(optionSourcesOf),
      ...hits.filter((hit) => !isOnlyForImporters(project, cli, hit)),
    ];
    return { hits: bestFirst(all.sort((a, b) => isOwn(b) - isOwn(a))), gap };
  });
}

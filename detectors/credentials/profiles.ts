import { citeAll } from "../cli/fact.ts";
import { nameOfOption, visibleCommands, visibleOptions } from "../cli/options.ts";
import type { Cli } from "../commands/inventory.ts";
import {
  type BindingNode,
  type Code,
  codeOf,
  constantOf,
  dotted,
  enclosing,
  type Fact,
  firstOf,
  folderOf,
  type Node,
  type Project,
  parentOf,
  presentIf,
  searchCode,
  typeNamed,
  wordsOf,
} from "../kit/index.ts";
import { isPlainlySecret, SECRET_WORDS, secretKindOf } from "./names.ts";
import type { Source } from "./source.ts";
import { sourcesIn, sourcesOf } from "./sources.ts";

const ABOUT_SIGNING_IN = /credential|auth|account|log ?in|token|api key|\baws\b|password/i;
const NOT_AN_IDENTITY = /cpu|memory|perf|pprof|build|colou?r|cargo|compose/i;
const TARGET =
  /\b(?:host(?:name)?|registry|profile|account|remote|repository|domain|origin|netloc|server)(?: (?:name|url|id))?$/;
/** A command's user names the entry, while an app passes fixed names through such parameters. */
const KEYRING_ENTRY = /\b(?:user|username|account|key|host|service|url|name)$/;
const CHOSEN_IDENTITY = /\b(?:account|profile|host) (?:id|name)$|^(?:profile|host)$/;
const KEEPS =
  /^(?:get|set|load|save|store|find|lookup|read|resolve)\b|\b(?:for|by) (?:host|url|registry|profile|account|user)/;
const SECRET_SUBJECT =
  /\b(?:token|password|credentials?|creds|auth|authentication|api key)(?: (?:config|info|entry|header))?(?:$| (?:for|by|from|in|of)\b)/;
const LOOKUP_OR_IDENTITY =
  /(?:token|password|credentials?|creds|auth|authentication|api_?key)\w{0,30}(?: = (?:async )?| )?\([^)]{0,200}(?:host|registry|profile|account|remote|repository|domain|origin|netloc|server)|(?:class|struct|type|interface|record) \w{0,30}(?:Repository|Registry|Remote|Host|Profile)(?:Config|Settings|Auth|Credential)/i;
/** Each of these has an entry for each host or profile. */
const KEYED_FILE = /^(?:netrc|pgpass|pypirc|git-credentials|kubeconfig|npmrc|keys\.\w{3,4})$/;
const IDENTITY_LIST =
  /(?:accounts?|profiles?|credentials|auths?|logins|remotes|registries|hosts|servers|contexts|connections)\w{0,8}\??:? {1,30}(?:\w{1,20}[<[]|\[|map\[|\w{1,40}\[\])|[>\]]\?? \w{0,20}(?:accounts?|profiles?|credentials|auths?|logins|remotes|registries|hosts|servers|contexts|connections)/i;
const COLLECTION =
  /(?:List|Vec|Array|Collection|Map|Dictionary|[dD]ict|list|Record)[<[](?:[\w.]{1,30}, ?)?(\w{1,60})|^(?:map\[string\]|\[\])\*?(\w{1,60})|^\[?(\w{1,60})(?:\[\]|\])/;
const NAMED_IDENTITY = /(?:Repository|Registry|Remote|Host|Profile)(?:Config|Settings|Auth|Credentials?)$/;
const IDENTITIES =
  /\b(?:accounts?|profiles?|credentials|auths?|logins|remotes|registries|hosts|servers|contexts|connections)(?: (?:list|map|configs?))?$/;

/** The commands and options that choose among identities. */
function profileChoices(cli: Cli): Node[] {
  const commands = visibleCommands(cli).filter(({ path, help = "" }) => {
    const words = path.join(" ");
    return (
      /^(?:auth|accounts?|login) (?:switch|use|select|list)$|\buse-context$/.test(words) ||
      (/\b(?:keys|tokens|credentials|accounts?|remotes?|servers?|hosts?|logins?) (?:add|set|use|switch)$/.test(words) &&
        ABOUT_SIGNING_IN.test(help)) ||
      (/^(?:profiles?|contexts?) (?:use|switch|add|create)$/.test(words) && !NOT_AN_IDENTITY.test(help))
    );
  });
  const options = visibleOptions(cli).filter((option) => {
    const help = option.help ?? "";
    const name = nameOfOption(option);
    if (name === "profile")
      return (
        option.type !== "boolean" &&
        !NOT_AN_IDENTITY.test(help) &&
        (ABOUT_SIGNING_IN.test(help) || /config/i.test(help))
      );
    if (/^(?:aws|auth|credentials?)-profile$|^kube-?context$/.test(name)) return true;
    return /^(?:account|context|session)$/.test(name) && ABOUT_SIGNING_IN.test(help);
  });
  return [...commands, ...options].map(({ node }) => node);
}

/** `tokenForHost(host)` and `getCredentials(registry)`. */
function lookupsByTarget(code: Code): Node[] {
  return code.all("function").filter(({ name = "", parameters, body }) => {
    const words = wordsOf(name);
    const isAboutSecret = SECRET_SUBJECT.test(words);
    return (
      isAboutSecret &&
      body.length > 0 &&
      KEEPS.test(words) &&
      parameters.some((parameter) => TARGET.test(wordsOf(parameter.name)))
    );
  });
}

/** A field such as `accounts: List<Account>`, whose items each hold a credential. */
function isListOfIdentities(project: Project, field: BindingNode): boolean {
  if (parentOf(field)?.kind !== "class" || !IDENTITIES.test(wordsOf(field.name))) return false;
  const item = COLLECTION.exec(field.type ?? "")?.findLast(Boolean);
  const type = item ? typeNamed(project, item, field) : undefined;
  return (
    type?.members.some(
      (member) => member.kind === "binding" && (isPlainlySecret(member.name) || /^token$/i.test(member.name)),
    ) ?? false
  );
}

/** A type such as `RepositoryConfig`, each of which has a name and a credential. */
function namedIdentitiesIn(code: Code): Node[] {
  return code.all("class").filter(({ name, members }) => {
    const fields = members.filter((member) => member.kind === "binding").map((field) => field.name);
    return NAMED_IDENTITY.test(name) && fields.some((field) => /^name$/i.test(field)) && fields.some(isPlainlySecret);
  });
}

/** Sibling backends that each take their credential from the settings that they are given. */
function perBackendSettings(project: Project, files: readonly string[]): Node[] {
  const reads = sourcesIn(project, files).hits.filter(({ way, name }) => way === "settings" && secretKindOf(name));
  const inBackends = reads.filter(({ node }) =>
    /(?:provider|backend|driver|connector|remote)s?$/i.test(folderOf(codeOf(node).path)),
  );
  return inBackends.map(({ node }) => node);
}

/** A keyring entry chosen by account, or a credential read by a function that takes a profile. */
function isReadByIdentity(project: Project, { way, node }: Source, entry: RegExp): boolean {
  if (way === "keyring" && node.kind === "call")
    return node.args.some((key) => entry.test(wordsOf(dotted(key))) && constantOf(project, key) === undefined);
  const parameters = enclosing(node, "function")?.parameters ?? [];
  return way !== "environment" && parameters.some(({ name }) => /^profile(?:_?name)?$/i.test(name));
}

/** Whether several credentials can be kept side by side. */
export function profilesIn(project: Project, files: readonly string[], cli: Cli | undefined): Fact {
  const cited = (nodes: Node[], detail?: string) => presentIf(citeAll(project, nodes), detail);
  const entry = cli ? new RegExp(`${CHOSEN_IDENTITY.source}|${KEYRING_ENTRY.source}`) : CHOSEN_IDENTITY;
  return firstOf(
    () => cited(cli ? profileChoices(cli) : []),
    () =>
      cited(
        (cli ? sourcesOf(project, cli) : sourcesIn(project, files)).hits
          .filter(({ name }) => KEYED_FILE.test(name))
          .map(({ node }) => node),
        "one for each host or name",
      ),
    () =>
      searchCode(project, {
        files,
        triggers: SECRET_WORDS,
        pattern: LOOKUP_OR_IDENTITY,
        find: (code) => [...lookupsByTarget(code), ...namedIdentitiesIn(code)],
      }),
    () =>
      searchCode(project, {
        files,
        triggers: [
          "account",
          "profile",
          "credentials",
          "auths",
          "logins",
          "remotes",
          "registries",
          "hosts",
          "servers",
          "contexts",
          "connections",
        ],
        pattern: IDENTITY_LIST,
        find: (code) => code.all("binding").filter((field) => isListOfIdentities(project, field)),
      }),
    () =>
      cited(
        sourcesIn(project, files).hits.flatMap((source) =>
          isReadByIdentity(project, source, entry) ? [source.node] : [],
        ),
      ),
    () => cited(perBackendSettings(project, files), "one for each configured backend"),
  );
}

import { citeAll } from "../cli/fact.ts";
import { nameOfOption, visibleCommands, visibleOptions } from "../cli/options.ts";
import type { Cli, Command, Option } from "../commands/inventory.ts";
import {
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
  within,
  wordsOf,
} from "../kit/index.ts";
import { keptIdentities } from "./identities.ts";
import { SECRET_WORDS, secretKindOf } from "./names.ts";
import { severalInDocs } from "./several-in-docs.ts";
import type { Source } from "./source.ts";
import { sourcesIn, sourcesOf } from "./sources.ts";

const ABOUT_SIGNING_IN = /credential|auth|account|log ?in|token|api key|\baws\b|password/i;
const NOT_AN_IDENTITY = /cpu|memory|perf|pprof|build|colou?r|cargo|compose/i;
const TARGET =
  /\b(?:host(?:name)?|registry|profile|account|remote|repo(?:sitory)?|domain|origin|netloc|server)(?: (?:name|url|id))?$/;
/** A command's user names the entry, while an app passes fixed names through such parameters. */
const KEYRING_ENTRY = /\b(?:user|username|account|key|host|service|url|name)$/;
const CHOSEN_IDENTITY = /\b(?:account|profile|host) (?:id|name)$|^(?:profile|host)$/;
const KEEPS =
  /^(?:get|set|load|save|store|find|lookup|read|resolve)\b|\b(?:for|by) (?:host|url|registry|profile|account|user)/;
const ISSUES = /^(?:create|generate|issue|new|make|mint|validate|verify|check|revoke)\b/;
const SECRET_SUBJECT =
  /\b(?:token|password|passphrase|credentials?|creds|auth|authentication|api key)(?: (?:config|info|entry|header))?(?:$| (?:for|by|from|in|of)\b)/;
/** A function that takes these signs in to get a token, and keeps none. */
const SIGNS_IN_WITH = /^(?:port|headers|auth data|client secret|code)$/;
/** The text of a function that is named for a credential and takes a target. */
const LOOKUP =
  /(?:token|password|passphrase|credentials?|creds|auth|authentication|api_?key)\w{0,30}(?: = (?:async )?| )?\([^)]{0,200}(?:host|registry|profile|account|remote|repo|domain|origin|netloc|server)/i;
/** Each of these has an entry for each host or profile. */
const KEYED_FILE =
  /^(?:netrc|pgpass|pypirc|git-credentials|kubeconfig|npmrc|dockercfg|docker\/config\.json|keys\.\w{3,4})$/;

function choosesIdentity({ path, help = "" }: Command): boolean {
  const words = path.join(" ");
  return (
    /^(?:auth|accounts?|login) (?:switch|use|select|list)$|\buse-context$/.test(words) ||
    (/\b(?:keys|tokens|credentials|accounts?|remotes?|servers?|hosts?|logins?) (?:add|set|use|switch)$/.test(words) &&
      ABOUT_SIGNING_IN.test(help)) ||
    (/^(?:profiles?|contexts?) (?:use|switch|add|create)$/.test(words) && !NOT_AN_IDENTITY.test(help))
  );
}

function namesIdentity(option: Option): boolean {
  const { help = "", type } = option;
  const name = nameOfOption(option);
  if (name === "profile")
    return type !== "boolean" && !NOT_AN_IDENTITY.test(help) && (ABOUT_SIGNING_IN.test(help) || /config/i.test(help));
  if (/^(?:aws|auth|credentials?)-profile$|^kube-?context$/.test(name)) return true;
  return /^(?:account|context|session)$/.test(name) && ABOUT_SIGNING_IN.test(help);
}

/** `tokenForHost(host)` and `getCredentials(registry)`. */
function lookupsByTarget(code: Code): Node[] {
  return code.all("function").filter(({ name = "", parameters, body }) => {
    const words = wordsOf(name);
    return (
      SECRET_SUBJECT.test(words) &&
      body.length > 0 &&
      KEEPS.test(words) &&
      !ISSUES.test(words) &&
      !parameters.some((parameter) => SIGNS_IN_WITH.test(wordsOf(parameter.name))) &&
      parameters.some((parameter) => TARGET.test(wordsOf(parameter.name)))
    );
  });
}

const BY_TARGET =
  /^(?:lookup|get|find|resolve|load)(?: for| by)? (?:url|addr|address|host|hostname|domain|registry|profile)$/;
const STORE_WORDS = ["Lookup", "ForHost", "ByHost", "ForUrl", "ForURL", "for_host", "for_url", "by_host"];
const DECLARES_STORE =
  /(?:Auth|Credentials?|Token|Password|Secret)(?:Provider|Store|Storage|Manager|Cache|Helper|Resolver)\b/;

/** `CredentialStore.lookupHost(host)`, where the type says what is kept. */
const storeLookups = (code: Code) =>
  code
    .all("function")
    .filter((one) => one.parameters.length > 0 && one.body.length > 0 && BY_TARGET.test(wordsOf(one.name ?? "")))
    .filter((one) => DECLARES_STORE.test(one.receiver?.type ?? enclosing(one, "class")?.name ?? ""));

/** A variable that picks one of the user's profiles, and the keys by which SSH's settings give each host its key. */
const CHOOSER = /^(?:AWS_PROFILE|AWS_DEFAULT_PROFILE|OS_CLOUD|DATABRICKS_CONFIG_PROFILE|PGSERVICE|[iI]dentity[fF]ile)$/;
const CHOOSER_WORDS = [
  "AWS_PROFILE",
  "AWS_DEFAULT_PROFILE",
  "OS_CLOUD",
  "_CONFIG_PROFILE",
  "PGSERVICE",
  '"identityfile"',
];

const choosersIn = (code: Code) =>
  code
    .all("string")
    .filter((text) => CHOOSER.test(text.value) && ["call", "index", "operation"].includes(parentOf(text)?.kind ?? ""));

const PREFIX_WORDS = ["TOKEN_", "PASSWORD_", "API_KEY_"].flatMap((stem) =>
  ['"', "'", "%s", "{", "${"].map((rest) => stem + rest),
);
const OPEN_ENDED = /(?:TOKEN|PASSWORD|API_KEY)_(?:%s|\{\})?$/;

/** `"TOOL_TOKEN_" + host` names a variable for each target. */
function variablesByTarget(code: Code): Node[] {
  return code.all("string").filter((text) => {
    const owner = OPEN_ENDED.test(text.value) ? enclosing(text, "function") : undefined;
    return (
      owner && [...within(owner, "name"), ...within(owner, "member")].some(({ name }) => TARGET.test(wordsOf(name)))
    );
  });
}

const BACKENDS = /(?:provider|backend|driver|connector|remote)s$|provider$/i;
const SITE_PLUGINS = /(?:plugin|extractor)s?$/i;
const SEVERAL_SITES = 3;

/** Sibling backends, or a command's plugins for several sites, that each take a credential from their own settings. */
function perBackendSettings(project: Project, files: readonly string[], isCommand: boolean): Node[] {
  const reads = sourcesIn(project, files).hits.filter(({ way, name }) => way === "settings" && secretKindOf(name));
  const inFolder = (folder: RegExp) =>
    reads.map(({ node }) => node).filter((node) => folder.test(folderOf(codeOf(node).path)));
  const ofSites = isCommand ? inFolder(SITE_PLUGINS) : [];
  return [...inFolder(BACKENDS), ...(new Set(ofSites.map(codeOf)).size >= SEVERAL_SITES ? ofSites : [])];
}

/** A keyring entry chosen by account, or a credential read by a function that takes a profile. */
function isReadByIdentity(project: Project, { way, node }: Source, isCommand: boolean): boolean {
  const isChosen = (words: string) => CHOSEN_IDENTITY.test(words) || (isCommand && KEYRING_ENTRY.test(words));
  if (way === "keyring" && node.kind === "call")
    return node.args.some((key) => isChosen(wordsOf(dotted(key))) && constantOf(project, key) === undefined);
  const parameters = enclosing(node, "function")?.parameters ?? [];
  return way !== "environment" && parameters.some(({ name }) => /^profile(?:_?name)?$/i.test(name));
}

/** The providers through which a server's users sign in are no identities of the program. */
const FEDERATION = /(?:^|[/_.-])(?:oidc|openid|sso|saml|ldap)(?:[/_.-]|$)/i;

/** Whether several credentials can be kept side by side. */
export function profilesIn(project: Project, files: readonly string[], cli: Cli | undefined): Fact {
  const isOwn = (node: Node) => !(FEDERATION.test(codeOf(node).path) && project.surface("service"));
  const cited = (nodes: Node[], detail?: string) => presentIf(citeAll(project, nodes.filter(isOwn)), detail);
  const nodesOf = (found: { node: Node }[]) => found.map(({ node }) => node);
  const isCommand = cli !== undefined;
  const choices = cli
    ? [...visibleCommands(cli).filter(choosesIdentity), ...visibleOptions(cli).filter(namesIdentity)]
    : [];
  const keyedFiles = () =>
    (cli ? sourcesOf(project, cli) : sourcesIn(project, files)).hits.filter(({ name }) => KEYED_FILE.test(name));
  const readByIdentity = () =>
    sourcesIn(project, files).hits.filter((source) => isReadByIdentity(project, source, isCommand));
  return firstOf(
    () => cited(nodesOf(choices)),
    () => cited(nodesOf(keyedFiles()), "one for each host or name"),
    () => searchCode(project, { files, triggers: SECRET_WORDS, pattern: LOOKUP, find: lookupsByTarget }),
    () => cited(keptIdentities(project, files)),
    () => cited(nodesOf(readByIdentity())),
    () => cited(perBackendSettings(project, files, isCommand), "one for each configured backend"),
    () => searchCode(project, { files, triggers: CHOOSER_WORDS, find: choosersIn, limit: 1 }),
    () => searchCode(project, { files, triggers: PREFIX_WORDS, find: variablesByTarget, limit: 1 }),
    () => searchCode(project, { files, triggers: STORE_WORDS, pattern: DECLARES_STORE, find: storeLookups, limit: 1 }),
    () => severalInDocs(project, files),
  );
}
